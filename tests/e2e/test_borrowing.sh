#!/bin/bash
# Borrowing where a step is graded by a suite, or through provided code.
# shellcheck source=tests/support/tap.sh
. tests/support/tap.sh

# suite FILE NAME CONDITION [NAME CONDITION]
suite() {
    local file=$1 list=
    shift
    printf '#include <%s.h>\n' setjmp stdarg stddef stdint cmocka lab >"$file"
    while [ $# != 0 ]; do
        echo "static void $1(void **state) { assert_true($2); }" >>"$file"
        list="$list cmocka_unit_test($1),"
        shift 2
    done
    echo "int main(void) { const struct CMUnitTest tests[] = {$list};
        return cmocka_run_group_tests(tests, NULL, NULL); }" >>"$file"
}

# start FIRST-GROUP: the later steps need `twice` in each of the ways that a step can.
start() {
    cd "$work" || return
    mkdir template reference mine
    echo 'int twice(int n), other(void), four(int n), via_twice(int n), via_four(int n);' >template/lab.h
    printf '%s\n' '#include "lab.h"' 'int via_twice(int n) { return twice(n); }' \
        'int via_four(int n) { return four(n); }' >template/given.c
    printf '%s\n' 'int twice(int n) { return 2 * n; }' 'int other(void) { return 1; }' \
        'int four(int n) { return twice(twice(n)); }' >reference/lab.c
    suite first.c doubles 'twice(1) == 2' others 'other() == 1'
    suite four.c fours 'four(3) == 12'
    cat >spec.yaml <<YAML
{ format: 1, name: lab, template: template, reference: reference, submit: lab.c, provided: given.c,
  steps: [
  { id: first, points: 2, groups: [{ name: a, $1 }] },
  { id: provided, points: 1, borrow: earlier, groups: [{ name: a, cases: [{ call: via_four, n: 3 }] }] },
  { id: suite, points: 1, borrow: earlier, groups: [{ name: a, cmocka: four.c }] },
  { id: typed, points: 1, borrow: twice, groups: [{ name: a, cases: [{ call: four, n: 3 }] }] },
  { id: again, points: 1, borrow: earlier, groups: [{ name: a, cases: [{ call: via_twice, n: 3 }] }] }]}
YAML
}

earns() {
    sed "$2" reference/lab.c >mine/lab.c
    "$CGRADE" grade . mine --format json >result.json
    assert_equal "$(jq -r '[.steps[] | "\(.score)\(.borrowed // [] | join(""))"] | join(" ")' result.json)" "$1"
}

a_function_that_fails_a_suite_is_lent() {
    start 'cmocka: first.c'
    earns "1 1twice 1twice 1twice 0" 's/2 \* n/3 * n/'
    # Only the test of `other` fails in the first step, so `twice` has lost nothing there.
    sed -i '/id: again/s/.*/  ]}/' spec.yaml
    earns "1 0 0 0" 's/2 \* n/1 + n/; s/return 1;/return 0;/'
}

so_is_one_that_fails_through_provided_code() {
    start 'cases: [{ call: via_twice, n: 1 }]'
    earns "0 1twice 1twice 1twice 0" 's/2 \* n/3 * n/'
    earns "0 0 0 0 0" 's/2 \* n/3 * n/; s/twice(twice(n))/twice(n)/'
}

one_suite_can_serve_two_steps() {
    start 'cmocka: { sources: all.c, except: "four*" }'
    suite all.c doubles 'twice(1) == 2' others 'other() == 1' fours 'four(3) == 12'
    sed -i 's/cmocka: four.c/cmocka: { sources: all.c, only: fours }/' spec.yaml
    earns "1 1twice 1twice 1twice 0" 's/2 \* n/3 * n/'
    sed -i 's/only: fours/only: fuors/' spec.yaml
    refute "$CGRADE" check . 2>message
    grep "spec.yaml:5:.*unknown test 'fuors'.*fours" message
}

run_tests one_suite_can_serve_two_steps \
    a_function_that_fails_a_suite_is_lent so_is_one_that_fails_through_provided_code
