#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include "keys.h"
#include <cmocka.h>

static void doubles(void **state) { assert_int_equal(twice(4), 8); }

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(doubles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
