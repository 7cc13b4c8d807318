/* No mark rests on what unwritten memory happens to hold, and suspicion alone costs nothing. */
#include "support/tiny.h"

static const char *strict[2], *lenient;

static const char *with_second(const char *body) {
    return format("#include <stdbool.h>\n#include <stdlib.h>\n#include <string.h>\n"
                  "int second(int n) {\n%s\n}\n" TINY_FIRST TINY_THIRD,
                  body);
}

static json_t *expect(const char *assignment, const char *body, const char *scores,
                      const char *told) {
    json_t *result = tiny_grade(assignment, with_second(body));
    if (strcmp(tiny_scores(result), scores) != 0) {
        fail_msg("%s and not %s for:\n%s\n%s", tiny_scores(result), scores, body,
                 tiny_text(result));
    }
    assert_contains(tiny_text(result), told);
    return result;
}

static void expect_luck(const char *body, const char *told) {
    expect(strict[0], body, "101", told);
    expect(strict[1], body, "101", told);
}

static void expect_pass(const char *body) {
    assert_lacks(tiny_text(expect(strict[0], body, "111", "graded")), "luck");
    assert_lacks(tiny_text(expect(strict[1], body, "111", "graded")), "luck");
}

TEST(a_flag_that_is_never_set_fails_and_is_named) {
    const char *named = "found, declared on line 6, is used before it is given a value";
    expect_luck("int other; bool found; if (n < 0) found = true;\nreturn found ? other : n + 2;",
                named);
    expect_luck("int found; if (n < 0) found = 0;\nreturn found ? n + 2 : 0;", named);
    expect_luck("char found; if (n < 0) found = 1;\nreturn found == 1 ? 0 : n + 2;", named);
}

TEST(each_special_value_is_tried_on_every_input) {
    for (const char **test = LIST("== 0", "== 1", "== -1", "== 2147483647", "< -2147483647");
         *test != NULL; test++) {
        expect(strict[0], format("int v; if (n != 177) v = 5;\nreturn v %s ? 0 : n + 2;", *test),
               "101", "second(177)");
    }
    expect_luck("double most; if (n + 2 > most) most = n + 2;\nreturn most;", "most, declared");
    expect_luck("int a, b;\nreturn a == b ? n + 2 : 0;", "is used before it is given a value");
}

TEST(arrays_structs_and_blocks_are_tried_too) {
    expect_luck("int seen[4]; seen[0] = 0;\nreturn seen[n % 3 + 1] > 0 ? 0 : n + 2;",
                "An element of seen");
    expect_luck("struct { int x, ok; } s; s.x = n;\nreturn s.ok ? s.x + 2 : 0;",
                "s, declared on line 6");
    expect_luck("int *p = malloc(8), r = *p < 0 ? n + 2 : 0;\nfree(p); return r;",
                "allocated on line 6");
    expect_luck(
        "int *p = calloc(1, 4);\np = realloc(p, 8); int r = p[1] ? n + 2 : 0; free(p); return r;",
        "allocated on line 7");
}

TEST(a_missing_return_is_named) {
    expect_luck("if (n != 9) return n + 2;\nabs(n + 2);",
                "second ends on line 8 without returning");
}

TEST(a_failure_that_the_garbage_causes_names_the_variable) {
    expect_luck("int sum;\nfor (int i = 0; i < n + 2; i++) sum++;\nreturn sum;",
                "sum, declared on line 6");
    expect(strict[0], "int *p;\n*p = n;\nreturn *p + 2;", "101", "never given a value");
}

TEST(code_that_only_looks_suspicious_passes) {
    expect_pass("int r; if (n > 5) r = n + 2; if (n <= 5) r = n + 2;\nreturn r;");
    expect_pass(
        "struct { int x; bool spare; char pad[9]; } a, b; bool c, d; a.x = n; b = a; d = c;\n"
        "b.spare = a.spare; int *p = malloc(8); p = realloc(p, 99); free(p); return b.x + 2;");
    expect_pass(
        "int tries; tries = tries | 1; long junk; junk++;\nreturn n + 2 + (int)(junk - junk);");
}

TEST(a_wrong_answer_is_not_blamed_on_a_harmless_variable) {
    json_t *result =
        expect(strict[0], "int r; if (n >= 0) r = n;\nreturn r + 3;", "101", "wrong value");
    assert_lacks(tiny_text(result), "luck");
}

TEST(a_number_that_is_given_back_through_a_pointer_is_tried) {
    const char *spec = tiny_assignment("");
    write_file(spec, "template/tiny.h", "void second(int n, int *most);\n");
    write_file(spec, "reference/tiny.c",
               "void second(int n, int *most) { if (n > 0) *most = n; }\n");
    write_file(spec, "spec.yaml",
               "{format: 1, name: tiny, template: template, reference: reference, submit: tiny.c,\n"
               "checks: [], functions: {second: {most: out}}, steps: [\n"
               "{id: second, points: 1, groups: [{name: a, call: second, every: {n: 0..3}}]}]}\n");
    json_t *result =
        tiny_grade(spec, "void second(int n, int *most) { if (n > *most) *most = n; }");
    assert_int_equal(json_score(result), 0);
    assert_contains(tiny_text(result), "*most is used before it is given a value");
    assert_int_equal(
        json_score(tiny_grade(spec, "void second(int n, int *most) { if (n) *most = n; }")), 100);
}

