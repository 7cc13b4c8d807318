#!/bin/bash
# Suites that were written to be built by hand run as they are.
# shellcheck source=tests/support/tap.sh disable=SC2016
. tests/support/tap.sh

CMOCKA='#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <cmocka.h>'

put() { mkdir -p "$(dirname "$1")" && cat >"$1"; }
suite() { { echo "$CMOCKA" && cat; } | put "lab/$1"; }

# start SETTINGS GROUP-KEYS
start() {
    cd "$work" || return
    put lab/spec.yaml <<YAML
format: 1
name: lab
template: template
reference: reference
submit: lab.c
$1
steps:
  - { id: all, points: 12, groups: [{ name: suite, $2 }] }
YAML
    put lab/template/lab.c <<<'#include "lab.h"'
}

# earns "SCORE FAILED-TESTS" SED-SCRIPT: grades the reference after that edit.
earns() {
    sed "$2" lab/reference/lab.c | put mine/lab.c
    "$CGRADE" grade lab mine --format json >result.json
    assert_equal "$(jq -r '[.score, (.steps[].groups[] | select(.failure).name | sub(".*: "; ""))]
        | join(" ")' result.json)" "$1"
}

says() { jq -r '.. | strings' result.json | grep -F -- "$1"; }

refuses() {
    refute "$CGRADE" check lab 2>message
    grep -F -- "$1" message
}

files_folders_data_and_groups() {
    start '' 'cmocka: [tests/*.c, tests/util], files: [tests/data, { made/x: "a" }]'
    put lab/template/lab.h <<<'int sum(const char *path); int twice(int n);'
    put lab/reference/lab.c <<'C'
#include <stdio.h>
int sum(const char *path) {
    FILE *file = fopen(path, "rb");
    int total = 0;
    for (int c; (c = getc(file)) != EOF;) total += c;
    fclose(file);
    return total;
}
int twice(int n) { return 2 * n; }
C
    printf '\0\377\r\n' | put lab/tests/data/deep/bytes.bin
    put lab/tests/util/common.h <<<'#define BYTES 278'
    put lab/tests/common.h <<<'int sums(void); int helper(void);'
    put lab/tests/util/main.c <<<'#include "common.h"
int helper(void) { return BYTES; }'
    suite tests/main.c <<'C'
#include "common.h"
static void doubles(void **state) { int twice(int); assert_int_equal(twice(3), 6); }
int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(doubles)};
    return sums() || cmocka_run_group_tests(tests, NULL, NULL);
}
C
    suite tests/sums.c <<'C'
