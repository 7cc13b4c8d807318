/* One small program for each rule of grader/cause/, with a case that it fails. */
#include "support/test.h"

typedef struct {
    const char *input, *expected; /* as in a YAML string */
    const char *body;             /* of main, from line 5 */
    const char *cause;            /* its id, or NULL */
    const char *starts;           /* the summary */
} CauseRow;

#define READ_N "int n; scanf(\"%d\", &n);\n"

static const CauseRow ROWS[] = {
    {"1 2", "3", "int a = 0, b;\nscanf(\"%d %d\", a, &b); printf(\"%d\", a + b);",
     "missing_ampersand", "The scanf on line 6 is missing an &"},
    {"1.5", "1.5", "double d;\nscanf(\"%f\", &d); printf(\"%.1f\", d);", "scanf_type",
     "The scanf on line 6 needs %lf"},
    {"2", "2.0", READ_N "printf(\"%.1f\", n);", "printf_type",
     "A conversion of the printf on line 6"},
    {"2", "2", READ_N "printf(\"%d\", &n);", "printf_type",
     "The printf on line 6 is given an address"},
    {"0", "no", READ_N "int found;\nif (n) found = 1;\nputs(found == 1 ? \"yes\" : \"no\");",
     "unset_memory", "found, declared on line 6, is used before it is given a value"},
    {"0", "7", READ_N "int m;\nif (n) m = 7;\nprintf(\"%d\", m);", "unset_memory",
     "m, declared on line 6, is used before it is given a value, so what happens depends on luck. "
     "Line 7 gives it one, but had not run by then. Here the number -"},
    {"", "1 2", "printf(\"12\");", "spacing", "Only the spacing differs: a space is missing."},
    {"", "Yes", "puts(\"YES\");", "letter_case", "Only the letter case differs"},
    {"", "Done.", "puts(\"Done\");", "punctuation", "Only the punctuation differs."},
    {"", "Done.", "puts(\"done\");", "text_details", "Only the letter case and the punctuation"},
    {"3", "9", "printf(\"Enter n: \");\n" READ_N "printf(\"%d\", n * n);", "prompt",
     "Only the prompt differs: line 5 prints \"Enter n:\""},
    {"3", "Enter n: 9", READ_N "printf(\"%d\", n * n);", "prompt",
     "Only the prompt differs: it must be \"Enter n:\""},
    {"", "0.50", "printf(\"%f\", 0.5);", "decimals",
     "Only the number of decimals differs: 6 where"},
    {"1 2", "3", "int a = 0, b = 0;\nscanf(\"%d,%d\", &a, &b); printf(\"%d\", a + b);",
     "input_refused", "The scanf on line 6 matched 1 of its 2 items, and stopped at \" 2\""},
    {"1 2", "3", "int n = 1;\nwhile (n != -1)\nscanf(\"%d\", &n);", "read_past_input",
     "Line 7 kept reading after the end of the input."},
    {"1", "1", "int a = 0, b = 5;\nscanf(\"%d %d\", &a, &b); printf(\"%d\", a + b);", "input_ended",
     "The scanf on line 6 matched 1 of its 2 items: it went on reading after the end"},
    {"1\\nx", "x", READ_N "char c;\nscanf(\"%c\", &c); printf(\"%c\", c == 'x' ? c : '?');",
     "took_blank", "The %c on line 7 read the blank"},
    {"0", "end", READ_N "if (n > 0);\nputs(\"big\"); puts(\"end\");", "empty_body",
     "The semicolon after the if on line 6"},
    {"0", "no", READ_N "if (n = 1) puts(\"yes\");\nelse puts(\"no\");", "assignment_in_condition",
     "The condition on line 6 has one ="},
    {"0", "no", READ_N "if (n == 1 || 2) puts(\"yes\");\nelse puts(\"no\");", "constant_condition",
     "A part of the condition on line 6"},
    {"", "ab", "char word[2];\nword[0] = 'a'; word[1] = 'b';\nprintf(\"%s\", word);",
     "missing_terminator", "The final '\\0' of word is missing"},
    {"", "ab", "char word[9]; word[8] = 0;\nword[0] = 'a'; word[1] = 'b';\nprintf(\"%s\", word);",
     "missing_terminator", "The final '\\0' of word is missing"},
    {"abc", "abc", "char word[3];\nscanf(\"%s\", word); puts(word);", "no_room_for_string",
     "word is too small for the string that line 6"},
    {"3", "0", READ_N "int a[n];\nfor (int i = 0; i <= n; i++)\na[i] = 0;", "loop_past_end",
     "The loop on line 7 tests with <="},
    {"3", "9", READ_N "printf(\"n=%d\\n\", n);\nprintf(\"%d\", n * n);", "stray_print",
     "The output is right but for what line 6 prints: \"n=3\"."},
    {"", "end", "for (int i = 0; i < 3; i++)\nprintf(\"%d\", i);\nputs(\"end\");", "stray_print",
     "The output is right but for what line 6 prints, starting with \"0\"."},
    {"4", "2.0", READ_N "printf(\"%.1f\", 1 / 2 * (double)n);", "whole_division",
     "On line 6, 1/2 is 0"},
    {"3", "9", READ_N "printf(\"%d\", n ^ 2);", "caret_as_power", "The ^ on line 6 is not a power"},
    {"9", "out", READ_N "if (0 < n < 5) puts(\"in\");\nelse puts(\"out\");", NULL,
     "On line 6, a < b < c compares"},
    {"3", "0", READ_N "while (n > 0)\nn += 0;", NULL, "The loop on line 6 did not end."},
    {"0", "zero", READ_N "if (n >= 0) puts(\"plus\");\nelse puts(\"zero\");", NULL,
     "Line 7, which prints \"zero\", did not run, because the condition on line 6 was true."},
    {"", "It is prime", "puts(\"It is prim\");", "wording",
     "The wording differs: line 5 prints \"prim\""},
    {"", "Invalid", "printf(\"%d\", 4);", NULL, "No line of your code prints \"Invalid\""},
    {"0", "1.0", READ_N "printf(\"%.1f\", 1.0 / n);", "not_a_number", "Line 6 printed nan or inf"},
    {"3", "1.5", READ_N "printf(\"%.1f\", (double)(n / 2));", "lost_fraction",
     "Line 6 printed \"1.0\""},
    {"", "b", "putchar(2);", NULL, "Line 5 printed a character with the code 2"},
    {"", "1\\n2", "puts(\"2\\n1\");", "order",
     "The right lines are printed, but in the wrong order."},
    {"2", "0\\n1", READ_N "for (int i = 0; i <= n; i++) printf(\"%d\\n\", i);", "extra_output",
     "The output is right but for one line too many at the end: \"2\""},
    {"2", "0\\n1\\n2", READ_N "for (int i = 0; i < n; i++) printf(\"%d\\n\", i);", "missing_output",
     "The output is right but for one line too few at the end: \"2\" is missing. Check where the "
     "loop on line 6 ends."},
    {"3", "3", READ_N "int c = 0;\nfor (int i = 0; i <= n; i++)\nc++;\nprintf(\"%d\", c);", NULL,
     "Line 9 printed 4 where 3 was expected, which is one too many. c was last changed on line 8, "
     "which the for on line 7 ran 4 times."},
    {"1", "no",
     READ_N
     "int is_prime(int);\nif (is_prime(n)) puts(\"yes\");\nelse puts(\"no\");\n}\n"
     "int is_prime(int k) {\nfor (int i = 2; i < k; i++)\nif (k % i == 0) return 0;\nreturn 1;",
     NULL,
     "Line 8, which prints \"no\", did not run, because the condition on line 7 was true. It used "
     "the "
     "result of is_prime(k = 1), which returned on line 13 without one round of the loop on line "
     "11."},
    {"ab", "b", "char s[9];\nfor (int i = 0; i < 3; i++) scanf(\"%s\", s);\nprintf(\"%c\", *s);",
     NULL, "Line 7 printed the first wrong character. The scanf on line 6 read on past the end"},
    {"7", "77", READ_N "printf(\"nn\");", "wording",
     "Line 6 prints the text \"nn\" where a value belongs."},
    {"3", "1", READ_N "int c = 0;\nif (n > 3)\nc++;\nprintf(\"%d\", c);", NULL,
     "Line 9 printed 0 where 1 was expected, which is one too few. Line 8, which changes c, did "
     "not run, "
     "because the condition on line 7 was false."},
    {"", "b", "puts(\"a\");\nputs(\"b\");\nputs(\"c\");", "stray_print",
     "The output is right but for what lines 5 and 7 print."},
    {"1 2 3", "6", "int a, b;\nscanf(\"%d %d\", &a, &b); printf(\"%d\", a + b);", NULL,
     "Line 6 printed 3 where 6 was expected. Some of the input was left unread: \"3\"."},
    {"", "abc", "printf(\"%s\", \"xyz\");", NULL, "Line 5 printed the first wrong character."},
    {"", "Valid", "puts(strlen(\"\") ? \"Valid\" : \"Not Valid\");", NULL,
     "Line 5 printed the first"},
};

