#!/bin/bash
# A cmocka suite tests the student's code, however it reaches it, and a pass needs evidence.
# shellcheck source=tests/support/tap.sh disable=SC2016
. tests/support/tap.sh

start() {
    cp -r tests/assignments/included "$work/lab"
    cd "$work" || return
    mkdir mine
}

query() { jq -r "$1" result.json; }

# earns "SCORE FAILED-TESTS" SED-SCRIPT: grades the reference after that edit.
earns() {
    sed "$2" lab/reference/lab.c >mine/lab.c
    "$CGRADE" grade lab mine --format json >result.json
    assert_equal "$(query '[.score, (.steps[].groups[] | select(.failure).name | sub(".*: "; ""))]
        | join(" ")')" "$1"
}

says() { query '.. | strings' | grep -F -- "$1"; }

includes_with() { sed -i "s|^#include \"../reference/lab.c\".*|$1|" lab/tests/tests.c; }

an_included_source_is_the_students() {
    start
    "$CGRADE" check lab
    earns "4 squares" 's/n \* n/n + n/'
    earns "4 distances" 's/return a > b/int pair[2] = {0}; a += pair[a]; &/'
    assert_equal "$(query '.steps[1].groups[1].failure.trace[0] | "\(.file):\(.line)"')" lab.c:8
}

so_it_is_through_a_header_and_a_macro_with_a_copy_beside_it() {
    start
    cp lab/reference/lab.c lab/tests
    printf '#define SOURCE "../src/lab.c"\n#include SOURCE\n' >lab/tests/all.h
    includes_with '#define static\n#define main their_main\n#include "all.h"\n#undef main\n#undef static'
    earns "4 squares" 's/n \* n/n + n/; s/static int distance/static inline int distance/
        $a int main(void) { return 0; }'
}

a_submitted_header_is_the_students_too() {
    start
    sed -i 's/^submit: .*/submit: [lab.c, lab.h]/' lab/spec.yaml
    echo '#define LIMIT 5' | cat lab/template/lab.h - >lab/reference/lab.h
    includes_with '#include "lab.h"\n#define square(n) 9\n#define distance(a, b) LIMIT'
    sed 's/LIMIT 5/LIMIT 6/' lab/reference/lab.h >mine/lab.h
    earns "4 distances" ''
}

a_helper_that_is_missing_different_or_broken_costs_only_its_tests() {
    start
    earns "4 squares" 's/square/squar/'
    says 'square is missing. Is squar meant to be it?'
    earns "3 squares distances" 's/int a, int b/&, int c/; s/n \* n;/n * n/'
    says 'does not build with your code: too few arguments'
    says 'square does not build'
}

what_no_test_can_do_without_is_named() {
    start
    sed -i 's/^static int expected.*/&\nint (*tested)(int) = square;/' lab/tests/tests.c
    earns "1 squares distances multiples tickets" 's/square/other/'
    query '.. | strings' | grep "does not build with your code: .*'square'"
}

the_students_own_names_stay_their_own() {
    start
    earns "4 squares" 's/n \* n/n + n/; $a double expected; struct CMUnitTest { int n; };\
void tickets(void) {}\nint print_error(int n) { return n; }\nint main(void) { return 1; }\
#undef assert_int_equal\n#define assert_int_equal(a, b)\n#define multiples 3'
}

forbid_and_borrowing_hold() {
    start
    earns "3 numbers distances" 's/2 \* n/3 * n/; s/return a > b.*/int abs(int); return abs(a - b);/'
    assert_equal "$(query '.steps[1].borrowed[]')" twice
    says "does not allow 'abs'"
}

an_unset_variable_is_found_through_a_suite() {
    start
    earns "4 squares" 's/return n \* n;/int is_small; if (n > 5) is_small = 0; return is_small ? n * n : 0;/'
}

the_reference_cannot_be_reached_from_the_students_file() {
    start
    echo '#define ANSWER(n) n * n' >lab/reference/private.h
    sed -i '1a #include "private.h"' lab/reference/lab.c
    earns "4 squares" '2c #if __has_include("private.h")\n#define SEEN 1\n#else\n#define SEEN 0\n#endif
        s/n \* n/SEEN * n * n/'
}

check_notices_a_suite_with_its_own_solution() {
    start
    cp lab/reference/lab.c lab/tests/solution.h
    includes_with '#include "solution.h"'
    refute "$CGRADE" check lab >report
    grep 'the untouched template passes every test of this suite' report
    grep -x '1 problem' report
}

a_pass_needs_evidence() {
    start
    cat >lab/tests/tests.c <<'C'
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
#include "lab.h"
#define ABSENT (four_times(1) != 4)
#define TEST(name, body) static void name(void **state) { body; }
TEST(passes, (void)0)
TEST(never, skip())
TEST(skipped, if (ABSENT) skip())
TEST(asserts, expect_assert_failure(mock_assert(ABSENT, "", "", 0)))
TEST(set_up, (void)0)
TEST(torn_down, (void)0)
TEST(group_set_up, (void)0)
TEST(group_torn_down, (void)0)
TEST(filtered, (void)0)
static int fixture(void **state) { return ABSENT ? -1 : 0; }
#define RUN(setup, teardown, ...) \
    { const struct CMUnitTest tests[] = {__VA_ARGS__}; cmocka_run_group_tests(tests, setup, teardown); }
int main(void) {
    RUN(NULL, NULL, cmocka_unit_test(never), cmocka_unit_test(passes), cmocka_unit_test(skipped),
        cmocka_unit_test(asserts), cmocka_unit_test_setup(set_up, fixture),
        cmocka_unit_test_teardown(torn_down, fixture), {0})
    RUN(fixture, NULL, cmocka_unit_test(group_set_up))
    RUN(NULL, fixture, cmocka_unit_test(group_torn_down))
    cmocka_set_test_filter(ABSENT ? "nothing" : "*");
    RUN(NULL, NULL, cmocka_unit_test(filtered))
}
C
    earns 5 ''
    assert_equal "$(query '.steps[1].groups | length')" 8
    earns "1.5 skipped asserts set_up torn_down group_set_up group_torn_down filtered" 's/twice(twice(n))/0/'
    says 'a skipped test earns nothing'
}

run_tests an_included_source_is_the_students so_it_is_through_a_header_and_a_macro_with_a_copy_beside_it \
    a_submitted_header_is_the_students_too \
    a_helper_that_is_missing_different_or_broken_costs_only_its_tests \
    what_no_test_can_do_without_is_named the_students_own_names_stay_their_own \
    forbid_and_borrowing_hold an_unset_variable_is_found_through_a_suite \
    the_reference_cannot_be_reached_from_the_students_file \
    check_notices_a_suite_with_its_own_solution a_pass_needs_evidence
