/* Rarer faults, each by the words that matter. Whole reports are in test_reports.c. */
#include "support/tiny.h"

TEST(each_fault_is_put_in_words) {
    static const char *const FAULTS[][2] = {
        {"int a[3] = {0}; return a[n + 3];", "used index 3 of a. It has 3 elements"},
        {"char g[2][2] = {0}; return g[1][n + 2];", "used index 2 of g[1]."},

        {"int g[n + 3][2]; return g[3][0];", "which is outside it"},
        {"int *p; { int x = n; p = &x; } return *p;", "after the block that declares it had ended"},
        {"char *p = malloc(4); free(p + 1); return 0;", "a pointer that malloc did not return"},
        {"char s[9] = \"abcd\"; strcpy(s + 1, s); return 0;", "two places that overlap"},
        {"char s[9]; memset(s, 0, n - 1); return 0;", "a negative size"},
        {"const char *s = \"ab\"; return s[n + 3];", "past the end of a string literal"},
        {"int *p = malloc(6); return p[1];", "It has 6 bytes. Check the size"},
        {"char *p = malloc(0); return *p;", "It has no elements"},
        {"return 1 << (n + 40);", "shifted bits further"},
        {"int a[n - 1]; return sizeof a;", "length is not positive"},
        {"__builtin_unreachable();", "something that C leaves undefined"},
        {"return malloc(n - 1) != 0;", "Is the size negative?"},
        {"abort();", "stopped by abort()"},
    };
    const char *assignment = tiny_assignment("");
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        json_t *result = tiny_grade(
            assignment, format("#include <stdlib.h>\n#include <string.h>\n" TINY_FIRST TINY_THIRD
                               "int second(int n) {\n%s\n}\n",
                               FAULTS[i][0]));
        assert_string_equal(tiny_scores(result), "101");
        assert_contains(tiny_text(result), FAULTS[i][1]);
    }
}

static void expect_spec_error(const char *file, const char *from, const char *to,
                              const char *told) {
    const char *assignment = tiny_assignment("");
    g_autoptr(GString) text = g_string_new(read_text(format("%s/%s", assignment, file)));
    assert_int_equal(g_string_replace(text, from, to, 1), 1);
    write_file(assignment, file, text->str);
    Run run = cgrade("grade", assignment, format("%s/template", assignment));
    assert_int_equal(run.status, 2);
    assert_contains(run.err, told);
}

TEST(the_instructors_mistakes_are_spec_errors) {
    expect_spec_error("reference/tiny.c", "n + 2", "n == 7 ? *(volatile int *)0 : 0",
                      "the reference fails here (crashed):\nsecond(7)");
    expect_spec_error("reference/tiny.c", "n + 2", "n +", "the reference does not build");
    expect_spec_error("spec.yaml", "call: first,", "call: first, count: 5,",
                      "has 200 cases, but its count says 5");
}

TEST(a_check_that_crashes_leaves_the_submission_ungraded) {
    const char *assignment = tiny_assignment("");
    write_file(assignment, "checks.c",
               "const char *adds_three(int result) {\n"
               "    return result == 9 ? *(char *volatile *)0 : 0;\n}\n");
    Run run = cgrade("grade", assignment, format("%s/reference", assignment), "--format", "json");
    assert_int_equal(run.status, 3);
    assert_contains(run.out, "ungraded");
    assert_contains(run.out, "the check adds_three could not judge case 7: crashed at checks.c:2");
}

TEST(a_wrong_command_gets_a_suggestion) {
    Run run = cgrade("grad");
    assert_int_equal(run.status, 2);
    assert_contains(run.err, "try 'cgrade grade'");
    assert_int_equal(run_in(NULL, LIST(cgrade_path())).status, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_put_in_words),
        cmocka_unit_test(the_instructors_mistakes_are_spec_errors),
        cmocka_unit_test(a_check_that_crashes_leaves_the_submission_ungraded),
        cmocka_unit_test(a_wrong_command_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
