#!/bin/bash
# What the spec's settings do to a mark, and the examples of docs/spec.md.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh

grade() { "$CGRADE" grade "$1" "$2" --format json >"$work/result.json"; }
query() { jq -r "$1" "$work/result.json"; }

# Copies an assignment to $work/lab, and adds lines to its spec.
vary() {
    cp -r "tests/assignments/$1" "$work/lab"
    printf '%s\n' "${@:2}" >>"$work/lab/spec.yaml"
}

assert_groups_live_up_to_their_names() {
    assert_equal "$(query '[.steps[].groups[]] | length')" "$(grep -c 'name: [pf]a' "$1/spec.yaml")"
    assert_equal "$(query '.steps[].groups[]
        | select((.name | startswith("pass")) != (.failure == null)) | .name')" ""
    assert_equal "$(query '[.steps[-2:][].score] | join(" ")')" "2 1.33"
}

comparisons_files_libraries_and_thirds() {
    grade tests/assignments/features tests/assignments/features/reference
    assert_groups_live_up_to_their_names tests/assignments/features
}

the_same_with_clang() {
    vary features
    sed -i 's/^build: {/& compiler: clang,/' "$work/lab/spec.yaml"
    printf '#ifndef __clang__\n#error\n#endif\n' >>"$work/lab/reference/echo.c"
    grade "$work/lab" "$work/lab/reference"
    assert_groups_live_up_to_their_names "$work/lab"
}

# with_policy POLICY "TOTAL STEP-SCORES WARNINGS REMARKS PENALTIES"
with_policy() {
    vary policies "warnings: $1" "leaks: $1" "memory_errors: $1"
    grade "$work/lab" "$work/lab/wrong"
    assert_equal "$(query '[.score, (.steps | map(.score) | join("+")), (.diagnostics | length),
        ([.steps[].groups[].advice // empty] | length), (.penalties | length)] | join(" ")')" "$2"
}

flaws_can_fail_their_case() { with_policy fail "0 0+0+0 1 0 0"; }
flaws_can_cost_points_once() { with_policy 0.5 "4.5 2+2+2 1 2 3"; }
flaws_can_be_advice() { with_policy advice "6 2+2+2 1 2 0"; }
flaws_can_be_ignored() { with_policy ignore "6 2+2+2 0 0 0"; }

a_spec_saved_on_windows_gives_the_same_result() {
    "$CGRADE" grade tests/assignments/stack tests/assignments/stack/wrong >"$work/clean.txt"
    vary stack
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/; s/true/"Yes"/; s/false/OFF/; s/: \([0-9]\)/: "\1"/g' \
        "$work/lab/spec.yaml"
    "$CGRADE" grade "$work/lab" tests/assignments/stack/wrong | diff "$work/clean.txt" -
}

# Prints the manual's blocks in a language whose first line matches a pattern.
examples() {
    awk -v fence='```'"$1" -v first="$2" '
        /^```/ { state = $0 == fence ? "first" : ""; next }
        state == "first" { state = $0 ~ first ? "wanted" : "" }
        state == "wanted"' docs/spec.md
}

the_manuals_first_example_passes_check() {
    cp -r tests/assignments/manual "$work/lab"
    examples yaml '^format:' >"$work/lab/spec.yaml"
    "$CGRADE" check "$work/lab"
}

# Every other block is either top-level keys or a list of groups.
the_manuals_other_examples_pass_check() {
    cp -r tests/assignments/manual "$work/lab"
    {
        examples yaml '^format:' | sed '/^$/Q'
        examples yaml '^([^-f]|f[^o])'
        printf 'steps:\n- id: all\n  points: 10\n  groups:\n'
        examples yaml '^-' | sed 's/^/  /'
    } >"$work/lab/spec.yaml"
    { printf '#include <%s.h>\n' stdbool stddef && examples c .; } >"$work/lab/checks.c"
    "$CGRADE" check "$work/lab" | tee "$work/report"
    grep -q "^ok: $(grep -c '^- name:' docs/spec.md) groups" "$work/report"
    /usr/bin/python3 tests/support/schema.py validate "$work/lab/spec.yaml"
}

every_spec_fits_the_schema() {
    find specs tests grader -name spec.yaml -not -path '*/submissions/*' -print0 |
        xargs -0 /usr/bin/python3 tests/support/schema.py validate
    vary sort "limit: { cpu: 1 }"
    refute /usr/bin/python3 tests/support/schema.py validate "$work/lab/spec.yaml"
}

# The loader lists its keys when it meets one that resembles none.
assert_same_keys() {
    sed "$2" tests/assignments/policies/spec.yaml >"$work/lab/spec.yaml"
    assert_equal "$("$CGRADE" check "$work/lab" 2>&1 | sed 's/.*the choices are //; s/, /\n/g' | sort)" \
        "$(/usr/bin/python3 tests/support/schema.py keys "$1" | sort)"
}

the_schema_has_the_loaders_keys() {
    local key unknown='zzzzzzzz: 1'
    vary policies
    assert_same_keys spec "1i $unknown"
    for key in build limits grid excuses; do
        assert_same_keys "${key/excuses/excuse}" "1i $key: { $unknown }"
    done
    assert_same_keys step "s/id: warns/$unknown/"
    assert_same_keys group "s/name: numbers/$unknown/"
    assert_same_keys compare "s/call: warns/&, compare: { $unknown }/"
    assert_same_keys case "s/call: warns, every: { n: 1..2 }/program: on, cases: [{ $unknown }]/"
}

run_tests comparisons_files_libraries_and_thirds the_same_with_clang flaws_can_fail_their_case \
    flaws_can_cost_points_once flaws_can_be_advice flaws_can_be_ignored \
    a_spec_saved_on_windows_gives_the_same_result the_manuals_first_example_passes_check \
    the_manuals_other_examples_pass_check every_spec_fits_the_schema the_schema_has_the_loaders_keys