static int make_assignment(void **state) {
    const char *folder = scratch_folder();
    write_file(folder, "template/lab.c", "int main(void) { return 0; }\n");
    write_file(folder, "reference/lab.c", "int main(void) { return 0; }\n");
    const char *spec = "format: 1\nname: lab\ntemplate: template\nreference: reference\n"
                       "submit: lab.c\nlimits: {cpu: 0.2}\nsteps:\n";
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        spec = format("%s- {id: s%zu, points: 1, groups: [{name: g, program: true, "
                      "cases: [{stdin: \"%s\", stdout: \"%s\"}]}]}\n",
                      spec, i, ROWS[i].input, ROWS[i].expected);
    }
    write_file(folder, "spec.yaml", spec);
    *state = (void *)folder;
    return 0;
}

static json_t *failure_of(const char *assignment, size_t row) {
    const char *source = write_file(
        scratch_folder(), "lab.c",
        format("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main(void) {\n"
               "%s\nreturn 0;\n}\n",
               ROWS[row].body));
    const char *step = format("s%zu", row);
    Run run = cgrade("grade", assignment, source, "--step", step, "--format", "json");
    json_t *groups = json_object_get(json_step(json_of_run(run), step), "groups");
    return json_object_get(json_array_get(groups, 0), "failure");
}

