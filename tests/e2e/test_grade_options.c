/* The options and exit statuses of `cgrade grade`. */
#include "support/test.h"

#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#define SPEC "tests/reports"
#define WRONG "tests/reports/submissions/wrong.c"

/* What appears on a terminal of this width, with this variable set. */
static const char *on_terminal(unsigned short width, const char *setting) {
    int screen = -1;
    int device = -1;
    assert_int_equal(openpty(&screen, &device, NULL, NULL, &(struct winsize){.ws_col = width}), 0);
    const char *const *argv = LIST("env", "-u", "NO_COLOR", "TERM=xterm", setting, cgrade_path(),
                                   "grade", SPEC, WRONG, "--step", "mean");
    GPid pid = 0;
    assert_true(g_spawn_async_with_fds(NULL, (char **)argv, NULL,
                                       G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL,
                                       &pid, -1, device, -1, NULL));
    close(device);
    const char *shown = "";
    char chunk[4096];
    for (ssize_t size; (size = read(screen, chunk, sizeof chunk)) > 0;) {
        shown = format("%s%.*s", shown, (int)size, chunk);
    }
    close(screen);
    waitpid(pid, NULL, 0);
    return shown;
}

TEST(a_terminal_gets_colour_and_its_width) {
    const char *shown = on_terminal(40, "NO_COLOR=");
    assert_contains(shown, "\033[1;32mMark: 1 of 1\033[0m\r\n");
    shown = on_terminal(40, "NO_COLOR=1");
    assert_lacks(shown, "\033");
    assert_contains(shown, "      Earned with the reference's sum in\r\n      place of yours.\r\n");
}

TEST(one_step_is_marked_out_of_its_own_points) {
    Run run = cgrade("grade", SPEC, WRONG, "--step", "flip");
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "FAIL  Flip a grid  0 of 1\n");
    assert_lacks(run.out, "Add up a list");
    assert_true(g_str_has_suffix(run.out, "\nMark: 0 of 1\n"));
}

TEST(fail_under_sets_the_status_and_still_reports) {
    assert_int_equal(cgrade("grade", SPEC, WRONG, "--fail-under", "2").status, 0);
    Run run = cgrade("grade", SPEC, WRONG, "--fail-under", "2.01");
    assert_int_equal(run.status, 1);
    assert_contains(run.out, "Mark: 2 of 7");
}

TEST(each_format_goes_to_its_own_output_and_the_last_to_the_screen) {
    const char *json = format("%s/new/result.json", scratch_folder());
    const char *page = write_file(scratch_folder(), "page.html", "An older page.");
    Run run = cgrade("grade", SPEC, WRONG, "--format", "json", "--output", json, "--format", "html",
                     "--output", page, "--format", "text");
    assert_int_equal(run.status, 0);
    assert_contains(read_text(json), "\n  \"score\": 2,\n");
    assert_true(g_str_has_prefix(read_text(page), "<!DOCTYPE html>"));
    assert_true(g_str_has_suffix(run.out, "\nMark: 2 of 7, with 1 bonus\n"));
}

TEST(an_output_alone_takes_the_text_report) {
    const char *path = format("%s/report.txt", scratch_folder());
    assert_string_equal(cgrade("grade", SPEC, WRONG, "--step", "sum", "--output", path).out, "");
    assert_contains(read_text(path), "Mark: 0 of 2");
    Run run = cgrade("grade", SPEC, WRONG, "--step", "sum", "--output", format("%s/under", path));
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "cannot write");
}

static void assert_usage(Run run, const char *message) {
    assert_int_equal(run.status, 2);
    assert_string_equal(run.out, "");
    assert_contains(run.err, message);
}

TEST(wrong_usage_names_the_cause) {
    assert_usage(cgrade("grade", SPEC), "usage: cgrade grade SPEC SUBMISSION");
    assert_usage(cgrade("grade", SPEC, WRONG, "--colour"), "--colour");
    assert_usage(cgrade("grade", SPEC, WRONG, "--format", "pdf"), "the formats are text, json");
    assert_usage(cgrade("grade", SPEC, WRONG, "--format", "json", "--format", "html"), "--output");
    assert_usage(cgrade("grade", SPEC, WRONG, "--output", "-", "--output", "-"), "--output");
    assert_usage(cgrade("grade", SPEC, WRONG, "--fail-under", "half"), "not 'half'");
    assert_usage(cgrade("grade", SPEC, WRONG, "--step", "summ"), "the steps are sum, mean");
    assert_usage(cgrade("grade", SPEC, "no/such/folder"), "no/such/folder");
    assert_usage(cgrade("grade", "no/such/spec", WRONG), "no/such/spec");
}

TEST(an_empty_folder_is_missing_and_not_zero) {
    Run run = cgrade("grade", SPEC, scratch_folder());
    assert_int_equal(run.status, 0);
    assert_true(g_str_has_suffix(run.out, "No mark: the submission is missing\n"));
}

TEST(without_a_compiler_it_is_ungraded) {
    const char *path = format("%s/result.json", scratch_folder());
    Run run = run_in(NULL, LIST("env", "CGRADE_CC=no-such-cc", cgrade_path(), "grade", SPEC, WRONG,
                                "--fail-under", "1", "--format", "json", "--output", path,
                                "--format", "text"));
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "no-such-cc");
    assert_true(g_str_has_suffix(run.out, "No mark: this could not be graded\n"));
    assert_contains(read_text(path), "\"status\": \"ungraded\",");
    assert_contains(read_text(path), "\"score\": null,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terminal_gets_colour_and_its_width),
        cmocka_unit_test(one_step_is_marked_out_of_its_own_points),
        cmocka_unit_test(fail_under_sets_the_status_and_still_reports),
        cmocka_unit_test(each_format_goes_to_its_own_output_and_the_last_to_the_screen),
        cmocka_unit_test(an_output_alone_takes_the_text_report),
        cmocka_unit_test(wrong_usage_names_the_cause),
        cmocka_unit_test(an_empty_folder_is_missing_and_not_zero),
        cmocka_unit_test(without_a_compiler_it_is_ungraded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
