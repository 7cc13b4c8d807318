#!/bin/bash
# The manual quotes the calc assignment and others, and must keep up with them.
. tests/support/tap.sh

# The lines of the pages' YAML blocks, without their indent.
example_lines() {
    awk '/^```/ { inside = $0 == "```yaml"; next } inside { sub(/^ +/, ""); print }' "$@"
}

# tests/assignments/manual has the first example of the page on sequences.
the_examples_are_parts_of_specs_that_are_tested() {
    local line count=0
    cat specs/calc/spec.yaml tests/second_course/*/spec.yaml >"$work/specs"
    while IFS= read -r line; do
        grep -qF -- "$line" "$work/specs" || assert_equal "$line" "a part of a spec"
        count=$((count + 1))
    done < <(example_lines docs/{authoring,linked,systems}.md <(sed -n '/^## Names/,$p' docs/sequences.md))
    [ "$count" -gt 80 ]
}

its_output_is_what_cgrade_prints() {
    "$CGRADE" check specs/calc >"$work/printed"
    "$CGRADE" handout specs/calc --out "$work/calc-handout" 2>&1 | sed "s|$work/||" >>"$work/printed"
    assert_equal "$(grep -E '^(ok:|Wrote)' docs/authoring.md)" "$(<"$work/printed")"
}

run_tests the_examples_are_parts_of_specs_that_are_tested its_output_is_what_cgrade_prints
