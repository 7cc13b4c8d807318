#!/bin/bash
# Rules on how a function is written, and what `check` says of names and of random draws.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh

grade() { "$CGRADE" grade "$work/lab" "$@" --format json >"$work/result.json"; }
query() { jq -r "$1" "$work/result.json"; }
verdicts() { query '[.steps[].groups[] | .failure.verdict // "ok"] | join(" ")'; }

# lab FUNCTION...: each is `int f(int n)`. The rest of the spec is on standard input.
lab() {
    mkdir -p "$work"/{lab/template,lab/reference,mine}
    printf 'int %s(int n);\n' "$@" >"$work/lab/template/lab.h"
    printf 'int %s(int n) { return -1; }\n' "$@" >"$work/lab/template/lab.c"
    printf 'int %s(int n) { return n; }\n' "$@" >"$work/lab/reference/lab.c"
    { printf '%s\n' 'format: 1' 'name: lab' 'template: template' 'reference: reference' && cat; } >"$work/lab/spec.yaml"
}

# step FUNCTION RULES [KEYS]: the function must return its argument.
step() {
    echo "- { id: $1, points: 1, rules: { $2 }, ${3:-}
    groups: [{ name: g, call: $1, cases: [{ n: 3, returns: 3 }, { n: 0, returns: 0 }] }] }"
}

# Each function of tests/rules/ stands under a comment that gives its rules, and its name says
# whether it keeps them. A line that breaks one has the word "here" in a comment.
strange_code_with() {
    local names name rules
    mapfile -t names < <(grep -oP '^// \K(keeps|breaks)_\w+' tests/rules/lab.c)
    {
        printf '%s\n' "build: { compiler: $1, flags: $2 }" 'submit: [lab.c, other.c]' 'steps:'
        grep -P '^// (keeps|breaks)_' tests/rules/lab.c | while read -r _ name rules; do step "$name" "$rules"; done
    } | lab "${names[@]}"
    echo 'static inline int given_loop(int n) { int i = 0; while (i < n) i++; return i; }' >>"$work/lab/template/lab.h"
    echo 'typedef int nothing;' | tee "$work/lab/template/other.c" >"$work/lab/reference/other.c"
    grade tests/rules
    assert_equal "$(query '.steps[] | "\(.id) \(.groups[0].failure.verdict)"')" \
        "$(printf '%s\n' "${names[@]}" | sed '/^keeps/s/$/ null/; /^breaks/s/$/ broken_rule/')"
    assert_equal "$(query '.steps[].groups[].failure.trace[0] // empty | "\(.file):\(.line)"' | sort)" \
        "$(cd tests/rules && grep -n '/\* here \*/' ./*.c | cut -d: -f1,2 | cut -c3- | sort)"
}

strange_code_with_gcc() { strange_code_with gcc -O0; }
strange_code_with_optimising_gcc() { strange_code_with gcc -O2; }
strange_code_with_clang() { strange_code_with clang -O0; }
strange_code_with_optimising_clang() { strange_code_with clang -O2; }

LOOP='{ int i = 0; while (i < n) i++; return i; }'

a_helper_or_a_function_under_the_same_rule_costs_one_step() {
    lab a b c d < <(echo $'submit: lab.c\nsteps:' && for f in a b c d; do step $f 'loops: forbidden'; done)
    printf '%s\n' "static int count(int n) $LOOP" 'int a(int n) { return count(n); }' 'int b(int n) { return count(n); }' \
        'int d(int n); int c(int n) { return d(n); }' "int d(int n) $LOOP" >"$work/mine/lab.c"
    grade "$work/mine"
    assert_equal "$(verdicts)" "broken_rule ok ok broken_rule"
    assert_equal "$(query '.steps[0].groups[0].failure | .summary, .trace[].line' | xargs)" \
        "a must not use a loop, but count, which it uses, has one. 1 2"
    grade "$work/mine" --step b
    assert_equal "$(verdicts)" ok
}

