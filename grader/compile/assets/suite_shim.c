/* Runs one test of a cmocka suite, whose way into cmocka is renamed to cgrade_suite_group.
 *
 * cmocka's count of failures is no evidence of a pass. It is 0 too for a test that was skipped or
 * filtered out, and after a group's teardown has failed. So those functions are watched. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include <cmocka.h>

int main(int argc, char **argv);
int cgrade_suite_group(const char *name, const struct CMUnitTest *tests, size_t count,
                       CMFixtureFunction setup, CMFixtureFunction teardown);
const char *cgrade_suite_test(int index, bool run);
void cgrade_suite_refuse(const char *reason);

static jmp_buf found;
static size_t tests_to_skip;
static bool runs, has_returned, is_torn_down;
static CMUnitTestFunction real_test;
static CMFixtureFunction real_teardown;
static const char *answer;

static void watch_test(void **state) {
    real_test(state);
    has_returned = true;
}

static int watch_teardown(void **state) {
    is_torn_down = real_teardown == NULL || real_teardown(state) == 0;
    return is_torn_down ? 0 : -1;
}

static const char *run_watched(const char *group, struct CMUnitTest test, CMFixtureFunction setup,
                               CMFixtureFunction teardown) {
    real_test = test.test_func;
    real_teardown = teardown;
    test.test_func = watch_test;
    if (_cmocka_run_group_tests(group, &test, 1, setup, watch_teardown) != 0 || !is_torn_down) {
        return NULL;
    }
    if (!has_returned) {
        fputs("This test was skipped, and a skipped test earns nothing.\n", stderr);
    }
    return has_returned ? test.name : "";
}

int cgrade_suite_group(const char *name, const struct CMUnitTest *tests, size_t count,
                       CMFixtureFunction setup, CMFixtureFunction teardown) {
    const struct CMUnitTest *test;
    for (test = tests; test < tests + count; test++) {
        if (test->name != NULL && test->test_func != NULL && tests_to_skip-- == 0) {
            answer = runs ? run_watched(name, *test, setup, teardown) : test->name;
            longjmp(found, 1);
        }
    }
    return 0;
}

/* Stands in for code that does not build with the student's file, and fails the test. */
void cgrade_suite_refuse(const char *reason) {
    fprintf(stderr, "This test does not build with your code: %s\n", reason);
    longjmp(found, 1);
}

/* The test's name. If it was run: NULL if it failed, and "" if it was skipped. NULL too if there is
 * no such test. */
const char *cgrade_suite_test(int index, bool run) {
    static char program[] = "suite";
    static char *arguments[] = {program, NULL};
    tests_to_skip = (size_t)index;
    runs = run;
    has_returned = is_torn_down = false;
    answer = NULL;
    if (setjmp(found) == 0) {
        main(1, arguments);
    }
    return answer;
}