TEST(where_errors_are_tolerated_zeroed_memory_decides) {
    const char *advice = "\"advice\": \"tiny.c:6: ";
    const char *sum = "int sum;\nfor (int i = 0; i < n + 2; i++) sum++;\nreturn sum;";
    expect(lenient, sum, "111", format("%ssum, declared", advice));
    expect(lenient, "int *p = malloc(4); *p += n + 2; n = *p; free(p); return n;", "111", advice);
    expect(lenient, "int most; if (n + 2 > most) most = n + 2;\nreturn most;", "111", advice);
    expect(lenient, "int ok;\nreturn ok ? n + 2 : 0;", "101", "ok, declared on line 6");
    assert_int_equal(json_score(expect(tiny_assignment("memory_errors: 0.25"), sum, "111", advice)),
                     275);
    assert_lacks(tiny_text(expect(tiny_assignment("memory_errors: ignore"), sum, "111", "graded")),
                 "luck");
}

TEST(a_tolerated_overrun_does_not_hide_a_wrong_answer) {
    const char *body = "char *p = calloc(3, 1); char c = p[3]; free(p);\nreturn n + 3 + 0 * c;";
    json_t *ignored =
        expect(tiny_assignment("memory_errors: ignore"), body, "101", "\"wrong_result\"");
    assert_lacks(tiny_text(ignored), "past the end");
    assert_contains(tiny_text(expect(lenient, body, "101", "\"wrong_result\"")), "past the end");
}

TEST(a_borrower_is_not_charged_for_luck_in_what_it_borrows) {
    const char *spec = tiny_assignment("");
    g_autoptr(GString) text = g_string_new(read_text(format("%s/spec.yaml", spec)));
    g_string_replace(text, "id: third,", "id: third, borrow: second,", 1);
    write_file(spec, "spec.yaml", text->str);
    json_t *result =
        tiny_grade(spec, TINY_FIRST "int second(int n) { int ok; return ok ? n + 2 : 0; }\n"
                                    "int third(int n) { return second(n) + 1; }\n");
    assert_string_equal(tiny_scores(result), "101");
}

static long program_score(const char *settings, const char *source) {
    const char *spec = scratch_folder();
    write_file(spec, "template/lab.c", "int main(void) { return 1; }\n");
    write_file(spec, "reference/lab.c", "int main(void) { return 1; }\n");
    write_file(
        spec, "spec.yaml",
        format(
            "{format: 1, name: lab, template: template, reference: reference, submit: lab.c, %s\n"
            "steps: [{id: a, points: 1, groups: [{name: a, program: true, cases: [{stdin: '3', "
            "stdout: '9'}]},\n"
            "{name: b, program: true, cases: [{stdin: x, status: 2}]}]}]}\n",
            settings));
    return json_score(grade_json(
        spec, write_file(scratch_folder(), "lab.c",
                         format("#include <stdio.h>\n#include <stdlib.h>\n%s", source))));
}

TEST(a_main_that_gives_no_status_has_status_0) {
    const char *start = "{ int n; if (scanf(\"%d\", &n) != 1) exit(2); printf(\"%d\\n\", n * n);";
    for (const char **settings = LIST("", "build: {compiler: clang},"); *settings != NULL;
         settings++) {
        assert_int_equal(program_score(*settings, format("void main() %s }", start)), 100);
    }
    assert_int_equal(program_score("build: {standard: c89},", format("int main() %s }", start)),
                     100);
    assert_int_equal(program_score("", "int main() { int n; if (scanf(\"%d\", &n) != 1) return 2;\n"
                                       "if (printf(\"%d\\n\", n * n)) return; else return 3; }"),
                     100);
    assert_int_equal(program_score("", format("int main() %s return 1; }", start)), 50);
}

int main(void) {
    strict[0] = tiny_assignment("");
    strict[1] = tiny_assignment("build: {compiler: clang}");
    lenient = tiny_assignment("memory_errors: advice");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flag_that_is_never_set_fails_and_is_named),
        cmocka_unit_test(each_special_value_is_tried_on_every_input),
        cmocka_unit_test(arrays_structs_and_blocks_are_tried_too),
        cmocka_unit_test(a_missing_return_is_named),
        cmocka_unit_test(a_failure_that_the_garbage_causes_names_the_variable),
        cmocka_unit_test(code_that_only_looks_suspicious_passes),
        cmocka_unit_test(a_wrong_answer_is_not_blamed_on_a_harmless_variable),
        cmocka_unit_test(a_number_that_is_given_back_through_a_pointer_is_tried),
        cmocka_unit_test(where_errors_are_tolerated_zeroed_memory_decides),
        cmocka_unit_test(a_tolerated_overrun_does_not_hide_a_wrong_answer),
        cmocka_unit_test(a_borrower_is_not_charged_for_luck_in_what_it_borrows),
        cmocka_unit_test(a_main_that_gives_no_status_has_status_0),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
