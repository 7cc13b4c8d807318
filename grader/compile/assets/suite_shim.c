/* Runs one test of a cmocka suite, whose `main` and whose way into cmocka are renamed to these. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

int cgrade_suite_main(int argc, char **argv);
int cgrade_suite_group(const char *name, const struct CMUnitTest *tests, size_t count,
                       CMFixtureFunction setup, CMFixtureFunction teardown);
const char *cgrade_suite_test(int index, bool run);

static jmp_buf found;
static size_t tests_to_skip;
static bool runs;
static const char *answer;

int cgrade_suite_group(const char *name, const struct CMUnitTest *tests, size_t count,
                       CMFixtureFunction setup, CMFixtureFunction teardown) {
    if (tests_to_skip >= count) {
        tests_to_skip -= count;
        return 0;
    }
    const struct CMUnitTest *test = &tests[tests_to_skip];
    if (!runs || _cmocka_run_group_tests(name, test, 1, setup, teardown) == 0) {
        answer = test->name;
    }
    longjmp(found, 1);
}

/* The test's name, or NULL if there is no such test or it was run and failed. */
const char *cgrade_suite_test(int index, bool run) {
    static char program[] = "suite";
    tests_to_skip = (size_t)index;
    runs = run;
    answer = NULL;
    if (setjmp(found) == 0) {
        cgrade_suite_main(1, (char *[]){program, NULL});
    }
    return answer;
}
