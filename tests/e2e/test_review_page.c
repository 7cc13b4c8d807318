/* The review page, worked by keyboard in Chromium and then in Firefox. */
#include "support/reviewer.h"
#include "support/test.h"

#define MARKUP "<img src=x onerror=alert(1)>"
#define RUBRIC(points)                                                                             \
    "rubric:\n  criteria: { style: { points: 2, title: Style } }\n"                                \
    "  items:\n    global: { points: " points ", title: Uses a global }\n"                         \
    "    near: { points: +0.5, title: Nearly <b>right }\n"

static const char *graded, *in, *out;
static Browser *browser;
static ReviewServer server;

/* s1 and s3 read past the end of the list, on lines 7 and 9. s4 has nothing to grade. */
static void hand_in(const char *folder, const char *student, const char *top, bool is_right) {
    g_autoptr(GString) source = g_string_new(read_text("tests/review/reference/lab.c"));
    g_string_replace(source, "i < length", is_right ? "i < length" : "i <= length", 1);
    write_file(folder, format("%s/lab.c", student), format("%s\n%s", top, source->str));
}

static void grade(const char *folder) {
    const char *roster =
        write_file(folder, "roster.csv", "student,name\ns1,First Pupil\ns2,\ns3,\ns4,\n");
    assert_int_equal(cgrade("class", "tests/review", format("%s/in", folder), "--out",
                            format("%s/out", folder), "--roster", roster)
                         .status,
                     0);
}

static int start_chromium(void **state G_GNUC_UNUSED) {
    graded = scratch_folder();
    hand_in(format("%s/in", graded), "s1", "// By First Pupil (s1) " MARKUP, false);
    hand_in(format("%s/in", graded), "s2", "", true);
    hand_in(format("%s/in", graded), "s3", "\n\n", false);
    write_file(graded, "in/s4/notes.txt", "No code yet.\n");
    write_file(graded, "out/policy.yaml", RUBRIC("-1"));
    grade(graded);
    browser = browser_start(&CHROMIUM);
    return 0;
}

static int start_firefox(void **state G_GNUC_UNUSED) {
    browser = browser_start(&FIREFOX);
    return 0;
}

static int stop_browser(void **state G_GNUC_UNUSED) {
    browser_stop(browser);
    return 0;
}

static const char *copy;

static int open_a_copy(void **state G_GNUC_UNUSED) {
    copy = scratch_folder();
    in = format("%s/in", copy);
    out = format("%s/out", copy);
    assert_int_equal(run_in(NULL, LIST("cp", "-r", format("%s/.", graded), copy)).status, 0);
    server = review_start(out, "one");
    review_open(browser, &server);
    return 0;
}

static int kill_server(void **state G_GNUC_UNUSED) {
    review_kill(&server);
    return 0;
}

static const char *texts(const char *selector) {
    return browser_eval(browser,
                        format("[...document.querySelectorAll(`%s`)].filter(e => !e.hidden)"
                               ".map(e => e.textContent.trim()).join('|')",
                               selector));
}

/* The numbers of the lines that have such a card under them. */
static const char *lines_with(const char *card) {
    return browser_eval(browser, format("[...document.querySelectorAll(`.file %s`)].map(e => "
                                        "e.parentNode.previousSibling.firstChild.textContent)",
                                        card));
}

static void keys(const char *typed) {
    review_keys(browser, typed);
}

/* After a refusal the page drops keys, until a pause or Esc. */
static void assert_refused(const char *words) {
    assert_contains(texts("#alert"), words);
    review_key(browser, "Escape");
}

static const char *focused(const char *property) {
    return browser_eval(browser, format("document.activeElement.%s", property));
}

static void assert_shown(const char *student, const char *score) {
    assert_string_equal(texts("#person h2"), student);
    assert_string_equal(texts(".score"), score);
}

static const char *exported(const char *name) {
    keys("E");
    browser_press(browser, "#close");
    return read_text(format("%s/%s", out, name));
}

