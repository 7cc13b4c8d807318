#include "dashboard/dashboard.h"
#include "report/report.h"
#include "support/example.h"
#include "support/test.h"

/* NOLINTNEXTLINE(bugprone-reserved-identifier): AddressSanitizer's, and gcc has no header for it */
size_t __sanitizer_get_current_allocated_bytes(void);

static const char HOSTILE[] = "</script></pre>\"'><img src=x onerror=alert(1)>";

static const char *page_of(const Result *result) {
    g_autoptr(GString) out = g_string_new("");
    write_html(out, result, &(ReportOptions){0});
    return format("%s", out->str);
}

static const char *page_of_class(const Dashboard *dashboard) {
    g_autoptr(GString) out = g_string_new("");
    dashboard_write(dashboard, out);
    return format("%s", out->str);
}

static void add(Dashboard *dashboard, Result *result, int count) {
    for (int i = 0; i < count; i++) {
        dashboard_add(dashboard, result, &(DashboardRow){.page = "students/s01.html"});
    }
}

/* The headings of the common mistakes, as "3 Flip a grid;2 The last element;". */
static const char *mistakes_of(const Dashboard *dashboard) {
    g_autoptr(GRegex) heading = g_regex_new("count\">(\\d+) students</span> (.*)</h3>", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *found = "";
    g_regex_match(heading, page_of_class(dashboard), 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *item = g_match_info_expand_references(match, "\\1 \\2;", NULL);
        found = format("%s%s", found, item);
    }
    return found;
}

/* Gives a failure a function at line 2, one variable and call, and a range of lines that ran. */
static void inspect(Result *result, Failure *failure, const char *value, size_t first,
                    size_t last) {
    Arena *arena = result->arena;
    failure->function = (Location){.file = "lab.c", .line = 2, .function = "last"};
    *ARENA_PUSH(arena, failure->variables, failure->variable_count) = (Exhibit){"n", value};
    *ARENA_PUSH(arena, failure->calls, failure->call_count) = (Exhibit){"last", value};
    *ARENA_PUSH(arena, failure->lines_run, failure->lines_run_count) =
        (LineRange){"lab.c", first, last};
}

static void make_hostile(Result *result) {
    StepResult *step = &result->steps[1];
    Failure *failure = step->groups[0].failure;
    Location *where = result->steps[2].groups[0].failure->trace;
    result->title = result->student = result->notes[0].text = result->penalties[0].reason =
        result->sources[0].origin = step->id = step->title = step->groups[0].name =
            step->groups[1].advice = result->steps[3].borrowed[0] = HOSTILE;
    failure->title = failure->call = failure->summary = failure->hint = failure->difference =
        failure->inputs[0].label = failure->inputs[0].text = failure->expected.text =
            failure->actual.text = failure->outputs[0].text = HOSTILE;
    where->function = where->text = result->diagnostics[0].message = result->diagnostics[0].advice =
        result->diagnostics[1].where.file = HOSTILE;
    inspect(result, failure, HOSTILE, 3, 4);
    inspect(result, result->steps[2].groups[0].failure, HOSTILE, 3, 4);
    failure->cause = failure->cause_title = failure->function.function = result->compiler = HOSTILE;
    *ARENA_PUSH(result->arena, result->flags, result->flag_count) = HOSTILE;
}

TEST(a_page_tells_all_that_the_text_report_does) {
    g_autoptr(Result) result = example_result();
    const char *page = page_of(result);
    const char *const *parts =
        LIST("<title>s01: Lists &amp; &lt;grids&gt;</title>", "Mark: 4.83 of 6, with 2 bonus",
             "1.33 of 2", "2 of 2 bonus", "wrong result on case 2 of 3", "flip(grid, 2)",
             "<pre>\n1 2\n3 4</pre>", "3 4\n<mark>1</mark> <mark>2</mark>", "Keep a copy",
             "&lt;b&gt;debug", "The same cause as in <a href=\"#step-last\">examples</a>",
             "flip and last in place", "It leaked 4 bytes.", "One day late.", "1,200 more cases",
             "Handed in as Lab1.c.", "#include &lt;stido.h&gt;", "default-src 'none'");
    for (; *parts != NULL; parts++) {
        assert_contains(page, *parts);
    }
    assert_lacks(page, "ends({0}, 1)");
    assert_lacks(page, "<script");
}

TEST(findings_stand_under_their_lines) {
    g_autoptr(Result) result = example_result();
    result->diagnostics[1].where.line = 99;
    const char *page = page_of(result);
    assert_contains(page, "At <a href=\"#line-0-4\">lab.c:4, in last</a>");
    assert_contains(page, "<code id=\"line-0-4\" class=\"found\">    return list[n];</code>\n"
                          "<div class=\"diagnostic none\">\n<p><a href=\"#step-last\">");
    assert_contains(page, "<code id=\"line-0-5\">}</code>\n");
    assert_contains(strstr(page, "id=\"line-0-6\""), "No such file");
    assert_contains(page, "3 findings");
}

TEST(a_page_without_a_mark_gives_the_cause) {
    g_autoptr(Result) result = result_new();
    result_set_status(result, RESULT_UNGRADED, "There is no <compiler>.");
    assert_contains(page_of(result), "No mark");
    assert_contains(page_of(result), "There is no &lt;compiler&gt;.");
}

TEST(markup_stays_text) {
    g_autoptr(Result) result = example_result();
    make_hostile(result);
    g_autoptr(Dashboard) dashboard = dashboard_new();
    dashboard_add(dashboard, result, &(DashboardRow){HOSTILE, HOSTILE, HOSTILE, 1, false});
    dashboard_add(dashboard, result,
                  &(DashboardRow){"\xff\x1b", "javascript:x #?.html", NULL, 0, false});
    g_autoptr(GString) staff = g_string_new("");
    write_html(
        staff, result,
        &(ReportOptions){.student_name = HOSTILE, .staff = &(StaffView){HOSTILE, HOSTILE, false}});
    const char *const *pages = LIST(page_of(result), page_of_class(dashboard), staff->str);
    for (size_t i = 0; pages[i] != NULL; i++) {
        assert_contains(pages[i], "&lt;/script&gt;&lt;/pre&gt;&quot;&apos;&gt;&lt;img");
        assert_lacks(pages[i], "<img");
        assert_lacks(pages[i], "\"'>");
        assert_true(g_utf8_validate(pages[i], -1, NULL));
    }
    assert_contains(pages[1], "href=\"javascript%3Ax%20%23%3F.html\"");
}

TEST(figures_count_only_graded_students) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    assert_contains(page_of_class(dashboard), "<b>0</b> of 0");
    g_autoptr(Result) result = example_result();
    const Points marks[] = {0, 199, 200, 800};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        result->score = marks[i];
        result->steps[0].score = i == 0 ? 0 : result->steps[0].max_score;
        result->step_count = i == 3 ? 1 : 4;
        add(dashboard, result, 1);
    }
    result_set_status(result, RESULT_MISSING, "Nothing came.");
    dashboard_add(dashboard, result,
                  &(DashboardRow){"Name", "page", .attention = "An empty folder."});
    const char *page = page_of_class(dashboard);
    const char *const *parts =
        LIST("Graded</dt><dd><b>4</b> of 5", "Median</dt><dd><b>2</b> of 6",
             "Mean</dt><dd><b>3</b> of 6", "<b>1</b> (25%)", "From 1 to under 2: 1<",
             "From 2 to under 3: 1<", "From 3 to under 4: 0<", "From 8 to under 9: 1<",
             "<td>75%</td>", "data-tags=\"look unmarked \"", "<td class=total>missing<td><td>");
    for (; *parts != NULL; parts++) {
        assert_contains(page, *parts);
    }
}

