/* The search for fixes: each kind of edit, what it must never do, and who sees what. */
#include "support/tiny.h"

#define READ_N "int n; scanf(\"%d\", &n);\n"

/* Each is the body of main from line 3, which should print 1 to n, with spaces, and then "Sum: "
 * and their sum on a second line. Beside it is the first line of its fix. */
#define LIST_THEM "for (int i = 1; i <= n; i++) printf(\"%d \", i);\n"
#define ADD_THEM "int sum = 0; for (int i = 1; i <= n; i++) sum += i;\n"
#define SAY_SUM "printf(\"\\nSum: %d\\n\", sum);"

static const char *const MENDED[][2] = {
    {READ_N "for (int i = 1; i < n; i++) printf(\"%d \", i);\n" ADD_THEM SAY_SUM, "i <= n"},
    {READ_N LIST_THEM "int sum = 1; for (int i = 1; i <= n; i++) sum += i;\n" SAY_SUM, "sum = 0;"},
    {READ_N LIST_THEM "int sum; for (int i = 1; i <= n; i++) sum += i;\n" SAY_SUM, "int sum = 0;"},
    {READ_N LIST_THEM "int sum = 0; for (int i = 1; i <= n; i++) sum += n;\n" SAY_SUM, "sum += i;"},
    {"int n = 0; scanf(\"%d\", n);\n" LIST_THEM ADD_THEM SAY_SUM, "&n"},
    {READ_N LIST_THEM ADD_THEM "printf(\"\\nTotal=%d.\\n\", sum);", "\\nSum: %d\\n"},
    {READ_N LIST_THEM ADD_THEM "printf(\"\\nSum: %d\\n\");", ", sum)"},
    {READ_N LIST_THEM "int sum = 0, i;\nfor (i = 1; i <= n; i++); sum += i;\n" SAY_SUM,
     "i++) sum += i;"},
    {READ_N "int sum = 0, i;\nfor (i = 1; i <= n; i++) printf(\"%d \", i); sum += i;\n" SAY_SUM,
     "{ printf(\"%d \", i); sum += i; }"},
    {READ_N LIST_THEM "char sum = 0;\nfor (int i = 1; i <= n; i++) sum += i;\n" SAY_SUM,
     "int sum = 0;"},
    {READ_N "printf(\"n is %d\", n);\n" LIST_THEM ADD_THEM SAY_SUM, ";"},
    {READ_N LIST_THEM "int sum = 0, i = 1; while (i > 0) sum += i++;\n" SAY_SUM, NULL},
    {READ_N "for (int i = 1; i <= n; i--) printf(\"%d \", i);\n" ADD_THEM SAY_SUM, "i++"},
    {READ_N LIST_THEM "int sum = 0\n; for (int i = 1; i <= n; i++) sum += i\n" SAY_SUM,
     "sum += i;"},
};

static const char *program_assignment(const char *settings, const char *groups) {
    const char *folder = scratch_folder();
    write_file(folder, "template/lab.c", "int main(void) { return 0; }\n");
    write_file(folder, "reference/lab.c",
               "#include <stdio.h>\nint main(void) {\n" READ_N LIST_THEM ADD_THEM SAY_SUM "}\n");
    write_file(
        folder, "spec.yaml",
        format("format: 1\nname: lab\ntemplate: template\nreference: reference\nsubmit: lab.c\n"
               "limits: {cpu: 0.2}\n%s\nsteps: [{id: all, points: 1, groups: [%s]}]\n",
               settings, groups));
    return folder;
}

static const char SHOWN[] =
    "{name: shown, program: true, cases: [{stdin: '3'}, {stdin: '1'}, {stdin: '20'}]}";

static const char *program_of(const char *body) {
    return write_file(scratch_folder(), "lab.c",
                      format("#include <stdio.h>\nint main(void) {\n%s\n}\n", body));
}

static json_t *searched(const char *assignment, const char *source, bool is_staff) {
    return json_of_run(cgrade("grade", assignment, source, "--fixes", "--format", "json",
                              is_staff ? "--show-hidden" : NULL));
}

static const char *after_of(json_t *step, size_t index) {
    return json_string_value(
        json_object_get(json_array_get(json_object_get(step, "fix"), index), "after"));
}

