/* The pages of a real class run, used in Chromium by keyboard. */
#include "dashboard/dashboard.h"
#include "support/browser.h"
#include "support/example.h"
#include "support/test.h"

#define MARKUP "<img src=x onerror=alert(1)>"
#define ODD_STUDENT "caf\u00e9 #1 " MARKUP

typedef struct {
    Browser *browser;
    const char *out;
} Site;

static int grade_a_class(void **state) {
    const char *in = scratch_folder();
    const char *wrong = read_text("tests/reports/submissions/wrong.c");
    write_file(in, "s9/lab.c", read_text("tests/reports/reference/lab.c"));
    write_file(in, "s10/lab.c", format("%s/* </code></script>" MARKUP " */\n", wrong));
    write_file(in, "s11/notes.txt", "No code yet.\n");
    write_file(in, ODD_STUDENT "/lab.c", wrong);
    const char *out = format("%s/out", scratch_folder());
    assert_int_equal(cgrade("class", "tests/reports", in, "--out", out).status, 0);
    Site *site = *state = g_new(Site, 1);
    *site = (Site){browser_start(), out};
    return 0;
}

static int close_the_browser(void **state) {
    if (*state != NULL) {
        browser_stop(((Site *)*state)->browser);
        g_free(*state);
    }
    return 0;
}

static Browser *open_page(void **state, const char *name) {
    const Site *site = *state;
    browser_open(site->browser, format("%s/%s", site->out, name));
    return site->browser;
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
    browser_press(browser, "#table th:nth-child(2) button");
    assert_string_equal(texts(browser, "td.total"), "2,2,10,missing");
    browser_press(browser, "#table th:nth-child(2) button");
    assert_string_equal(texts(browser, "td.total"), "10,2,2,missing");
    assert_string_equal(texts(browser, "[aria-sort=descending]"), "Mark");
}

TEST(search_ignores_case_and_accents) {
    Browser *browser = open_page(state, "index.html");
    browser_type(browser, "#search", "CAFE");
    assert_string_equal(students(browser), ODD_STUDENT);
    assert_string_equal(texts(browser, "#count"), "1 of 4 match");
    browser_type(browser, "#search", "nobody");
    assert_string_equal(students(browser), "");
}

TEST(a_link_leads_to_a_page_about_one_student) {
    Browser *browser = open_page(state, "index.html");
    browser_type(browser, "#search", "caf");
    browser_follow(browser, "#table tbody a");
    assert_string_equal(texts(browser, "header p"), ODD_STUDENT ",Mark: 2 of 7, with 1 bonus");
    assert_lacks(texts(browser, "body"), "s10");
    assert_lacks(texts(browser, "body"), "secret");
}

TEST(a_common_mistake_leads_to_its_step) {
    Browser *browser = open_page(state, "index.html");
    assert_string_equal(texts(browser, ".mistakes h3"), "2 students Add up a list");
    assert_contains(texts(browser, ".mistakes .call"), "sum({1, 2, 3}, 3)");
    browser_follow(browser, ".who a[href*=s10]");
    assert_contains(texts(browser, ":target h2"), "Add up a list");
}

TEST(markup_is_text_and_the_policy_admits_only_our_style_and_script) {
    for (const char *const *name = LIST("index.html", "students/s10.html"); *name != NULL; name++) {
        Browser *browser = open_page(state, *name);
        assert_contains(texts(browser, "main"), MARKUP);
        assert_string_equal(browser_eval(browser, "document.images.length"), "0");
        assert_string_equal(browser_eval(browser, "document.styleSheets.length"), "1");
        browser_eval(browser, "document.body.append(Object.assign(document.createElement('script'),"
                              "{text: 'window.ran = true'}))");
        assert_string_equal(browser_eval(browser, "window.ran"), "undefined");
    }
}

TEST(nothing_is_wider_than_a_phone) {
    Browser *browser = ((Site *)*state)->browser;
    browser_command(browser, "Emulation.setDeviceMetricsOverride",
                    json_pack("{si si si sb}", "width", 360, "height", 640, "deviceScaleFactor", 1,
                              "mobile", true));
    for (const char *const *name = LIST("index.html", "students/s10.html"); *name != NULL; name++) {
        open_page(state, *name);
        assert_string_equal(browser_eval(browser, "document.documentElement.scrollWidth"), "360");
    }
    browser_command(browser, "Emulation.clearDeviceMetricsOverride", NULL);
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
static void write_large_class(const char *folder, size_t count) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    g_autoptr(Result) result = example_result();
    for (size_t i = 1; i <= count; i++) {
        result->student = format("s%zu", i);
        result->score = (Points)i;
        result->steps[1].groups[0].failure->case_number = i % 3 == 0 ? 1 : 2;
        dashboard_add(dashboard, result, &(DashboardRow){.page = "none.html"});
    }
    g_autoptr(GString) page = g_string_new("");
    dashboard_write(dashboard, page);
    write_file(folder, "large.html", page->str);
}

TEST(a_large_table_is_shown_in_parts_and_searched_whole) {
    write_large_class(((Site *)*state)->out, 1500);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_table_sorts_numbers_as_numbers_and_no_mark_last),
        cmocka_unit_test(search_ignores_case_and_accents),
        cmocka_unit_test(a_link_leads_to_a_page_about_one_student),
        cmocka_unit_test(a_common_mistake_leads_to_its_step),
        cmocka_unit_test(markup_is_text_and_the_policy_admits_only_our_style_and_script),
        cmocka_unit_test(nothing_is_wider_than_a_phone),
        cmocka_unit_test(a_failure_leads_to_the_lines_that_ran_for_it),
        cmocka_unit_test(a_large_table_is_shown_in_parts_and_searched_whole),
    };
    return cmocka_run_group_tests(tests, grade_a_class, close_the_browser);
}
