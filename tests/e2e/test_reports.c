/* Whole reports, for every kind of explanation. Each submission in tests/reports has a different
 * mistake in each function. */
#include "report/report.h"
#include "support/golden.h"
#include "support/test.h"

#define SPEC "tests/reports"

static const char *submission(const char *name) {
    return format(SPEC "/submissions/%s", name);
}

/* Without what depends on the compiler's make and version. */
static const char *steadied(const char *report) {
    static const char *const PATTERNS[][2] = {
        {"(lab\\.c:\\d+):\\d+: (error|warning): .*", "\\1: \\2: (the compiler's words)"},
        {"^ +\\| +\\^\n", ""},
        {"^Compiler: .*\n", ""},
        {"(got: +)-\\d{8,}", "\\1(garbage)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(PATTERNS); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(PATTERNS[i][0], G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *changed = g_regex_replace(pattern, report, -1, 0, PATTERNS[i][1], 0, NULL);
        report = format("%s", changed);
    }
    return report;
}

static void report_is_as_written(void **state) {
    const char *name = *state;
    Run run = cgrade("grade", SPEC, submission(name));
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    assert_golden(format(SPEC "/expected/%.*s.txt", (int)strcspn(name, "."), name),
                  steadied(run.out));
}

/* Which case the deadline strikes at varies, so this report is not compared whole. */
TEST(slow_answers_meet_the_deadline) {
    const char *folder = scratch_folder();
    g_autoptr(GString) spec = g_string_new(read_text(SPEC "/spec.yaml"));
    g_string_replace(spec, "wall: 0.5", "wall: 30, deadline: 1", 1);
    write_file(folder, "spec.yaml", spec->str);
    run_in(NULL, LIST("cp", "-r", SPEC "/template", SPEC "/reference", folder));
    Run run = cgrade("grade", folder, submission("slow.c"), "--step", "sum");
    assert_contains(run.out, "every short list: too slow overall");
    assert_contains(run.out, "used up their share of the 1 s");
}

/* Grades once into a file for each format, named after it. Returns their folder. */
static const char *in_every_format(const char *name, const char *option) {
    const char *folder = scratch_folder();
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, cgrade_path(), "grade", SPEC, submission(name), option, NULL);
    for (const Format *each = FORMATS; each->name != NULL; each++) {
        g_strv_builder_add_many(command, "--format", each->name, "--output",
                                format("%s/%s", folder, each->name), NULL);
    }
    g_auto(GStrv) argv = g_strv_builder_end(command);
    Run run = run_in(NULL, (const char *const *)argv);
    assert_int_equal(run.status, 0);
    assert_string_equal(format("%s%s", run.out, run.err), "");
    return folder;
}

TEST(what_is_kept_from_a_student_reaches_no_format) {
    const char *kept = in_every_format("telltale.c", NULL);
    const char *shown = in_every_format("telltale.c", "--show-hidden");
    const char *const *secrets = LIST("41017", "123051", "52711", "secret");
    for (const Format *each = FORMATS; each->name != NULL; each++) {
        const char *report = read_text(format("%s/%s", kept, each->name));
        assert_contains(report, "larger numbers");
        for (const char *const *secret = secrets; *secret != NULL; secret++) {
            assert_lacks(report, *secret);
        }
        assert_contains(read_text(format("%s/%s", shown, each->name)), "n is 41017");
    }
    for (const char *const *part =
             LIST("123051", "52711 * 52711", "secret title", "secret hint", "secret name");
         *part != NULL; part++) {
        assert_contains(read_text(format("%s/text", shown)), *part);
    }
}

#define REPORT(name)                                                                               \
    { name, report_is_as_written, .initial_state = (name) }

int main(void) {
    g_unsetenv("CGRADE_CC");
    g_unsetenv("GITHUB_STEP_SUMMARY");
    const struct CMUnitTest tests[] = {
        REPORT("wrong.c"),
        REPORT("memory.c"),
        REPORT("undefined.c"),
        REPORT("runaway.c"),
        REPORT("careless.c"),
        REPORT("edited"),
        REPORT("misspelt.c"),
        cmocka_unit_test(slow_answers_meet_the_deadline),
        cmocka_unit_test(what_is_kept_from_a_student_reaches_no_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