TEST(each_kind_of_edit_is_found_and_no_mark_changes) {
    const char *assignment = program_assignment("", SHOWN);
    for (size_t i = 0; i < G_N_ELEMENTS(MENDED); i++) {
        json_t *result = searched(assignment, program_of(MENDED[i][0]), true);
        const char *after = after_of(json_step(result, "all"), 0);
        assert_int_equal(json_score(result), 0);
        if (MENDED[i][1] != NULL) {
            assert_contains(after != NULL ? after : MENDED[i][0],
                            after != NULL ? MENDED[i][1] : "a fix");
        } else {
            assert_true(json_is_null(json_object_get(json_step(result, "all"), "fix")));
        }
    }
}

TEST(two_edits_are_combined) {
    json_t *step = json_step(
        searched(program_assignment("", SHOWN),
                 program_of(READ_N "for (int i = 1; i <= n; i++) printf(\"%d,\", i);\n" ADD_THEM
                                   "printf(\"\\nsum %d\\n\", sum);"),
                 true),
        "all");
    assert_contains(after_of(step, 0), "\"%d \"");
    assert_contains(after_of(step, 1), "Sum: %d");
}

TEST(an_answer_is_never_spelt_out) {
    const char *assignment =
        program_assignment("", "{name: one, program: true, cases: [{stdin: '3'}]}");
    json_t *result = searched(assignment, program_of("printf(\"1 2\\nSum:\\n\");"), true);
    assert_true(json_is_null(json_object_get(json_step(result, "all"), "fix")));
}

TEST(the_spec_says_how_much_a_student_sees) {
    const char *source = program_of(MENDED[0][0]);
    const char *by_line = cgrade("grade", program_assignment("", SHOWN), source, "--fixes").out;
    assert_contains(by_line, "A small change on line 4 would pass the cases shown.");
    assert_lacks(by_line, "4 + ");
    assert_lacks(tiny_text(searched(program_assignment("", SHOWN), source, false)),
                 "\"after\": \"");
    assert_contains(
        cgrade("grade", program_assignment("fixes: full", SHOWN), source, "--fixes").out,
        "4 + for (int i = 1; i <= n;");
    const char *none = program_assignment("fixes: none", SHOWN);
    assert_lacks(cgrade("grade", none, source, "--fixes").out, "small change");
    assert_contains(after_of(json_step(searched(none, source, true), "all"), 0), "i <= n");
}

TEST(what_a_student_sees_owes_nothing_to_a_hidden_case) {
    const char *assignment = program_assignment(
        "fixes: full", format("%s, {name: secret, program: true, feedback: hidden, cases: [{stdin: "
                              "'-1', stdout: 'No, swordfish'}]}",
                              SHOWN));
    const char *refusal = "if (n < 0) { printf(\"No, sword\"); return 0; }\n";
    const char *only_hidden =
        program_of(format("%s%s%s", READ_N, refusal, LIST_THEM ADD_THEM SAY_SUM));
    assert_contains(after_of(json_step(searched(assignment, only_hidden, true), "all"), 0),
                    "swordfish");
    assert_lacks(tiny_text(searched(assignment, only_hidden, false)), "\"before\"");

    const char *both =
        program_of(format("%s%s%s", READ_N, refusal,
                          "for (int i = 1; i < n; i++) printf(\"%d \", i);\n" ADD_THEM SAY_SUM));
    json_t *student = searched(assignment, both, false);
    assert_contains(after_of(json_step(student, "all"), 0), "i <= n");
    assert_lacks(tiny_text(student), "swordfish");
    json_t *staff = json_step(searched(assignment, both, true), "all");
    assert_contains(after_of(staff, 0), "swordfish");
    assert_contains(after_of(staff, 1), "i <= n");
}

static const char *tiny_source(const char *text) {
    return write_file(scratch_folder(), "tiny.c", format("#include \"tiny.h\"\n%s", text));
}