TEST(a_student_is_marked_and_the_reports_have_it) {
    assert_shown("First Pupil", "4 of 12");
    assert_string_equal(lines_with(".finding.none"), "7");
    assert_string_equal(lines_with(".finding.full"), "6");
    assert_contains(texts(".finding.full"), "+ for (int i = 0; i < length; i++) {");
    keys("d");
    assert_refused("Mark Style first");
    keys("m3\n");
    assert_contains(focused("parentNode.textContent"), "Style");
    assert_refused("Not saved. Style takes a number from 0 to 2");
    keys("m1,5\n12kcToo far\nwGood\n");
    assert_shown("First Pupil", "5 of 12");
    assert_string_equal(lines_with(".note"), "6");
    keys("d");
    assert_shown("s2", "10 of 12");
    assert_string_equal(texts("#left"), "3 of 4 left");
    const char *table = exported("grades.csv");
    assert_contains(table, "s1,graded,5,12,0,4,1,First Pupil,,,1,1.5\ns2,provisional,,12,");
    browser_open(browser, format("%s/students/s1.html", out));
    assert_string_equal(texts(".rubric"), "Style 1.5 of 2|Uses a global -1|Nearly <b>right +0.5");
    assert_string_equal(texts("#line-0-6 + .fix + .comment"), "Too far");
}

TEST(an_earlier_comment_is_offered_again) {
    keys("cToo far\nwGood\n]cfa");
    assert_string_equal(texts(".offer .name"), "Too far");
    review_key(browser, "ArrowDown");
    keys("\n\n");
    assert_shown("s2", "10 of 12");
    assert_string_equal(texts(".note .prose"), "Too far");
    keys("eMended\n");
    assert_string_equal(texts(".note .prose"), "Mended");
    keys("x");
    assert_string_equal(texts(".note"), "");
}

TEST(a_draft_stays_with_its_student_and_holds_up_done) {
    keys("fcMine");
    browser_eval(browser, "document.getElementById('done').click()");
    review_settle(browser);
    assert_refused("A comment for this student is not saved.");
    for (const char *const *other = LIST("a", "kc", "]c"); *other != NULL; other++) {
        keys(*other);
        assert_string_equal(focused("value"), "");
        review_key(browser, "Escape");
    }
    keys("[c");
    assert_string_equal(focused("value"), "Mine");
    keys("\nd");
    assert_shown("s2", "10 of 12");
}

TEST(everyone_with_a_mistake_is_marked_at_their_line_and_that_is_undone) {
    keys("a");
    assert_string_equal(texts(".sharer .name"), "First Pupil|s3");
    browser_eval(browser, "document.getElementById('item').value = 'near'");
    keys("Far\n");
    assert_shown("First Pupil", "4.5 of 12");
    assert_string_equal(lines_with(".note"), "7");
    keys("]]");
    assert_shown("s3", "4.5 of 12");
    assert_string_equal(lines_with(".note"), "9");
    keys("u");
    assert_shown("s3", "4 of 12");
    keys("[[");
    assert_shown("First Pupil", "4 of 12");
    assert_string_equal(texts(".note"), "");
    keys("aTpyo\neTypo\n]]");
    browser_press(browser, ".note button");
    review_settle(browser);
    assert_string_equal(texts(".note"), "");
    assert_string_equal(texts("#alert"),
                        "It had been edited since for First Pupil, and that edit stays.");
}

TEST(undoing_goes_back_step_by_step_to_each_student) {
    keys("m1\nfm2\nd1u");
    assert_shown("s2", "10 of 12");
    keys("u");
    assert_shown("First Pupil", "6 of 12");
    assert_string_equal(texts("#left"), "4 of 4 left");
    keys("u");
    assert_shown("First Pupil", "5 of 12");
    keys("u");
    assert_contains(texts(".standing"), "Provisional");
}

