#include "cli/reporting.h"

#include "base/text.h"
#include "class/attempts.h"
#include "class/store.h"
#include "publish/uploads.h"

#include <stdio.h>

void reporting_clear(Reporting *reporting) {
    g_free(reporting->out);
    g_free(reporting->course.policy);
    g_free(reporting->course.roster);
    g_free(reporting->course.gradebook);
    g_free(reporting->course.column);
}

bool reporting_parse(Syntax syntax, Reporting *reporting, int *argc, char ***argv, GError **error) {
    CourseOptions *course = &reporting->course;
    const GOptionEntry shared[] = {
        {"out", 'o', 0, G_OPTION_ARG_FILENAME, &reporting->out, "The folder for marks and reports",
         "DIR"},
        {"roster", 0, 0, G_OPTION_ARG_FILENAME, &course->roster,
         "Everyone who should have handed in (remembered)", "CSV"},
        {"policy", 0, 0, G_OPTION_ARG_FILENAME, &course->policy,
         "Copy this to DIR/policy.yaml: lateness and overrides", "YAML"},
        {"gradebook", 0, 0, G_OPTION_ARG_FILENAME, &course->gradebook,
         "Fill in this export as DIR/gradebook.csv (remembered)", "CSV"},
        {"column", 0, 0, G_OPTION_ARG_FILENAME, &course->column,
         "The heading of the gradebook's column to fill in", "NAME"},
        {"scale", 0, 0, G_OPTION_ARG_NONE, &course->scale,
         "Scale marks to that column's maximum (remembered)", NULL},
        {"no-scale", 0, 0, G_OPTION_ARG_NONE, &course->no_scale,
         "Enter marks as they are, whatever its maximum", NULL},
        {"comments", 0, 0, G_OPTION_ARG_NONE, &course->comments,
         "Add a short text, for Blackboard or Moodle (remembered)", NULL},
        {"no-comments", 0, 0, G_OPTION_ARG_NONE, &course->no_comments, "Stop adding it", NULL},
        {"show-hidden", 0, 0, G_OPTION_ARG_NONE, &reporting->shows_hidden,
         "Show hidden cases on the students' pages", NULL},
    };
    g_autoptr(GArray) options = g_array_new(TRUE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(options, shared, G_N_ELEMENTS(shared));
    for (const GOptionEntry *own = syntax.options; own != NULL && own->long_name != NULL; own++) {
        g_array_append_vals(options, own, 1);
    }
    syntax.options = &g_array_index(options, GOptionEntry, 0);
    if (!cli_parse(&syntax, argc, argv, error)) {
        return false;
    }
    cli_trim_slashes(reporting->out);
    return (reporting->out != NULL && *reporting->out != '\0') ||
           fail_usage(error, "--out DIR is needed; see '%s --help'", g_get_prgname());
}

bool reporting_open(Arena *arena, const Reporting *reporting, const Course *course,
                    const Cohort *cohort, GError **error) {
    return store_lock(arena, reporting->out, error) &&
           store_check_fit(reporting->out, cohort, error) &&
           course_keep(course, reporting->out, error);
}

ExitStatus reporting_finish(const Reporting *reporting, const Course *course, Cohort *cohort,
                            GString *summary) {
    Publication publication = {reporting->out, course, reporting->shows_hidden};
    size_t ungraded_count = 0;
    g_autoptr(GError) error = NULL;
    attempts_review(&course->policy, cohort, summary);
    if (!store_finish(reporting->out, cohort, &error) ||
        !publish(&publication, cohort, summary, &ungraded_count, &error)) {
        return cli_fail(error);
    }
    fputs(text_printable(cohort->arena, (Bytes){summary->str, summary->len}), stdout);
    return ungraded_count > 0 ? STATUS_FAULT : STATUS_OK;
}

void reporting_say_uploads(const Reporting *reporting, const Course *course, const Cohort *cohort) {
    if (!store_has(reporting->out, "feedback.zip")) {
        return; /* the run has failed, and has said why */
    }
    g_autoptr(GString) text = g_string_new("");
    uploads_describe(reporting->out, course, cohort, text);
    fputs(text_printable(cohort->arena, (Bytes){text->str, text->len}), stdout);
}
