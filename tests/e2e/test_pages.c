/* The pages of a real class run, used by keyboard in Chromium and then in Firefox. */
#include "dashboard/dashboard.h"
#include "report/report.h"
#include "support/browser.h"
#include "support/example.h"
#include "support/test.h"

#define MARKUP "<img src=x onerror=alert(1)>"
#define ODD_STUDENT "caf\u00e9 #1 " MARKUP

static const char *out;

static void grade_a_class(void) {
    const char *in = scratch_folder();
    const char *wrong = read_text("tests/reports/submissions/wrong.c");
    write_file(in, "s9/lab.c", read_text("tests/reports/reference/lab.c"));
    write_file(in, "s10/lab.c", format("%s/* </code></script>" MARKUP " */\n", wrong));
    write_file(in, "s11/notes.txt", "No code yet.\n");
    write_file(in, ODD_STUDENT "/lab.c", wrong);
    const char *roster =
        write_file(scratch_folder(), "roster.csv",
                   "student,name\ns9,Nine\ns10,Ten <b>Tén\ns11,Eleven\n" ODD_STUDENT ",\n");
    const char *policy = write_file(scratch_folder(), "policy.yaml",
                                    "overrides: { s9: { adjust: -0.5, reason: Uses a global "
                                    "variable where a parameter was asked for. } }\n");
    out = format("%s/out", scratch_folder());
    Run run =
        cgrade("class", "tests/reports", in, "--out", out, "--roster", roster, "--policy", policy);
    assert_int_equal(run.status, 0);
}

static int start_chromium(void **state) {
    grade_a_class();
    *state = browser_start(&CHROMIUM);
    return 0;
}

static int start_firefox(void **state) {
    *state = browser_start(&FIREFOX);
    return 0;
}

static int close_the_browser(void **state) {
    if (*state != NULL) {
        browser_stop(*state);
    }
    return 0;
}

static Browser *open_page(void **state, const char *name) {
    browser_open(*state, format("%s/%s", out, name));
    return *state;
}

static const char *texts(Browser *browser, const char *selector) {
    return browser_eval(
        browser, format("[...document.querySelectorAll(`%s`)].map(e => e.textContent)", selector));
}

static const char *students(Browser *browser) {
    return texts(browser, "#table tbody th");
}

TEST(the_table_sorts_numbers_as_numbers_and_no_mark_last) {
    Browser *browser = open_page(state, "index.html");
    browser_press(browser, "#table th:nth-child(1) button");
    assert_string_equal(students(browser), ODD_STUDENT ",s9,s10,s11");
    browser_press(browser, "#table th:nth-child(3) button");
    assert_string_equal(texts(browser, "td.total"), "2,2,9.5,missing");
    browser_press(browser, "#table th:nth-child(3) button");
    assert_string_equal(texts(browser, "td.total"), "9.5,2,2,missing");
    assert_string_equal(texts(browser, "[aria-sort=descending] button"), "Mark");
}

TEST(search_ignores_case_and_accents) {
    Browser *browser = open_page(state, "index.html");
    browser_type(browser, "#search", "CAFE");
    assert_string_equal(students(browser), ODD_STUDENT);
    assert_string_equal(texts(browser, "#count"), "1 of 4 match");
    browser_type(browser, "#search", "nobody");
    assert_string_equal(students(browser), "");
}

TEST(search_finds_a_status_and_a_reason_but_not_a_mark) {
    Browser *browser = open_page(state, "index.html");
    browser_type(browser, "#search", "missing");
    assert_string_equal(students(browser), "s11");
    browser_type(browser, "#search", "global");
    assert_string_equal(students(browser), "s9");
    browser_type(browser, "#search", "2");
    assert_string_equal(students(browser), "");
}

TEST(a_row_adds_up_and_says_why) {
    Browser *browser = open_page(state, "index.html");
    browser_type(browser, "#search", "s9");
    assert_contains(texts(browser, "#table tbody td"), "Nine,9.5,2,1,1,1,1,1,3,-0.5,");
    assert_contains(texts(browser, "#table tbody td:last-child"), "Uses a global variable");
}