TEST(a_queue_has_only_its_students) {
    keys("q");
    review_key(browser, "ArrowDown");
    assert_string_equal(texts("#students .name"), "s4");
    assert_contains(texts("#attention"), "lab.c");
    review_key(browser, "ArrowDown");
    assert_string_equal(texts("#students .name"), "First Pupil|s3");
    keys("\nfd");
    assert_shown("s3", "4 of 12");
    keys("fd");
    assert_string_equal(texts("#left"), "All 2 done");
    assert_refused("Nobody else is left");
    keys("/nobody\n");
    assert_string_equal(focused("id"), "search");
    assert_refused("Nobody who has handed in work matches");
    browser_type(browser, "#search", "s2");
    keys("\n");
    assert_shown("s2", "10 of 12");
}

/* The other reviewer has a server of their own on the same folder. */
static void mark_elsewhere(const char *points) {
    ReviewServer other = review_start(out, "two");
    const char *handle = browser_eval(browser, "location.hash.split('/')[1]");
    json_t *view = json_of_run(run_in(
        NULL, LIST("curl", "-s", "--noproxy", "*", format("%sstudent/%s", other.address, handle))));
    const char *change =
        format("{\"student\": \"%s\", \"revision\": \"%s\", \"add\": [{\"kind\": "
               "\"criterion\", \"entry\": \"style\", \"points\": \"%s\"}]}",
               handle, json_string_value(json_object_get(view, "revision")), points);
    const char *path = strchr(other.address + strlen("http://"), '/');
    const char *origin = format("Origin: %.*s", (int)(path - other.address), other.address);
    json_of_run(run_in(NULL, LIST("curl", "-sf", "--noproxy", "*", "-H", origin, "-d", change,
                                  format("%schange", other.address))));
    review_kill(&other);
}

TEST(a_change_that_was_not_seen_is_not_overwritten) {
    mark_elsewhere("0.5");
    keys("f");
    assert_refused("Not saved. This student's review");
    assert_shown("First Pupil", "4.5 of 12");
    keys("m2\n");
    assert_string_equal(texts("#alert"), "");
    assert_shown("First Pupil", "6 of 12");
}

TEST(a_box_saves_only_what_was_typed_in_it_and_a_refused_comment_is_kept_whole) {
    keys("m");
    mark_elsewhere("1.5");
    browser_eval(browser, "dispatchEvent(new Event('focus'))");
    browser_await(browser, "document.activeElement.value == '1.5'");
    keys("\nm0");
    review_key(browser, "Escape");
    assert_shown("First Pupil", "5.5 of 12");
    keys("cA");
    browser_eval(browser, "document.getElementById('item').value = 'global'");
    mark_elsewhere("1");
    keys("\n");
    assert_shown("First Pupil", "5 of 12");
    assert_string_equal(focused("value"), "A");
    browser_eval(browser, "document.getElementById('save').click()");
    review_settle(browser);
    assert_shown("First Pupil", "4 of 12");
}

/* Presses the keys while the page's requests are held up, as on a slow line. */
static void type_ahead(const char *typed) {
    browser_eval(browser,
                 "(real => (window.fetch = (...all) => new Promise(go => held.push(go))"
                 ".then(() => real(...all)), window.held = [], window.release = () => "
                 "[window.fetch = real, held.forEach(go => go())], 0))(fetch.bind(window))");
    for (; *typed != '\0'; typed++) {
        browser_key(browser, *typed == '\n' ? "Enter" : format("%c", *typed));
    }
    browser_eval(browser, "release()");
    review_settle(browser);
}

TEST(keys_that_are_typed_ahead_reach_nobody_else) {
    assert_string_equal(
        browser_eval(browser, "(document.querySelector('[data-key=ArrowRight]').click(), "
                              "dispatchEvent(new Event('beforeunload', {cancelable: true})))"),
        "true"); /* a page that is only loading may be left without a question */
    review_settle(browser);
    keys("[");
    type_ahead("]1f");
    assert_shown("s2", "10 of 12");
    assert_refused("That was for First Pupil");
    type_ahead("]cfix 1\nm2\n2");
    assert_shown("s3", "6.5 of 12");
    assert_string_equal(texts(".note .prose"), "fix 1");
    browser_eval(browser, "document.querySelector('.cursor .gutter').click()");
    review_settle(browser);
    browser_eval(browser, "document.querySelector('.cursor').focus()");
    keys("u1\n");
    assert_string_equal(texts(".note .prose"), "fix 1|u1");
    type_ahead("[efix 1");
    assert_shown("s2", "10 of 12");
}

