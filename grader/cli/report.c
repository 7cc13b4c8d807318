#include "class/attempts.h"
#include "class/fit.h"
#include "class/merge.h"
#include "cli/reporting.h"

ExitStatus command_report(int argc, char **argv) {
    g_auto(Reporting) reporting = {0};
    Syntax syntax = {
        "DIR... --out DIR",
        "Writes a class's reports again from its stored results, with the policy as it is now.\n"
        "Several folders, such as the shards of a class, are merged. Nothing is graded.",
        1, G_MAXINT, NULL};
    g_autoptr(GError) error = NULL;
    if (!reporting_parse(syntax, &reporting, &argc, &argv, &error)) {
        return cli_fail(error);
    }
    const char *const *folders = (const char *const *)argv + 1;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Cohort) cohort = merge_read(folders, &error);
    Course course;
    if (cohort == NULL ||
        !course_load(arena, &reporting.course, folders, reporting.out, &course, &error) ||
        !course_fit(&course, cohort, &error) || !attempts_check(&course.policy, cohort, &error) ||
        !reporting_open(arena, &reporting, &course, cohort, &error) ||
        !merge_results(cohort, reporting.out, &error)) {
        return cli_fail(error);
    }
    g_autoptr(GString) summary = g_string_new("");
    ExitStatus status = reporting_finish(&reporting, &course, cohort, summary);
    reporting_say_uploads(&reporting, &course, cohort);
    return status;
}