TEST(a_mark_above_the_maximum_is_explained) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    assert_lacks(page_of_class(dashboard), "Bonus steps");
    g_autoptr(Result) result = example_result();
    add(dashboard, result, 2);
    assert_contains(page_of_class(dashboard), "Bonus steps can add 2, so a mark can be above 6.");
}

/* The end of the only row, from its adjustment. The example's steps add up to 5.33. */
static const char *row_of(const Result *result, size_t policy_notes) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    dashboard_add(dashboard, result, &(DashboardRow){.page = "p", .policy_notes = policy_notes});
    return g_strrstr(page_of_class(dashboard), "<td>");
}

TEST(an_adjustment_stands_beside_its_reasons) {
    g_autoptr(Result) result = example_result();
    assert_contains(row_of(result, 0),
                    "<td>-0.5<td class=text><p class=\"prose\">One day late.</p>");
    result_add_note(result, "The instructor added 2: Neat.", false);
    result->score += 200;
    assert_contains(row_of(result, 1), "<td>+1.5<td class=text><p class=\"prose\">-0.5: One day "
                                       "late.\nThe instructor added 2: Neat.</p>");
    result->penalties[0].points = 900;
    result->score = 0;
    assert_contains(row_of(result, 0), "<td>-5.33<td");
    assert_contains(row_of(result, 0), "Penalties stop at a mark of 0.");
}

