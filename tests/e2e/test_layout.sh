#!/bin/bash
# The folders of grader/ are stages, and includes run one way through them.
. tests/support/tap.sh

STAGES=(base spec cases sandbox compile runner judge report class author cli)

every_folder_is_a_stage() {
    assert_equal "$(ls grader)" "$(printf '%s\n' "${STAGES[@]}" | sort)"
}

no_stage_includes_a_later_one() {
    local i later
    for i in "${!STAGES[@]}"; do
        for later in "${STAGES[@]:i+1}"; do
            refute grep -rn "#include \"$later/" "grader/${STAGES[i]}"
        done
    done
}

the_runner_includes_only_what_needs_no_library() {
    assert_equal "$(cat grader/runner/* | grep '#include "' | grep -v '"runner/' | sort -u | cut -d'"' -f2 | xargs)" \
        "base/bytes.h base/type.h base/wire.h"
}

run_tests every_folder_is_a_stage no_stage_includes_a_later_one \
    the_runner_includes_only_what_needs_no_library