TEST(a_kill_loses_nothing_and_the_review_resumes) {
    keys("fd]1cKept\n");
    review_kill(&server);
    keys("cNot yet\n");
    assert_string_equal(focused("value"), "Not yet");
    assert_refused("Not saved. The server does not answer.");
    server = review_start(out, "one");
    review_open(browser, &server);
    assert_shown("s3", "3 of 12");
    assert_string_equal(texts(".note .prose"), "Kept");
    assert_string_equal(texts("#left"), "3 of 4 left");
    keys("y");
    browser_press(browser, ".action:nth-child(2) button");
    review_settle(browser);
    assert_shown("s3", "4 of 12");
}

TEST(a_regrade_keeps_the_decisions_and_flags_a_changed_file) {
    keys("1cOne too many\nkcThe bound\nfdfd[[");
    hand_in(in, "s1", "\n\n\n", true);
    write_file(out, "policy.yaml", RUBRIC("-3"));
    grade(copy);
    keys("2");
    assert_refused("Not saved.");
    assert_shown("First Pupil", "9 of 12");
    assert_string_equal(texts("#attention"), "Their files have changed since they were reviewed.");
    assert_string_equal(lines_with(".note"), "10");
    assert_contains(texts(".whole + .thread"), "Its line has gone: for (int i = 0; i <= length");
    assert_string_equal(texts(".student.done .name"), "s2");
    assert_contains(read_text(format("%s/grades.csv", out)),
                    "s1,graded,9,12,6,4,-1,First Pupil,,Their");
    keys("d");
    assert_contains(exported("grades.csv"), "s1,graded,9,12,6,4,-1,First Pupil,,,-1,2\n");
}

TEST(markup_is_text_and_names_can_be_hidden) {
    keys("c<img src=x>\n");
    assert_contains(texts(".line code"), "// By First Pupil (s1) " MARKUP);
    assert_string_equal(texts(".note .prose"), "<img src=x>");
    assert_string_equal(browser_eval(browser, "document.querySelectorAll('img, b b').length"), "0");
    keys("ha");
    const char *page = browser_eval(browser, "document.body.innerText + location.hash");
    for (const char *const *name = LIST("First", "Pupil", "s1", "s2", "s3"); *name != NULL;
         name++) {
        assert_lacks(page, *name);
    }
    assert_contains(page, "// By ▒▒▒ ▒▒▒ (▒▒▒)");
    review_key(browser, "Escape");
    keys("h");
    assert_shown("First Pupil", "4 of 12");
}

#define ON_A_COPY(test) cmocka_unit_test_setup_teardown(test, open_a_copy, kill_server)

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_A_COPY(a_student_is_marked_and_the_reports_have_it),
        ON_A_COPY(an_earlier_comment_is_offered_again),
        ON_A_COPY(a_draft_stays_with_its_student_and_holds_up_done),
        ON_A_COPY(everyone_with_a_mistake_is_marked_at_their_line_and_that_is_undone),
        ON_A_COPY(undoing_goes_back_step_by_step_to_each_student),
        ON_A_COPY(a_queue_has_only_its_students),
        ON_A_COPY(a_change_that_was_not_seen_is_not_overwritten),
        ON_A_COPY(a_box_saves_only_what_was_typed_in_it_and_a_refused_comment_is_kept_whole),
        ON_A_COPY(keys_that_are_typed_ahead_reach_nobody_else),
        ON_A_COPY(a_kill_loses_nothing_and_the_review_resumes),
        ON_A_COPY(a_regrade_keeps_the_decisions_and_flags_a_changed_file),
        ON_A_COPY(markup_is_text_and_names_can_be_hidden),
    };
    int failures = cmocka_run_group_tests_name("Chromium", tests, start_chromium, stop_browser);
    return failures + cmocka_run_group_tests_name("Firefox", tests, start_firefox, stop_browser);
}
