#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "higher.h"

static int twice(int n) {
    return 2 * n;
}

static int is_odd(int n) {
    return n % 2 != 0;
}

static void map_changes_each(void **state) {
    int values[] = {1, 2, 3};
    map(values, 3, twice);
    assert_memory_equal(values, ((int[]){2, 4, 6}), sizeof values);
}

static void count_finds_some(void **state) {
    assert_int_equal(count_if((int[]){1, 2, 3}, 3, is_odd), 2);
}

static void count_of_nothing(void **state) {
    assert_int_equal(count_if(NULL, 0, is_odd), 0);
}

static void count_finds_none(void **state) {
    assert_int_equal(count_if((int[]){2, 4}, 2, is_odd), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(map_changes_each),
        cmocka_unit_test(count_finds_some),
        cmocka_unit_test(count_of_nothing),
        cmocka_unit_test(count_finds_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
