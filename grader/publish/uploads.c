#include "publish/uploads.h"

#include "intake/platform.h"

static const struct {
    const char *platform;
    const char *marks, *feedback; /* where each goes; NULL if it takes no feedback files */
} PLACES[] = {
    {CANVAS, "in Canvas, under Grades > Import",
     "on the assignment's page, under Re-Upload Submissions. Each upload adds a comment, so do it "
     "once"},
    {MOODLE, "in the assignment, under Upload grading worksheet",
     "under Upload multiple feedback files in a zip. Do this last: afterwards Moodle skips the "
     "worksheet's rows"},
    {BLACKBOARD, "in Blackboard's Grade Center, under Work Offline > Upload", NULL},
    {BRIGHTSPACE, "in Brightspace, under Grades > Import",
     "in the assignment, under Add Feedback Files, and then publish the feedback"},
};

static const char *place_of(const char *platform, bool is_for_marks) {
    for (size_t i = 0; i < G_N_ELEMENTS(PLACES); i++) {
        if (g_strcmp0(platform, PLACES[i].platform) == 0) {
            return is_for_marks ? PLACES[i].marks : PLACES[i].feedback;
        }
    }
    return NULL;
}

static void describe_marks(const char *out, const Course *course, const Cohort *cohort,
                           GString *text) {
    const Gradebook *gradebook = &course->gradebook;
    const char *place = g_strcmp0(gradebook->platform, MOODLE) == 0 && !gradebook->is_worksheet
                            ? "in Moodle, under Grades > Import"
                            : place_of(gradebook->platform, true);
    if (gradebook->sheet.path != NULL) {
        g_string_append_printf(text, "Import %s/gradebook.csv %s.\n", out,
                               place != NULL ? place : "where it was exported from");
    } else if (place_of(cohort->platform, true) != NULL) {
        g_string_append_printf(
            text,
            "Export %s's %s, and have it filled in: cgrade report %s --out %s "
            "--gradebook FILE\n",
            cohort->platform,
            strcmp(cohort->platform, MOODLE) == 0 ? "grading worksheet" : "gradebook", out, out);
    } else {
        g_string_append_printf(text, "Enter the marks from %s/grades.csv.\n", out);
    }
}

static bool has_provisional(const Cohort *cohort) {
    size_t i = 0;
    while (i < cohort->students->len && !cohort_student(cohort, i)->is_provisional) {
        i++;
    }
    return i < cohort->students->len;
}

void uploads_describe(const char *out, const Course *course, const Cohort *cohort, GString *text) {
    if (cohort->shard_count > 1) {
        g_string_append(text,
                        "\nMerge the shards with 'cgrade report' before you hand anything back.\n");
        return;
    }
    g_string_append_printf(text, "\nTo hand back%s:\n  1. ",
                           has_provisional(cohort) ? ", once the review is finished" : "");
    describe_marks(out, course, cohort, text);
    const char *place = place_of(cohort->platform, false);
    if (place != NULL) {
        g_string_append_printf(text, "  2. Upload %s/feedback.zip %s.\n", out, place);
    } else {
        g_string_append_printf(
            text, "  2. Give each student their own page from %s/feedback.zip.\n", out);
    }
}
