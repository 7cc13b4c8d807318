/* The examples that `make test` runs. */
#include "lab.h"

#include "harness.h"

/* Weak, so that a missing function fails only its own tests. */
__attribute__((weak)) int sum(const int *list, int length);
__attribute__((weak)) int mean(const int *list, int length);
__attribute__((weak)) void greet(int n);
__attribute__((weak)) int factor(int n);
__attribute__((weak)) int half(int n);

static void example_of_sum_1(void) {
    NEEDS(sum);
    const int *list = NEW_ARRAY(const int, 1, 2, 3);
    int length = 3;
    int result = sum(list, length);
    EXPECT_INTEGER(result, 6);
    VERDICT();
}

static void example_of_sum_2(void) {
    NEEDS(sum);
    const int *list = ROOM_FOR(0, const int);
    int length = 0;
    int result = sum(list, length);
    EXPECT_INTEGER(result, 0);
    VERDICT();
}

static void example_of_mean_1(void) {
    NEEDS(mean);
    const int *list = NEW_ARRAY(const int, 2, 4);
    int length = 2;
    int result = mean(list, length);
    EXPECT_INTEGER(result, 3);
    VERDICT();
}

static void example_of_greet_1(void) {
    NEEDS(greet);
    int n = 2;
    GIVE_INPUT("unread");
    START_CAPTURE(stdout);
    greet(n);
    END_CAPTURE();
    EXPECT_TEXT(PRINTED, "hello 2\n", BY_LINES);
    VERDICT();
}

const char *is_a_factor(int n, int result);

static void example_of_factor_1(void) {
    NEEDS(factor);
    int n = 6;
    int result = factor(n);
    VERDICT_OF(is_a_factor(6, result));
}

const char *is_a_factor(int n, int result);

static void example_of_factor_2(void) {
    NEEDS(factor);
    int n = 35;
    int result = factor(n);
    VERDICT_OF(is_a_factor(35, result));
}

static void example_of_factor_3(void) {
    NEEDS(half);
    int n = 8;
    int result = half(n);
    EXPECT_INTEGER(result, 4);
    VERDICT();
}

const HarnessTest harness_tests[] = {
    {"sum_1", example_of_sum_1, "three numbers", "Stop before length."},
    {"sum_2", example_of_sum_2, NULL, NULL},
    {"mean_1", example_of_mean_1, NULL, NULL},
    {"greet_1", example_of_greet_1, NULL, NULL},
    {"factor_1", example_of_factor_1, NULL, NULL},
    {"factor_2", example_of_factor_2, NULL, NULL},
    {"factor_3", example_of_factor_3, NULL, NULL},
    {0},
};
const int harness_left_out = 0;
const double harness_cpu_seconds = 3;
const char harness_marks[] = "";