TEST(a_fix_promises_nothing_to_a_mark_that_was_set_by_hand) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    result->steps[1].fix = &(LineEdit){"lab.c", 4, "i <= n", "i < n"};
    result->steps[1].fix_count = 1;
    dashboard_add(dashboard, result, &(DashboardRow){.page = "p", .is_set_by_hand = true});
    assert_lacks(page_of_class(dashboard), "id=\"fixes\"");
    add(dashboard, result, 1);
    assert_contains(page_of_class(dashboard), "id=\"fixes\"");
}

TEST(mistakes_without_a_card_are_counted_and_listed) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    result->steps[2].groups[0].failure = result->steps[2].groups[1].failure = NULL;
    for (size_t kinds = 1; kinds <= 115; kinds++) {
        result->steps[1].groups[0].failure->case_number = kinds;
        add(dashboard, result, 2);
        if (kinds == 12) {
            assert_lacks(page_of_class(dashboard), "<details");
        } else if (kinds == 13) {
            assert_contains(page_of_class(dashboard), "Students share 1 more.");
            assert_contains(strstr(page_of_class(dashboard), "<details"), "on case 13 of");
        }
    }
    assert_contains(page_of_class(dashboard), "Students share 103 more.");
    assert_contains(page_of_class(dashboard), "And 3 more,");
}

TEST(the_largest_mistake_comes_first) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    Failure *flip = result->steps[1].groups[0].failure;
    add(dashboard, result, 1);
    assert_string_equal(mistakes_of(dashboard), "");
    add(dashboard, result, 1);
    assert_string_equal(mistakes_of(dashboard), "2 Flip a grid;");
    assert_contains(
        page_of_class(dashboard),
        "the same students:<br>\n<b>The last element:</b> memory error on case 1 of 3 in");
    flip->case_number = 3;
    add(dashboard, result, 3);
    flip->verdict = VERDICT_CRASH;
    add(dashboard, result, 1);
    assert_string_equal(mistakes_of(dashboard), "6 The last element;3 Flip a grid;2 Flip a grid;");
    assert_contains(page_of_class(dashboard), "href=\"students/s01.html#step-flip\"");
}

TEST(one_mistake_counts_once) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    result->steps[2].groups[0].failure = result->steps[2].groups[1].failure = NULL;
    Failure again = {.call = "flip(grid, 3)", .summary = "Wrong again."};
    Failure other = {.call = "flip_back(grid, 3)", .summary = "Wrong again."};
    add(dashboard, result, 1);
    result->steps[1].groups[1].failure = result->steps[3].groups[0].failure = &again;
    result->steps[3].groups[1].failure = &other;
    add(dashboard, result, 2);
    assert_string_equal(mistakes_of(dashboard), "3 Flip a grid;");
    result->steps[1].groups[1].failure = &other;
    add(dashboard, result, 2);
    assert_string_equal(mistakes_of(dashboard), "5 Flip a grid;2 Flip a grid;");
}

