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

MANUAL=(docs/{spec,data,sweeps,programs,checks}.md)

manual() {
    cat "${MANUAL[@]}"
    sed '/^## Names/Q' docs/sequences.md
}

# Prints the manual's blocks in a language whose first line matches a pattern.
examples() {
    awk -v fence='```'"$1" -v first="$2" '
        /^```/ { state = $0 == fence ? "first" : ""; next }
        state == "first" { state = $0 ~ first ? "wanted" : "" }
        state == "wanted"' <(manual)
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
    grep -q "^ok: $(manual | grep -c '^- name:') groups" "$work/report"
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

status_any_accepts_every_status_and_still_judges_the_output() {
    vary words
    cat >"$work/lab/spec.yaml" <<'YAML'
{ format: 1, name: words, template: template, reference: reference, submit: words.c, steps: [
  { id: any, points: 1, groups: [{ name: a, program: true, status: any, cases: [{ stdin: a b }] }] },
  { id: zero, points: 2, groups: [{ name: a, program: true, cases: [{ stdin: a b }] }] } ] }
YAML
    "$CGRADE" check "$work/lab"
    /usr/bin/python3 tests/support/schema.py validate "$work/lab/spec.yaml"
    "$CGRADE" handout "$work/lab" --out "$work/out"
    sed 's/return 0;/return 7;/' "$work/lab/reference/words.c" >"$work/out/words.c"
    for spec in lab out; do
        grade "$work/$spec" "$work/out"
        assert_equal "$(query .score)" 1
    done
    sed -i 's/status: any/&, judge: status/' "$work/lab/spec.yaml"
    refute "$CGRADE" check "$work/lab" 2>"$work/error"
    grep 'judges nothing' "$work/error"
}

# All of the student's functions are wrong but the last. Only the reference's `two` calls `one`.
earlier_lends_what_is_called_and_makers_with_their_releasers() {
    mkdir -p "$work"/lab/{template,reference}
    cd "$work/lab" || return
    echo 'int *make(int n); void drop(int *p); int one(int n), two(int n), unused(int n), last(int n);' >template/lab.h
    cat >reference/lab.c <<'C'
#include <stdlib.h>
#include "lab.h"
int *make(int n) { int *p = malloc(sizeof *p); *p = n + 0; return p; }
void drop(int *p) { free(p); }
int one(int n) { return n + 0; }
int two(int n) { return one(n) + 0; }
int unused(int n) { return n + 0; }
int last(int n) { int *p = make(two(n)); n = *p; drop(p); return n; }
C
    {
        echo '{ format: 1, name: lab, template: template, reference: reference, submit: lab.c,'
        echo 'functions: { make: { free: drop } }, steps: ['
        for step in make one two unused last last:again; do
            echo "{ id: ${step#*:}, points: 1, borrow: earlier,"
            echo "  groups: [{ name: a, call: ${step%:*}, cases: [{ n: 1 }] }] },"
        done
        echo ']}'
    } >spec.yaml
    sed 's/+ 0/+ 1/; s/one(n)/n/' reference/lab.c >"$work/lab.c"
    grade . "$work/lab.c"
    assert_equal "$(query '[.score, (.steps[-1].borrowed | sort)[]] | join(" ")')" "2 drop make one two"
    sed -i 's/return n; }/return -n; }/' "$work/lab.c"
    grade . "$work/lab.c"
    assert_equal "$(query .score)" 0
    sed -i 's/\bone\b/earlier/g' template/lab.h reference/lab.c spec.yaml
    refute "$CGRADE" check . 2>"$work/error"
    grep 'this step calls earlier, so it cannot borrow it' "$work/error"
}

run_tests comparisons_files_libraries_and_thirds the_same_with_clang flaws_can_fail_their_case \
    flaws_can_cost_points_once flaws_can_be_advice flaws_can_be_ignored \
    a_spec_saved_on_windows_gives_the_same_result the_manuals_first_example_passes_check \
    the_manuals_other_examples_pass_check every_spec_fits_the_schema the_schema_has_the_loaders_keys \
    status_any_accepts_every_status_and_still_judges_the_output \
    earlier_lends_what_is_called_and_makers_with_their_releasers
