#!/bin/bash
# Ten assignments of different shapes: each passes `check`, and its wrong solution gets the right mark.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh

# proves NAME SCORE VERDICTS
proves() {
    local spec=tests/assignments/$1
    "$CGRADE" check "$spec"
    "$CGRADE" grade "$spec" "$spec/wrong" --format json >"$work/result.json"
    assert_equal "$(jq -r '[.score, .steps[].groups[].failure.verdict // empty] | join(" ")' \
        "$work/result.json")" "$2 $3"
}

string_to_allocated_string() { proves initials 0 "memory_error memory_error"; }
sort_in_place() { proves sort 1.33 wrong_result; }
struct_geometry() { proves geometry 1 wrong_result; }
matrix_product() { proves matrix 0 "wrong_result wrong_result"; }
stack() { proves stack 0 "leak leak"; }
linked_list() { proves linked 1 "wrong_result wrong_result"; }
word_count() { proves words 1 wrong_output; }
file_copy() { proves copy 1 wrong_output; }
recursion_with_a_forbidden_function() { proves power 1 "build_error build_error"; }
cmocka_suite() { proves suite 2 "exited undefined_behaviour"; }

run_tests string_to_allocated_string sort_in_place struct_geometry matrix_product stack linked_list \
    word_count file_copy recursion_with_a_forbidden_function cmocka_suite