TEST(staff_see_the_hidden_case_and_the_student_does_not) {
    Browser *browser = open_page(state, "index.html");
    browser_type(browser, "#search", "caf");
    browser_follow(browser, "#table tbody a");
    assert_contains(browser_eval(browser, "location.pathname"), "/out/staff/");
    assert_contains(texts(browser, "#step-triple"), "triple(52711)");
    assert_contains(texts(browser, "#step-triple"), "told only that hidden cases failed");
    browser_follow(browser, ".staff a");
    assert_contains(browser_eval(browser, "location.pathname"), "/out/students/");
    assert_string_equal(texts(browser, "header p"), ODD_STUDENT ",Mark: 2 of 7, with 1 bonus");
    const char *page = browser_eval(browser, "document.documentElement.outerHTML");
    for (const char *const *part = LIST("s10", "secret", "52711", "staff"); *part != NULL; part++) {
        assert_lacks(page, *part);
    }
    assert_string_equal(texts(browser, "a:not([href^='#'])"), "");
}

TEST(a_page_has_the_name_from_the_roster) {
    Browser *browser = open_page(state, "students/s10.html");
    assert_string_equal(texts(browser, "header .quiet"), "Ten <b>Tén (s10)");
}

/* A browser may keep the page itself, or load it again. Reloading stands for the second. */
TEST(the_order_and_the_search_are_kept_on_coming_back) {
    Browser *browser = open_page(state, "index.html");
    browser_type(browser, "#search", "s1");
    browser_press(browser, "#table th button");
    browser_press(browser, "#table th button");
    browser_press(browser, "nav a[href='#students']");
    browser_follow(browser, "#table tbody a");
    for (const char *const *way = LIST("history.back()", "location.reload()"); *way != NULL;
         way++) {
        browser_go(browser, *way);
        assert_string_equal(students(browser), "s11,s10");
        assert_string_equal(texts(browser, "[aria-sort=descending] button"), "Student");
        assert_string_equal(browser_eval(browser, "document.querySelector('#search').value"), "s1");
    }
}

TEST(a_common_mistake_leads_to_its_step) {
    Browser *browser = open_page(state, "index.html");
    assert_string_equal(texts(browser, ".mistakes h3"), "2 students Add up a list");
    assert_contains(texts(browser, ".mistakes .call"), "sum({1, 2, 3}, 3)");
    browser_follow(browser, ".who a[href*=s10]");
    assert_contains(texts(browser, ":target h2"), "Add up a list");
}

TEST(markup_is_text_and_the_policy_admits_only_our_style_and_script) {
    for (const char *const *name = LIST("index.html", "students/s10.html", "staff/s10.html");
         *name != NULL; name++) {
        Browser *browser = open_page(state, *name);
        assert_contains(texts(browser, "main"), MARKUP);
        assert_string_equal(browser_eval(browser, "document.images.length"), "0");
        assert_string_equal(browser_eval(browser, "document.styleSheets.length"), "1");
        browser_eval(browser, "document.body.append(Object.assign(document.createElement('script'),"
                              "{text: 'window.ran = true'}))");
        assert_string_equal(browser_eval(browser, "window.ran"), "undefined");
    }
}

/* The sentences that are not in view from end to end. */
static const char CUT_SENTENCES[] =
    "[...document.querySelectorAll('p, dd, figure pre, .place + pre, .sentence, .change,'"
    "+ '.listing > code')].filter(e => {"
    "  const box = e.getBoundingClientRect();"
    "  return box.left < 0 || box.right > innerWidth || e.scrollWidth > e.clientWidth + 1;"
    "}).map(e => e.textContent)";

