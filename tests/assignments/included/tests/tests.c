#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "../reference/lab.c" // NOLINT(bugprone-suspicious-include)

static int expected = 9;

static void squares(void **state) {
    assert_int_equal(square(abs(-3)), expected);
}

static void distances(void **state) {
    assert_int_equal(distance(2, 7), 5);
}

static void multiples(void **state) {
    assert_int_equal(four_times(3), 12);
}

static void tickets(void **state) {
    assert_int_equal(next_ticket(), 1);
    assert_int_equal(next_ticket(), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(squares),
        cmocka_unit_test(distances),
        cmocka_unit_test(multiples),
        cmocka_unit_test(tickets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
