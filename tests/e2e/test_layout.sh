#!/bin/bash
# The rules of grader/'s layout, as docs/architecture.md gives them.
. tests/support/tap.sh

FOLDERS=(base yaml value literal sweep source advice salvage result header spec sandbox compile relink runner
    case execute prepare inspect edit rules judge cause explain grade fix render report dashboard intake gradebook rubric
    class publish review similar check handout package cli server)

every_folder_is_in_the_list_and_in_the_manual() {
    assert_equal "$(ls grader)" "$(printf '%s\n' "${FOLDERS[@]}" | sort)"
    # shellcheck disable=SC2016 # the backticks are Markdown's
    assert_equal "$(sed -n 's/^|[^|]*| `\([a-z]*\)\/` |.*/\1/p' docs/architecture.md | xargs)" \
        "${FOLDERS[*]}"
}

no_folder_includes_a_later_one() {
    local i later
    for i in "${!FOLDERS[@]}"; do
        for later in "${FOLDERS[@]:i+1}"; do
            refute grep -rn "#include \"$later/" "grader/${FOLDERS[i]}"
        done
    done
}

# x.c and x.h count as one file. tsort fails on a circle, and names it.
no_files_include_each_other() {
    local edges
    edges=$(cd grader && grep -o '^#include "[a-z_/]*' ./*/*.[ch] ./spec/*/*.[ch] | sed 's|^\./||; s/\.[ch]:#include "/ /')
    assert_equal "$(tsort <<<"$edges" 2>&1 >/dev/null)" ""
}

no_type_name_means_two_things() {
    local names
    names=$(grep -ohP '^(\}|typedef .*\}|typedef (struct )?\w+) \K[A-Z]\w*(?=[;(])' grader/*/*.[ch] grader/spec/*/*.[ch])
    assert_equal "$(grep -cx 'Result\|Arena\|Points\|PolicyKind' <<<"$names")" 4
    assert_equal "$(sort <<<"$names" | uniq -d)" ""
}

the_runner_includes_only_what_needs_no_library() {
    local included
    included=$(grep -rhoP '^#include "\K(?!runner/)[^"]+' grader/runner | sort -u)
    grep -qx value/wire.h <<<"$included"
    refute grep -vxE 'base/bytes\.h|value/(formula|type|wire)\.h' <<<"$included"
}

run_tests every_folder_is_in_the_list_and_in_the_manual no_folder_includes_a_later_one \
    no_files_include_each_other no_type_name_means_two_things \
    the_runner_includes_only_what_needs_no_library
