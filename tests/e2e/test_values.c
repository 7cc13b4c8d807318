/* The variables that a report shows at a fault, under gcc and clang. */
#include "support/tiny.h"

static json_t *failure_of(const char *assignment, const char *source) {
    json_t *result = tiny_grade(
        assignment,
        format("#include <stdbool.h>\n#include <stdlib.h>\n%s" TINY_FIRST TINY_THIRD, source));
    assert_string_equal(tiny_scores(result), "101");
    json_t *groups = json_object_get(json_step(result, "second"), "groups");
    return json_object_get(json_array_get(groups, 0), "failure");
}

/* As "label: text; " for each. */
static const char *exhibits(json_t *failure, const char *field) {
    const char *all = "";
    json_t *list = json_object_get(failure, field);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *item = json_array_get(list, i);
        all = format("%s%s: %s; ", all, json_string_value(json_object_get(item, "label")),
                     json_string_value(json_object_get(item, "text")));
    }
    return all;
}

#define SECOND(body) "int second(int n) {\n" body "\n}\n"

static const char *const VARIABLES[][2] = {
    {SECOND("int a[3] = {4, 5, 6}, sum = 0, other = 1;\nfor (int r = other; r < 2; r++)\n"
            "for (int i = 0; i <= 3; i++)\nsum += a[i];\nreturn sum;"),
     "sum: 15; a: {4, 5, 6}; i: 3; other: 1; r: 1; "},
    {SECOND("int m[2][n + 2], big[50];\nm[0][0] = big[0] = 1;\nreturn big[0] / n + m[0][0];"),
     "big: {1, ? 49 times}; n: 0; m: {{1, ?}, {?, ?}}; "},
    {SECOND("char s[9], t[] = \"a\\n\", c = 'x', *u = \"hey\"; s[0] = 'h';\n"
            "return (*s + *t + c + *u) / n;"),
     "s: \"h\" and then ?, with no '\\0'; t: \"a\\n\"; c: 'x'; u: \"hey\"; n: 0; "},
    {"enum Side { LEFT, RIGHT } side = RIGHT;\n" SECOND(
         "double d = 0.25; bool b = true; unsigned u = -1; int *p = NULL;\n"
         "return side + d + b + u + *p;"),
     "side: RIGHT; d: 0.25; b: true; u: 4294967295; p: NULL; "},
    {"struct N { int v; struct N *next; };\n" SECOND(
         "struct N *l = malloc(sizeof *l);\nl->v = 1; l->next = l;\nreturn l->v / n;"),
     "l: &{v = 1, next = &{v = 1, next = &{v = 1, next = ...}}}; n: 0; "},
    {SECOND("int *none = malloc(0);\nreturn *none;"), "none: {}; "},
    {SECOND("int i = 7;\nwhile (i != n)\nn = 0;\nreturn 0;"), "i: 7; n: 0; "},
};

static void expect_variables(const char *compiler) {
    const char *assignment =
        tiny_assignment(format("build: {compiler: %s}\nlimits: {cpu: 0.2}", compiler));
    for (size_t i = 0; i < G_N_ELEMENTS(VARIABLES); i++) {
        assert_string_equal(exhibits(failure_of(assignment, VARIABLES[i][0]), "variables"),
                            VARIABLES[i][1]);
    }
    json_t *failure = failure_of(
        assignment,
        "static int down(const int *list, int k) {\nif (k == 0)\nreturn 1 / k;\n"
        "return down(list + 1, k - 1);\n}\n" SECOND("int a[] = {8, 9};\nreturn down(a, 1);"));
    assert_string_equal(exhibits(failure, "calls"),
                        "down: list = {9}, k = 0; down: list = {8, 9}, k = 1; ");
}

TEST(variables_are_drawn_under_gcc) {
    expect_variables("gcc");
}

TEST(variables_are_drawn_under_clang) {
    expect_variables("clang");
}

TEST(the_marks_of_a_list_are_drawn_as_in_the_call) {
    json_t *failure =
        failure_of(tiny_assignment("grid: {marks: xo}"),
                   SECOND("int a[] = {'x', 'y', 'o'}, sum = 'x';\nreturn (*a + sum) / n;"));
    assert_string_equal(exhibits(failure, "variables"), "a: {'x', 121, 'o'}; sum: 120; n: 0; ");
}

TEST(forged_debug_information_costs_only_the_values) {
    json_t *failure = failure_of(
        tiny_assignment(""),
        "__asm__(\".pushsection .debug_info\\n.fill 64, 1, 0xff\\n.popsection\");\n" SECOND(
            "return 1 / n;"));
    assert_contains(json_string_value(json_object_get(failure, "summary")), "divided by zero");
    assert_string_equal(exhibits(failure, "variables"), "");
}

TEST(a_wrong_result_shows_the_return_that_gave_it) {
    json_t *failure =
        failure_of(tiny_assignment(""), SECOND("if (n < 5)\nreturn n + 2;\nreturn n;"));
    assert_string_equal(exhibits(failure, "variables"), "n: 5; ");
    assert_contains(tiny_text(json_object_get(failure, "trace")), "return n;");
    assert_string_equal(tiny_text(json_object_get(failure, "lines_run")),
                        "[{\"file\": \"tiny.c\", \"first\": 5, \"last\": 5}, "
                        "{\"file\": \"tiny.c\", \"first\": 7, \"last\": 7}]");
}

TEST(no_value_of_a_hidden_case_reaches_a_student) {
    const char *assignment = tiny_assignment("");
    g_autoptr(GString) spec = g_string_new(read_text(format("%s/spec.yaml", assignment)));
    g_string_replace(spec, "call: second,", "call: second, feedback: verdict,", 1);
    write_file(assignment, "spec.yaml", spec->str);
    const char *shown =
        tiny_text(failure_of(assignment, SECOND("return n + 2 + 1 / (n - 177) / 9;")));
    assert_contains(shown, "undefined_behaviour");
    assert_lacks(shown, "177");
    assert_lacks(shown, "tiny.c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(variables_are_drawn_under_gcc),
        cmocka_unit_test(variables_are_drawn_under_clang),
        cmocka_unit_test(the_marks_of_a_list_are_drawn_as_in_the_call),
        cmocka_unit_test(forged_debug_information_costs_only_the_values),
        cmocka_unit_test(a_wrong_result_shows_the_return_that_gave_it),
        cmocka_unit_test(no_value_of_a_hidden_case_reaches_a_student),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