TEST(a_large_class_takes_little_memory_and_a_late_mistake_still_shows) {
    enum { STUDENTS = 10000, LATE = 50 };
    g_autoptr(Result) result = example_result();
    Failure *flip = result->steps[1].groups[0].failure;
    size_t before = __sanitizer_get_current_allocated_bytes();
    g_autoptr(Dashboard) dashboard = dashboard_new();
    for (size_t i = 0; i < STUDENTS - LATE; i++) {
        flip->case_number = i % 1000 + 1;
        add(dashboard, result, 1);
    }
    flip->case_number = 5000;
    flip->hint = "The late one.";
    add(dashboard, result, LATE);
    assert_in_range((__sanitizer_get_current_allocated_bytes() - before) / STUDENTS, 1, 400);
    assert_contains(page_of_class(dashboard), "The late one.");
    assert_contains(page_of_class(dashboard), "All 10,000 in the table");
}

TEST(values_stand_under_the_faulty_line_in_both_places) {
    g_autoptr(Result) result = example_result();
    inspect(result, result->steps[2].groups[0].failure, "1", 3, 4);
    const char *values =
        "<pre class=\"values\">n = 1</pre>\n<pre class=\"values\">In last(1)</pre>";
    const char *page = page_of(result);
    assert_contains(page, format("<pre>return list[n];</pre>\n%s", values));
    assert_contains(strstr(page, "id=\"line-0-4\""), values);
}

TEST(each_failure_links_to_its_function_and_its_own_lines) {
    g_autoptr(Result) result = example_result();
    result->steps[1].groups[0].failure->function = (Location){.file = "lab.c", .line = 6};
    inspect(result, result->steps[2].groups[0].failure, "1", 3, 4);
    inspect(result, result->steps[2].groups[1].failure, "0", 4, SIZE_MAX);
    const char *page = page_of(result);
    const char *const *parts =
        LIST("See <a href=\"#line-0-6\">lab.c:6</a>.", "<a href=\"#run-0\">lab.c:2, in last</a>",
             "<a href=\"#run-1\">", "<div id=\"run-1\"></div>\n<code id=\"line-0-2\">",
             "line-0-3\" class=\"found r0\"", "line-0-4\" class=\"found r0 r1\"",
             "line-0-6\" class=\"r1\"");
    for (; *parts != NULL; parts++) {
        assert_contains(page, *parts);
    }
}

TEST(only_so_many_failures_have_their_lines_marked) {
    g_autoptr(Result) result = example_result();
    StepResult *step = &result->steps[2];
    inspect(result, step->groups[0].failure, "1", 3, 4);
    GroupResult again = step->groups[0];
    for (size_t i = 0; i < 100; i++) {
        *ARENA_PUSH(result->arena, step->groups, step->group_count) = again;
    }
    const char *page = page_of(result);
    assert_contains(page, " r18 r19\">");
    assert_lacks(page, "run-20");
    assert_contains(page, "See <a href=\"#line-0-2\">");
}

TEST(a_case_that_is_kept_from_the_student_leaves_no_trace) {
    g_autoptr(Result) result = example_result();
    for (size_t i = 0; i < 2; i++) {
        result->steps[2].groups[i].feedback = i == 0 ? FEEDBACK_VERDICT : FEEDBACK_HIDDEN;
        inspect(result, result->steps[2].groups[i].failure, "41017", 3, 4);
    }
    result_redact(result);
    for (const char *const *part = LIST("41017", "#run-", " r0\"", "\"r0", "See <a"); *part != NULL;
         part++) {
        assert_lacks(page_of(result), *part);
    }
}

/* A result whose only failure is the one that is returned. */
static Failure *only_failure(Result *result) {
    result->steps[2].groups[0].failure = result->steps[2].groups[1].failure = NULL;
    return result->steps[1].groups[0].failure;
}