TEST(nothing_is_wider_than_a_phone) {
    Browser *browser = *state;
    browser_resize(browser, 390);
    for (const char *const *name = LIST("index.html", "students/s10.html", "staff/s10.html");
         *name != NULL; name++) {
        open_page(state, *name);
        assert_string_equal(
            browser_eval(browser, "(e => e.scrollWidth - e.clientWidth)(document.documentElement)"),
            "0");
        assert_string_equal(browser_eval(browser, CUT_SENTENCES), "");
    }
    browser_resize(browser, DESK_WIDTH);
}

static const char *marked_lines(Browser *browser) {
    return browser_eval(browser, "[...document.querySelectorAll('.listing > code')].filter(e => "
                                 "getComputedStyle(e, '::after').display != 'none')"
                                 ".map(e => e.textContent.trim()).join('|')");
}

static const char *legend(Browser *browser) {
    return browser_eval(browser, "[...document.querySelectorAll('.legend')]"
                                 ".filter(e => e.offsetHeight).map(e => e.lastChild.textContent)");
}

TEST(a_failure_leads_to_the_lines_that_ran_for_it) {
    Browser *browser = open_page(state, "students/s10.html");
    assert_contains(marked_lines(browser), "total += list[i];");
    assert_lacks(marked_lines(browser), "memmove");
    assert_string_equal(legend(browser), "Add up a list: examples");
    browser_press(browser, "#step-flip a[href^='#run-']");
    assert_contains(texts(browser, ":target + code"), "void flip(");
    assert_contains(marked_lines(browser), "memmove");
    assert_lacks(marked_lines(browser), "total");
    assert_string_equal(legend(browser), "Flip a grid: examples");
    browser_press(browser, "#step-ask a[href^='#line-']");
    assert_string_equal(marked_lines(browser), "");
    assert_string_equal(texts(browser, "#step-triple a"), "");
    assert_contains(texts(browser, ".compiler"), "-std=gnu17");
}

/* Every third student fails on another case than the rest. */
static void write_large_class(size_t count) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    for (size_t i = 1; i <= count; i++) {
        result->student = format("s%zu", i);
        result->score = (Points)i;
        result->steps[1].groups[0].failure->case_number = i % 3 == 0 ? 1 : 2;
        dashboard_add(dashboard, result, &(DashboardRow){.page = "staff/s9.html"});
    }
    g_autoptr(GString) page = g_string_new("");
    dashboard_write(dashboard, page);
    write_file(out, "large.html", page->str);
}

TEST(a_large_table_is_shown_in_parts_and_searched_whole) {
    write_large_class(1500);
    Browser *browser = open_page(state, "large.html");
    assert_string_equal(texts(browser, "#count"), "1,500 in all; the first 200 are shown");
    browser_press(browser, "#more");
    assert_string_equal(browser_eval(browser, "document.activeElement.textContent"), "s201");
    assert_contains(texts(browser, "#count"), "the first 1,000");
    browser_type(browser, "#search", "s1499");
    assert_string_equal(students(browser), "s1499");
    browser_press(browser, "[data-filter='3']");
    assert_contains(texts(browser, "#count"), "500 of 1,500 match");
    assert_true(g_str_has_prefix(students(browser), "s3,s6,s9,"));
    browser_eval(browser, "dispatchEvent(new Event('beforeprint'))");
    assert_true(g_str_has_suffix(students(browser), ",s1497,s1500"));
}

TEST(headings_stay_in_view_with_titles_and_maxima) {
    write_large_class(54);
    Browser *browser = open_page(state, "large.html");
    browser_eval(browser, "[document.querySelector('#table tbody tr:last-child').scrollIntoView(),"
                          "scrollTo(0, 1e6)]");
    const char *seen = browser_eval(
        browser, "[...document.querySelectorAll('#table thead th')].filter(e => (box => "
                 "e.contains(document.elementFromPoint(box.x + 9, box.y + 9)))"
                 "(e.getBoundingClientRect())).map(e => e.innerText.replace(/\\s+/g, ' ').trim())");
    assert_contains(seen, "Student,Mark of 6,");
    assert_contains(seen, "Flip a grid of 2,");
    assert_contains(seen, "of 2 bonus,");
}