a_borrowed_function_is_the_references() {
    lab a b c d e < <(echo $'submit: lab.c\nsteps:' && step a '' && step b 'loops: forbidden' 'borrow: a,' &&
        step c 'recursion: required' 'borrow: a,' && step d 'must_call: abs' 'borrow: a,' &&
        step e 'loops: forbidden, may_use: a')
    sed -i '1s/return n/return n > 0 ? 1 + a(n - 1) : 0/' "$work/lab/reference/lab.c"
    {
        echo 'int a(int n) { int i = 0; while (i <= n) i++; return i; }'
        printf 'int %s(int n) { return a(n); }\n' b c d
        echo 'int e(int n) { return a(n) - 1; }'
    } >"$work/mine/lab.c"
    grade "$work/mine"
    assert_equal "$(query '[.steps[].score] | join(" ")')" "0 1 1 0 1"
}

a_salvaged_file_is_held_to_the_rules() {
    lab a b c < <(echo $'submit: lab.c\nsteps:' && step a 'recursion: required' && step b 'loops: forbidden' && step c 'loops: forbidden')
    printf '%s\n' 'int a(int n) {' '    return n +* ;' '}' "int b(int n) $LOOP" 'int c(int n) { return n; }' >"$work/mine/lab.c"
    grade "$work/mine"
    assert_equal "$(verdicts) $(query '.steps[1].groups[0].failure.trace[0].line')" "build_error broken_rule ok 4"
}

two_functions_in_one_step() {
    lab a b <<'END'
submit: lab.c
steps:
  - id: both
    points: 4
    rules: [{ in: a, loops: forbidden }, { globals: forbidden }]
    groups:
      - { name: a, call: a, credit: each, cases: [{ n: 1 }, { n: 2 }, { n: -1 }] }
      - { name: b, call: b, cases: [{ n: 1 }, { n: 2 }] }
      - { name: secret, call: b, feedback: hidden, rules: { must_not_call: abs }, cases: [{ n: 1 }, { n: 2 }] }
      - { name: sweep, call: a, every: { n: 0..3 } }
END
    printf '%s\n' '#include <stdlib.h>' "int a(int n) $LOOP" 'int b(int n) { for (;;) return abs(n); }' >"$work/mine/lab.c"
}

a_steps_rule_for_one_function_spares_the_others_groups() {
    two_functions_in_one_step
    grade "$work/mine"
    assert_equal "$(verdicts) $(query .score)" "broken_rule ok withheld broken_rule 1"
    refute grep 'must not call' "$work/result.json"
}

a_handout_applies_the_rules_of_its_groups() {
    two_functions_in_one_step
    "$CGRADE" handout "$work/lab" --out "$work/handout"
    refute grep abs "$work/handout/spec.yaml"
    "$CGRADE" grade "$work/handout" "$work/mine" --format json >"$work/result.json"
    assert_equal "$(verdicts)" "broken_rule ok"
}

a_program_is_held_to_the_rules_from_main() {
    lab a <<<$'submit: lab.c\nsteps: [{ id: p, points: 1, rules: { globals: forbidden }, groups: [{ name: g, program: true, cases: [{ status: 0 }] }] }]'
    echo 'int main(void) { return a(0); }' >>"$work/lab/reference/lab.c"
    printf '%s\n' 'int total;' 'int a(int n) { return total += n; }' 'int main(void) { return a(0); }' >"$work/mine/lab.c"
    grade "$work/mine"
    assert_equal "$(query '.steps[0].groups[0].failure.summary')" \
        "main must not use a global or static variable, but a, which it uses, uses total."
}

a_suite_needs_its_functions_named() {
    cp -r tests/assignments/suite "$work/lab"
    echo '        rules: { loops: forbidden }' >>"$work/lab/spec.yaml"
    refute "$CGRADE" grade "$work/lab" "$work/lab/reference" 2>"$work/said"
    grep "spec.yaml:.*name the functions that these rules are for with 'in'" "$work/said"
    sed -i 's/rules: {/& in: map,/' "$work/lab/spec.yaml"
    grade "$work/lab/reference"
    assert_equal "$(query '[.steps[].groups[].failure.verdict] | unique[]')" broken_rule
}