#include <mylib/lab.h>
#include "../tests/common.h"
static void from_spec(void **state) { assert_int_equal(sum("tests/data/deep/bytes.bin"), helper()); }
static void from_suite(void **state) { assert_int_equal(sum("data/deep/bytes.bin"), helper()); }
static void by_name(void **state) { assert_int_equal(sum("made/x"), 'a'); }
int sums(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(from_spec), cmocka_unit_test(from_suite),
                                       cmocka_unit_test(by_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
C
    earns 12 '$a int helper(void) { return 0; }\nint main(void) { return 1; }'
    earns "6 from_spec from_suite" 's/int c;/char c;/'
    says 'sums.c:10: error'
    suite tests/other.c <<<'int main(void) { return 0; }'
    refuses 'spec.yaml:8:60: tests/main.c and tests/other.c each have a main'
}

mocks_of_the_library_the_student_and_provided_code() {
    start 'provided: given.c
build: { flags: "-Wl,--wrap=malloc,--wrap,rank -Xlinker --wrap=sensor" }' 'cmocka: tests.c'
    cat >>lab/spec.yaml <<<'  - { id: typed, points: 1, groups: [{ name: a, cases: [{ call: boxed, n: 1, returns: 2 }] }] }'
    put lab/template/lab.h <<<'int sensor(int), device(int), rank(int), best(void), boxed(int n), both(void);
int spare(void); extern int verbose;'
    put lab/template/given.c <<<'int rank(int); int sensor(int n) { return n; } int best(void) { return rank(1); }'
    put lab/reference/lab.c <<'C'
#include "lab.h"
#include <stdlib.h>
int rank(int n) { return n + 1; }
int both(void) { return sensor(1) + device(2) + verbose; }
int boxed(int n) {
    int *box = malloc(sizeof *box);
    if (box == NULL) return -1;
    *box = rank(n);
    n = *box;
    free(box);
    return n;
}
C
    suite tests.c <<'C'
#include "lab.h"
void *__real_malloc(size_t);
int __real_rank(int), verbose = 100;
void *__wrap_malloc(size_t size) { return mock() ? __real_malloc(size) : NULL; }
int __wrap_rank(int n) { return 10 * __real_rank(n); }
int __wrap_sensor(int n) { check_expected(n); return mock(); }
int device(int n) { return mock(); }
int spare(void) { return 0; }
static void has_memory(void **state) { will_return(__wrap_malloc, 1); assert_int_equal(boxed(1), 2); }
static void has_none(void **state) { will_return(__wrap_malloc, 0); assert_int_equal(boxed(1), -1); }
static void ranks(void **state) { assert_int_equal(best(), 20); }
static void senses(void **state) {
    expect_value(__wrap_sensor, n, 1);
    will_return(__wrap_sensor, 5);
    will_return(device, 20);
    assert_int_equal(both(), 125);
}
int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(has_memory), cmocka_unit_test(has_none),
                                       cmocka_unit_test(ranks), cmocka_unit_test(senses)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
C
    earns 13 's/+ verbose/& + spare()/'
    earns "7 has_none senses" '/== NULL/d; s/sensor(1)/sensor(2)/'
    "$CGRADE" handout lab --out handout
    cp lab/reference/lab.c handout
    make -C handout test SANITIZE=
}

unit_testing_and_the_older_interface() {
    start 'build: { flags: -DUNIT_TESTING }' 'cmocka: tests.c'
    put lab/template/lab.h <<C
$CMOCKA
int *make(int n); void drop(int *box);
C
    put lab/reference/lab.c <<'C'
#include "lab.h"
int *make(int n) { int *box = malloc(sizeof n); *box = n; return box; }
void drop(int *box) { free(box); }
int count(void) { static int calls; return ++calls; }
C
    suite tests.c <<'C'
#include "lab.h"
int count(void);
static void set_up(void **state) { *state = make(7); }
static void tear_down(void **state) { drop(*state); }
static void holds(void **state) { assert_int_equal(*(int *)*state, 7); }
static void first(void **state) { assert_int_equal(count(), 1); }
static void second(void **state) { assert_int_equal(count(), 2); }
static void shared(void **state) { assert_int_equal(*(int *)*state, 7); }
int main(void) {
    const UnitTest tests[] = {unit_test_setup_teardown(holds, set_up, tear_down), unit_test(first)};
    const UnitTest group[] = {group_test_setup(set_up), unit_test(shared),
                              group_test_teardown(tear_down)};
    return run_tests(tests) + run_test(second) + run_group_tests(group);
}
C
    earns 12 ''
    earns "9 holds" 's/free(box);//'
    earns "9 second" 's/++calls/1/'
    earns "6 first second" '/count/d'
    says 'count is missing'
}

# With UNIT_TESTING, the suite's `free` would be cmocka's, which cannot free what strdup() gave.
a_suite_has_macros_of_its_own() {
    start 'build: { flags: -DUNIT_TESTING }' 'cmocka: { sources: tests.c, flags: [-UUNIT_TESTING, "-DWORD=\"a b\""] }'
    put lab/template/lab.h <<<'char *copy(const char *text);'
    put lab/reference/lab.c <<<'#include <string.h>
#ifdef UNIT_TESTING
char *copy(const char *text) { return strdup(text); }
#endif
int size(void) { return 3; }'
    suite tests.c <<'C'
#include "lab.h"
static void copies(void **state) { char *text = copy(WORD); assert_string_equal(text, "a b"); free(text); }
int main(void) { return cmocka_run_group_tests((struct CMUnitTest[]){cmocka_unit_test(copies)}, 0, 0); }
C
    earns 12 ''
    earns "0 copies" 's/strdup(text)/strdup(text + 1)/'
    (cd "$OLDPWD" && /usr/bin/python3 tests/support/schema.py validate "$work/lab/spec.yaml")
    sed -i 's/^#include "lab.h"/#define UNIT_TESTING\n#include "lab.c"/' lab/tests.c
    earns 12 ''
    sed -i 's/-UUNIT_TESTING/-O2/' lab/spec.yaml
    refuses "a suite's flags are -DNAME and -UNAME; put -O2 under 'build'"
}

a_header_may_be_named_like_the_machines() {
    start '' 'cmocka: tests.c'
    sed -i 's/^submit: .*/submit: "*.c"/' lab/spec.yaml
    put lab/template/lab.h <<<'typedef int Size;'
    put lab/template/text/string.h <<<'Size size(void);'
    put lab/reference/lab.c <<<'int size(void) { return 3; }'
    suite tests.c <<'C'
#include <string.h>
#include "lab.h"
#include "string.h"
static void sizes(void **state) { assert_int_equal(size(), strlen("abc")); }
int main(void) { return cmocka_run_group_tests((struct CMUnitTest[]){cmocka_unit_test(sizes)}, 0, 0); }
C
    earns 12 ''
    earns "0 sizes" 's/3/4/'
}

flags_work_or_are_refused_at_their_line() {
    start 'build: { flags: "-fsanitize=address,undefined --coverage -fvisibility=hidden -fPIE -Wl,--gc-sections" }' \
        'cases: [{ call: next, n: 1 }]'
    put lab/template/lab.h <<<'int next(int n);'
    put lab/reference/lab.c <<<'int next(int n) { return n + 1; }'
    earns 12 ''
    sed -i 's/^build: .*/build: { flags: [-g, "-fsanitize=undefined,thread"] }/' lab/spec.yaml
    refuses 'spec.yaml:6:22: -fsanitize=undefined,thread cannot be used'
    sed -i 's/^build: .*/build: { flags: -fno-such-thing }/' lab/spec.yaml
    refuses 'spec.yaml:6:17: not even an empty file builds with these flags'
    sed -i 's/^build: .*/build: { flags: "-Wl,--wrap" }/' lab/spec.yaml
    refuses 'spec.yaml:6:17: --wrap needs the name of a function'
}

run_tests a_suite_has_macros_of_its_own a_header_may_be_named_like_the_machines \
    files_folders_data_and_groups mocks_of_the_library_the_student_and_provided_code \
    unit_testing_and_the_older_interface flags_work_or_are_refused_at_their_line