static const char *without_spaces(const char *text) {
    g_auto(GStrv) words = g_regex_split_simple("\\s", text, 0, 0);
    g_autofree char *joined = g_strjoinv("", words);
    return format("%s", joined);
}

TEST(each_printed_sheet_of_the_table_has_its_headings) {
    write_large_class(54);
    g_auto(GStrv) sheets = browser_print(open_page(state, "large.html"));
    size_t count = 0;
    for (char **sheet = sheets; *sheet != NULL; sheet++) {
        if (strstr(*sheet, "One day late.") != NULL) {
            assert_contains(without_spaces(*sheet), "Markof6");
            assert_contains(without_spaces(*sheet), "Flipagrid");
            count++;
        }
    }
    assert_in_range(count, 2, 4);
    assert_contains(sheets[g_strv_length(sheets) - 1], "s54");
}

TEST(a_long_failure_starts_on_the_first_sheet) {
    g_autoptr(Result) result = example_result();
    g_autoptr(GString) text = g_string_new("");
    for (int i = 1; i <= 70; i++) {
        g_string_append_printf(text, "printed line %d\n", i);
    }
    result->steps[1].groups[0].failure->outputs[0].text = format("%s", text->str);
    write_html(g_string_truncate(text, 0), result, &(ReportOptions){0});
    write_file(out, "long.html", text->str);
    g_auto(GStrv) sheets = browser_print(open_page(state, "long.html"));
    assert_contains(sheets[0], "printed line 10\n");
}

TEST(a_match_between_similar_programs_is_lined_up) {
    const char *in = scratch_folder();
    const char *source = read_text("tests/submissions/board/plain/board.c");
    g_autofree char *blank_lines = g_strnfill(300, '\n');
    write_file(in, "ann/lab.c", source);
    write_file(in, "bob/lab.c", format("%s%s", blank_lines, source));
    assert_int_equal(cgrade("similar", "tests/reports", in, "-o", format("%s/alike", out)).status,
                     0);
    const char *in_view = "[...document.querySelectorAll('.listing')].map(side => "
                          "side.querySelector('mark').getBoundingClientRect().top < "
                          "side.getBoundingClientRect().bottom).join()";
    Browser *browser = open_page(state, "alike/similar.html");
    assert_string_equal(browser_eval(browser, in_view), "true,false");
    browser_press(browser, "#pair-1 button");
    assert_string_equal(browser_eval(browser, in_view), "true,true");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_sorts_numbers_as_numbers_and_no_mark_last),
        cmocka_unit_test(search_ignores_case_and_accents),
        cmocka_unit_test(search_finds_a_status_and_a_reason_but_not_a_mark),
        cmocka_unit_test(a_row_adds_up_and_says_why),
        cmocka_unit_test(staff_see_the_hidden_case_and_the_student_does_not),
        cmocka_unit_test(a_page_has_the_name_from_the_roster),
        cmocka_unit_test(the_order_and_the_search_are_kept_on_coming_back),
        cmocka_unit_test(a_common_mistake_leads_to_its_step),
        cmocka_unit_test(markup_is_text_and_the_policy_admits_only_our_style_and_script),
        cmocka_unit_test(nothing_is_wider_than_a_phone),
        cmocka_unit_test(a_failure_leads_to_the_lines_that_ran_for_it),
        cmocka_unit_test(a_large_table_is_shown_in_parts_and_searched_whole),
        cmocka_unit_test(headings_stay_in_view_with_titles_and_maxima),
        cmocka_unit_test(each_printed_sheet_of_the_table_has_its_headings),
        cmocka_unit_test(a_long_failure_starts_on_the_first_sheet),
        cmocka_unit_test(a_match_between_similar_programs_is_lined_up),
    };
    int failures =
        cmocka_run_group_tests_name("Chromium", tests, start_chromium, close_the_browser);
    return failures +
           cmocka_run_group_tests_name("Firefox", tests, start_firefox, close_the_browser);
}