sources_in_folders_are_read_as_they_are_built() {
    lab a < <(echo $'submit: ["*.c"]\nsteps:' && step a 'loops: forbidden')
    mkdir "$work"/mine/{src,include}
    printf '%s\n' '#include "count.h"' '#include "part.c"' >"$work/mine/src/main.c"
    echo 'int a(int n) { return count(n) + NOTHING; }' >"$work/mine/src/part.c"
    printf '%s\n' '#define NOTHING 0' "static int count(int n) $LOOP" >"$work/mine/include/count.h"
    for compiler in gcc clang; do
        CGRADE_CC=$compiler grade "$work/mine"
        assert_equal "$(query '.steps[0].groups[0].failure.trace[] | "\(.file):\(.line)"' | xargs)" "include/count.h:2 src/part.c:1"
    done
}

a_fix_breaks_no_rule() {
    lab a < <(echo $'submit: lab.c\nsteps:' && step a '')
    printf '%s\n' 'static void spoil(int *n) { *n = 7; }' 'int a(int n) {' 'spoil(&n);' 'return n;' '}' >"$work/mine/lab.c"
    grade "$work/mine" --fixes --show-hidden
    assert_equal "$(query '.steps[0].fix[0].line')" 3
    sed -i 's/rules: {/& must_call: spoil/' "$work/lab/spec.yaml"
    grade "$work/mine" --fixes --show-hidden
    refute test "$(query '.steps[0].fix[0].line')" = 3
}

# refused RULES MESSAGE
refused() {
    lab sum < <(echo $'submit: lab.c\nsteps:' && step sum "$1")
    refute "$CGRADE" check "$work/lab" >"$work/said" 2>&1
    grep -E "spec.yaml:[0-9]+:[0-9]+: $2" "$work/said"
}

mistakes_in_rules_name_their_place() {
    refused 'loop: forbidden' "unknown key 'loop'.*loops"
    refused 'in: summ, loops: forbidden' ".*'summ'.*sum"
    refused 'must_call: abs, must_not_call: abs' 'this contradicts the rule for sum'
    refused 'recursion: required' "problem: the reference does not keep this group's rules"
    refused 'must_not_call: [strlen, strlne]' "problem: there is no function 'strlne'.*did you mean 'strlen'"
}

check_knows_which_functions_can_be_forbidden() {
    lab a < <(echo $'submit: lab.c\nbuild: { libraries: z, forbid: [qsort, malloc, scanf, cbrt, gets, crc32, qsrot] }\nsteps:' && step a '')
    refute "$CGRADE" check "$work/lab" >"$work/said"
    assert_equal "$(grep problem: "$work/said")" \
        "$work/lab/spec.yaml:6:74: problem: there is no function 'qsrot' in the assignment or its libraries; did you mean 'qsort'?"
}

check_advises_on_a_reference_that_draws() {
    lab a b <<'END'
submit: lab.c
steps:
  - id: s
    points: 1
    groups:
      - { name: drawn, call: a, every: { n: 5..9 } }
      - { name: given, call: a, cases: [{ n: 1, returns: 0 }] }
      - { name: steady, call: b, every: { n: 1..3 } }
END
    printf '%s\n' '#include <stdlib.h>' 'static int draw(int n) { return rand() % n; }' 'int a(int n) { return draw(n); }' \
        'int b(int n) { int time = n; return time; /* rand() */ }' >"$work/lab/reference/lab.c"
    "$CGRADE" check "$work/lab" >"$work/said"
    assert_equal "$(grep "'check' function" "$work/said" | cut -d: -f2,5 | cut -d';' -f1)" \
        "10: the expected values come from the reference's a, which uses rand"
}

run_tests strange_code_with_gcc strange_code_with_optimising_gcc strange_code_with_clang \
    strange_code_with_optimising_clang a_helper_or_a_function_under_the_same_rule_costs_one_step \
    a_borrowed_function_is_the_references a_salvaged_file_is_held_to_the_rules \
    a_steps_rule_for_one_function_spares_the_others_groups a_handout_applies_the_rules_of_its_groups \
    a_program_is_held_to_the_rules_from_main a_suite_needs_its_functions_named \
    sources_in_folders_are_read_as_they_are_built a_fix_breaks_no_rule mistakes_in_rules_name_their_place \
    check_knows_which_functions_can_be_forbidden check_advises_on_a_reference_that_draws
