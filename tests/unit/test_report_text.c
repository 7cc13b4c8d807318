#include "render/text_failure.h"
#include "report/report.h"
#include "support/example.h"
#include "support/golden.h"
#include "support/test.h"

static const char *report_with(const Result *result, ReportOptions options) {
    g_autoptr(GString) out = g_string_new("");
    write_text(out, result, &options);
    return format("%s", out->str);
}

static const char *report(const Result *result) {
    return report_with(result, (ReportOptions){0});
}

static size_t occurrences(const char *text, const char *part) {
    g_auto(GStrv) pieces = g_strsplit(text, part, -1);
    return g_strv_length(pieces) - 1;
}

TEST(the_whole_report) {
    g_autoptr(Result) result = example_result();
    assert_golden("tests/reports/example.txt", report(result));
}

TEST(colour_adds_nothing_but_colour) {
    g_autoptr(Result) result = example_result();
    const char *coloured = report_with(result, (ReportOptions){.colour = true});
    assert_contains(coloured, "\033[1;31mFAIL\033[0m");
    g_autoptr(GRegex) codes = g_regex_new("\033\\[[0-9;]*m", 0, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(codes, coloured, -1, 0, "", 0, NULL);
    assert_string_equal(bare, report(result));
}

TEST(a_narrow_screen_wraps_prose_and_stacks_pictures) {
    g_autoptr(Result) result = example_result();
    Failure *failure = result->steps[1].groups[0].failure;
    failure->expected.text = "1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3\n4";
    failure->summary = "Aword_that_is_wider_than_the_whole_screen stays whole.";
    const char *text = report_with(result, (ReportOptions){.width = 40});
    assert_contains(text, "          Hint: Keep a copy of a row\n"
                          "                before you write over\n"
                          "                it.\n");
    assert_contains(text, "          Aword_that_is_wider_than_the_whole_screen\n"
                          "          stays whole.\n"
                          "          expected:\n"
                          "            1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3\n"
                          "            4\n"
                          "          actual:\n");
}

TEST(columns_line_up_past_tabs_and_wide_characters) {
    g_autoptr(Arena) arena = arena_new();
    Failure failure = {.expected = {"a", "日本\tx\ne\u0301"}, .actual = {"b", "1\n2\n3\n"}};
    assert_string_equal(plain_failure(arena, &failure), "a:             b:\n"
                                                        "  日本    x      1\n"
                                                        "  e\u0301              2\n"
                                                        "                 3");
    failure = (Failure){.expected = {"expected", "7"}, .actual = {"printed", ""}};
    assert_string_equal(plain_failure(arena, &failure), "expected: 7\nprinted:  (nothing)");
}

TEST(a_build_error_is_shown_once) {
    g_autoptr(Result) result = example_result();
    Failure broken = {.verdict = VERDICT_BUILD_ERROR,
                      .summary = "flip does not build.",
                      .diagnostics = &result->diagnostics[1],
                      .diagnostic_count = 1};
    Failure caller = broken;
    caller.summary = "last needs flip, which does not build.";
    result->steps[1].groups[0].failure = result->steps[2].groups[0].failure = &broken;
    result->steps[2].groups[1].failure = &caller;
    const char *text = report(result);
    assert_int_equal(occurrences(text, "No such file"), 1);
    assert_int_equal(occurrences(text, "flip does not build."), 1);
    assert_contains(text, "examples: does not build, as in \"Flip a grid\"\n");
    assert_contains(text, "See the error above: lab.c:1\n");
}

TEST(only_the_same_cause_is_folded) {
    g_autoptr(Result) result = example_result();
    Failure again = *result->steps[1].groups[0].failure;
    again.hint = "Another hint.";
    result->steps[1].groups[1].failure = &again;
    assert_contains(report(result), "wrong result, as in \"examples\"\n          Hint: Another");
    again.inputs = &(Exhibit){"grid", "5 6\n7 8"};
    assert_int_equal(occurrences(report(result), "flip(grid, 2)"), 2);
    result->steps[2].groups[1].failure->trace[0].line = 5;
    assert_contains(report(result), "ends({0}, 1)");
}

TEST(repeats_share_a_line_and_a_hint_is_given_once) {
    g_autoptr(Result) result = example_result();
    Failure missing = {.verdict = VERDICT_MISSING_FUNCTION, .summary = "sum is missing."};
    result->steps[0].groups[0].failure = &missing;
    result->steps[2].groups[0].failure = result->steps[2].groups[1].failure = &missing;
    Failure other = *result->steps[1].groups[0].failure;
    other.call = "flip(grid, 1)";
    result->steps[1].groups[1].failure = &other;
    const char *text = report(result);
    assert_contains(text, "0 of 2\n      - examples and every <input>: missing function, as in "
                          "\"Add up a list\"\n\n");
    assert_int_equal(occurrences(text, "Hint:"), 1);
    assert_contains(text, "3 steps lose points. Start with the first: Add up a list (step sum).");
}

TEST(a_picture_in_a_reason_is_not_wrapped) {
    g_autoptr(Result) result = example_result();
    result->steps[1].groups[0].failure->summary =
        "Show this:\n1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9\n";
    assert_contains(report_with(result, (ReportOptions){.width = 30}),
                    "Show this:\n            1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9\n");
}

TEST(redacted_groups_say_only_what_they_may) {
    g_autoptr(Result) result = example_result();
    result->steps[2].groups[0].feedback = FEEDBACK_VERDICT;
    result->steps[2].groups[1].feedback = FEEDBACK_HIDDEN;
    result_redact(result);
    assert_contains(report(result), "      - examples: memory error (the case is not shown)\n"
                                    "      - hidden cases: failed\n\n");
    assert_string_equal(plain_failure(result->arena, result->steps[2].groups[0].failure), "");
}

TEST(a_long_list_of_warnings_is_cut_after_the_errors) {
    g_autoptr(Result) result = result_new();
    for (size_t line = 1; line <= 8; line++) {
        *ARENA_PUSH(result->arena, result->diagnostics, result->diagnostic_count) =
            (Diagnostic){line == 8, "odd", NULL, {.file = "lab.c", .line = line}};
    }
    const char *text = report(result);
    assert_contains(text, "From the compiler:\n  lab.c:8: error: odd\n");
    assert_int_equal(occurrences(text, "warning"), 4);
    assert_contains(text, "And 3 more.");
    assert_string_equal(plain_diagnostic(result->arena, &(Diagnostic){.message = "odd"}),
                        "warning: odd");
}

TEST(without_a_mark_it_ends_with_the_cause) {
    g_autoptr(Result) result = result_new();
    result_set_status(result, RESULT_UNGRADED, "There is no compiler.");
    assert_string_equal(report(result),
                        "There is no compiler.\n\nNo mark: this could not be graded\n");
    result_set_status(result, RESULT_MISSING, "The folder is empty.");
    assert_string_equal(report(result),
                        "The folder is empty.\n\nNo mark: the submission is missing\n");
}

TEST(the_compiler_is_named_only_if_a_step_failed) {
    g_autoptr(Result) result = example_result();
    result->compiler = "gcc 1.2.3";
    result->flags = LIST("-Wall", "-std=gnu17", "-O2", "-std=c17", "-fsanitize=address");
    result->flag_count = 5;
    assert_contains(report(result),
                    "\nCompiler: gcc 1.2.3 -std=c17 -O2 -fsanitize=address\nMark: ");
    result->step_count = 1;
    assert_lacks(report(result), "gcc");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_report),
        cmocka_unit_test(colour_adds_nothing_but_colour),
        cmocka_unit_test(a_narrow_screen_wraps_prose_and_stacks_pictures),
        cmocka_unit_test(columns_line_up_past_tabs_and_wide_characters),
        cmocka_unit_test(a_build_error_is_shown_once),
        cmocka_unit_test(only_the_same_cause_is_folded),
        cmocka_unit_test(repeats_share_a_line_and_a_hint_is_given_once),
        cmocka_unit_test(a_picture_in_a_reason_is_not_wrapped),
        cmocka_unit_test(redacted_groups_say_only_what_they_may),
        cmocka_unit_test(a_long_list_of_warnings_is_cut_after_the_errors),
        cmocka_unit_test(without_a_mark_it_ends_with_the_cause),
        cmocka_unit_test(the_compiler_is_named_only_if_a_step_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
