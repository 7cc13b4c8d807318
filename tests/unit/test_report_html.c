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
    dashboard_add(dashboard, result, &(DashboardRow){HOSTILE, HOSTILE, HOSTILE});
    dashboard_add(dashboard, result, &(DashboardRow){"\xff\x1b", "javascript:x #?.html", NULL});
    const char *const *pages = LIST(page_of(result), page_of_class(dashboard));
    for (size_t i = 0; i < 2; i++) {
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
    dashboard_add(dashboard, result, &(DashboardRow){"Name", "page", "An empty folder."});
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

TEST(mistakes_are_grouped_by_case_and_verdict_largest_first) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    Failure *flip = result->steps[1].groups[0].failure;
    add(dashboard, result, 1);
    assert_string_equal(mistakes_of(dashboard), "");
    add(dashboard, result, 1);
    assert_string_equal(mistakes_of(dashboard), "2 Flip a grid;");
    assert_contains(page_of_class(dashboard), "also fail alike in The last element (examples)");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_page_tells_all_that_the_text_report_does),
        cmocka_unit_test(findings_stand_under_their_lines),
        cmocka_unit_test(a_page_without_a_mark_gives_the_cause),
        cmocka_unit_test(markup_stays_text),
        cmocka_unit_test(figures_count_only_graded_students),
        cmocka_unit_test(mistakes_are_grouped_by_case_and_verdict_largest_first),
        cmocka_unit_test(one_mistake_counts_once),
        cmocka_unit_test(a_large_class_takes_little_memory_and_a_late_mistake_still_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
