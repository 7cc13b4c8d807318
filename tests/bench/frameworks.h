/* Lets one list of examples be a plain cmocka suite, or with -DCRITERION a Criterion one.
 * The including file defines EXAMPLES(CASE), with a CASE(name, condition) for each. */
#pragma once

#ifdef CRITERION
#include <criterion/criterion.h>

#define DEFINE_CASE(name, condition)                                                               \
    Test(examples, name) {                                                                         \
        cr_assert(condition);                                                                      \
    }
#define DEFINE_SUITE EXAMPLES(DEFINE_CASE)
#else
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define DEFINE_CASE(name, condition)                                                               \
    static void name(void **state) {                                                               \
        (void)state;                                                                               \
        assert_true(condition);                                                                    \
    }
#define LIST_CASE(name, condition) cmocka_unit_test(name),
#define DEFINE_SUITE                                                                               \
    EXAMPLES(DEFINE_CASE)                                                                          \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {EXAMPLES(LIST_CASE)};                                   \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }
#endif