TEST(two_wrong_parts_of_one_case_are_two_mistakes) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    Failure *failure = only_failure(result);
    add(dashboard, result, 2);
    failure->expected.text = "grid itself";
    failure->actual.text = "a pointer to other memory";
    failure->difference = NULL;
    add(dashboard, result, 6);
    assert_string_equal(mistakes_of(dashboard), "6 Flip a grid;2 Flip a grid;");
}

TEST(without_a_cause_only_the_same_answer_is_called_the_same) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    Failure *failure = only_failure(result);
    for (int i = 0; i < 20; i++) {
        failure->actual.text = format("%d", i < 15 ? i % 3 : i);
        failure->summary = format("Line %d printed it.", i);
        add(dashboard, result, 1);
    }
    assert_string_equal(mistakes_of(dashboard), "5 Flip a grid;5 Flip a grid;5 Flip a grid;");
    assert_contains(page_of_class(dashboard), "Same symptom:</b> wrong result on case 2 of 3 in "
                                              "&quot;examples&quot;, with the same wrong answer.");
    assert_lacks(page_of_class(dashboard), "Likely cause:");
}

TEST(a_check_groups_by_its_reason) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    Failure *failure = only_failure(result);
    failure->expected = (Exhibit){0};
    for (int i = 0; i < 5; i++) {
        failure->actual.text = format("%d", i);
        failure->summary = i < 3 ? "It is not sorted." : "An item is lost.";
        add(dashboard, result, 1);
    }
    assert_string_equal(mistakes_of(dashboard), "3 Flip a grid;2 Flip a grid;");
    assert_contains(page_of_class(dashboard), "with the same message.");
}

TEST(a_cause_groups_across_cases_and_counts_a_student_once) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    Failure *failure = only_failure(result);
    Failure other = {.call = "turn(1)", .summary = "No.", .cause = "a", .cause_title = "Cause a"};
    for (size_t i = 0; i < 7; i++) {
        failure->case_number = i % 3 + 1;
        failure->cause = i < 4 ? "a" : "b";
        failure->cause_title = format("Cause %s", failure->cause);
        result->steps[1].groups[1].failure = i < 4 ? &other : NULL;
        add(dashboard, result, 1);
    }
    assert_string_equal(mistakes_of(dashboard), "4 Flip a grid;3 Flip a grid;");
    assert_contains(page_of_class(dashboard), "Likely cause:</b> Cause a.</p>");
    assert_lacks(page_of_class(dashboard), "on case");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_tells_all_that_the_text_report_does),
        cmocka_unit_test(findings_stand_under_their_lines),
        cmocka_unit_test(a_page_without_a_mark_gives_the_cause),
        cmocka_unit_test(markup_stays_text),
        cmocka_unit_test(figures_count_only_graded_students),
        cmocka_unit_test(a_mark_above_the_maximum_is_explained),
        cmocka_unit_test(an_adjustment_stands_beside_its_reasons),
        cmocka_unit_test(a_fix_promises_nothing_to_a_mark_that_was_set_by_hand),
        cmocka_unit_test(mistakes_without_a_card_are_counted_and_listed),
        cmocka_unit_test(the_largest_mistake_comes_first),
        cmocka_unit_test(one_mistake_counts_once),
        cmocka_unit_test(a_large_class_takes_little_memory_and_a_late_mistake_still_shows),
        cmocka_unit_test(values_stand_under_the_faulty_line_in_both_places),
        cmocka_unit_test(each_failure_links_to_its_function_and_its_own_lines),
        cmocka_unit_test(only_so_many_failures_have_their_lines_marked),
        cmocka_unit_test(a_case_that_is_kept_from_the_student_leaves_no_trace),
        cmocka_unit_test(two_wrong_parts_of_one_case_are_two_mistakes),
        cmocka_unit_test(without_a_cause_only_the_same_answer_is_called_the_same),
        cmocka_unit_test(a_check_groups_by_its_reason),
        cmocka_unit_test(a_cause_groups_across_cases_and_counts_a_student_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
