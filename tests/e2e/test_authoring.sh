#!/bin/bash
# docs/authoring.md quotes the calc assignment, and must keep up with it.
. tests/support/tap.sh

# The blocks of docs/authoring.md in one language, each ending with a NUL.
blocks() {
    awk -v fence="\`\`\`$1" '/^```/ { if (inside) printf "%c", 0; inside = $0 == fence; next }
        inside' docs/authoring.md
}

its_yaml_is_the_spec() {
    local block count=0
    while IFS= read -r -d '' block; do
        [[ $(<specs/calc/spec.yaml)$'\n' == *"$block"* ]] || assert_equal "$block" "a part of the spec"
        count=$((count + 1))
    done < <(blocks yaml)
    [ "$count" -gt 0 ]
}

its_output_is_what_cgrade_prints() {
    "$CGRADE" check specs/calc >"$work/printed"
    "$CGRADE" handout specs/calc --out "$work/calc-handout" 2>&1 | sed "s|$work/||" >>"$work/printed"
    assert_equal "$(grep -E '^(ok:|Wrote)' docs/authoring.md)" "$(<"$work/printed")"
}

run_tests its_yaml_is_the_spec its_output_is_what_cgrade_prints