TEST(each_cause_leads_its_summary) {
    size_t wrong = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        json_t *failure = failure_of(*state, i);
        const char *summary = json_string_value(json_object_get(failure, "summary"));
        const char *cause = json_string_value(json_object_get(failure, "cause"));
        if (summary == NULL || !g_str_has_prefix(summary, ROWS[i].starts) ||
            g_strcmp0(cause, ROWS[i].cause) != 0) {
            print_error("%s\ngave %s: %s\n", ROWS[i].body, cause, summary);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

TEST(the_manual_lists_each_cause) {
    const char *manual = read_text("docs/explanations.md");
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        assert_contains(manual, ROWS[i].cause != NULL ? format("`%s`", ROWS[i].cause) : "");
    }
}

TEST(a_case_with_no_input_says_so) {
    size_t row = 0;
    while (*ROWS[row].input != '\0') {
        row++;
    }
    json_t *input = json_array_get(json_object_get(failure_of(*state, row), "inputs"), 0);
    assert_string_equal(json_string_value(json_object_get(input, "text")), "(none)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cause_leads_its_summary),
        cmocka_unit_test(the_manual_lists_each_cause),
        cmocka_unit_test(a_case_with_no_input_says_so),
    };
    return cmocka_run_group_tests(tests, make_assignment, NULL);
}