TEST(a_fix_that_costs_another_step_is_none) {
    json_t *result = searched(
        tiny_assignment(""),
        tiny_source(
            "static int more(int n) { return n + 1; }\nint first(int n) { return more(n); }\n"
            "int second(int n) { return more(n); }\n" TINY_THIRD),
        true);
    assert_string_equal(tiny_scores(result), "101");
    assert_contains(after_of(json_step(result, "second"), 0), "int second(");
    assert_true(json_is_null(json_object_get(json_step(result, "first"), "fix")));
}

TEST(without_a_fix_the_lines_of_failing_cases_are_named) {
    const char *source = tiny_source(TINY_FIRST TINY_THIRD
                                     "int second(int n) {\nif (n * n % 7 == n % 5 + 3 * (n < 40))\n"
                                     "n = n * 5 / 3;\nif (n * n % 11 == 4 && n > 90)\nreturn n * n "
                                     "- 77;\nreturn n + 2 - n / 150 * 9;\n}\n");
    const char *report = cgrade("grade", tiny_assignment(""), source, "--fixes").out;
    assert_lacks(report, "small change");
    assert_contains(report, "Line 10 ran only in cases that failed.");
}

static const char *class_of_three(void) {
    const char *folder = scratch_folder();
    const char *flawed = "int second(int %s) {\n    return %s - 2;\n}\n" TINY_FIRST TINY_THIRD;
    write_file(folder, "a/tiny.c", format(flawed, "n", "n"));
    write_file(folder, "b/tiny.c", format(flawed, "k", "k"));
    write_file(folder, "c/tiny.c", TINY_FIRST TINY_SECOND TINY_THIRD);
    return folder;
}

TEST(a_class_is_searched_after_its_marks_and_only_once) {
    const char *assignment = tiny_assignment("");
    const char *class = class_of_three();
    const char *out = scratch_folder();
    assert_lacks(cgrade("class", assignment, class, "--out", out, "--no-fixes").out, "Searched");
    const char *marks = read_text(format("%s/grades.csv", out));
    assert_lacks(read_text(format("%s/students/a.html", out)), "small change");

    const char *said = cgrade("class", assignment, class, "--out", out).out;
    assert_contains(said, "0 run now");
    assert_contains(
        strstr(said, "grades.csv"),
        "Searched 2 submissions for a small change that would pass, and found one for 2.");
    assert_string_equal(read_text(format("%s/grades.csv", out)), marks);
    const char *page = read_text(format("%s/students/a.html", out));
    assert_contains(page, "A small change on line 2 would pass the cases shown.");
    assert_contains(page, "id=\"line-0-2\" class=\"found");
    assert_lacks(page, "n + 2");
    assert_contains(read_text(format("%s/staff/a.html", out)), "n + 2");
    const char *dashboard = read_text(format("%s/index.html", out));
    assert_contains(dashboard, "One small change from more marks");
    assert_contains(dashboard, "<b>Passes if</b> “-” becomes “+”.");
    assert_contains(dashboard, "return k + 2;");
    assert_lacks(cgrade("class", assignment, class, "--out", out).out, "Searched");
}

TEST(shards_bring_their_fixes_along) {
    const char *assignment = tiny_assignment("");
    const char *class = class_of_three();
    const char *out = scratch_folder();
    cgrade("class", assignment, class, "--out", format("%s/1", out), "--shard", "1/2");
    cgrade("class", assignment, class, "--out", format("%s/2", out), "--shard", "2/2");
    assert_int_equal(
        cgrade("report", format("%s/1", out), format("%s/2", out), "--out", format("%s/all", out))
            .status,
        0);
    assert_contains(read_text(format("%s/all/students/a.html", out)), "A small change on line 2");
    assert_contains(read_text(format("%s/all/students/b.html", out)), "A small change on line 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_edit_is_found_and_no_mark_changes),
        cmocka_unit_test(two_edits_are_combined),
        cmocka_unit_test(an_answer_is_never_spelt_out),
        cmocka_unit_test(the_spec_says_how_much_a_student_sees),
        cmocka_unit_test(what_a_student_sees_owes_nothing_to_a_hidden_case),
        cmocka_unit_test(a_fix_that_costs_another_step_is_none),
        cmocka_unit_test(without_a_fix_the_lines_of_failing_cases_are_named),
        cmocka_unit_test(a_class_is_searched_after_its_marks_and_only_once),
        cmocka_unit_test(shards_bring_their_fixes_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
