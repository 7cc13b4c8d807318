#include "class/fit.h"

#include "base/error.h"
#include "base/text.h"
#include "gradebook/group_names.h"
#include "gradebook/worksheet.h"
#include "intake/platform.h"

static bool read_worksheet(const Cohort *cohort, const Sheet *sheet, Worksheet *worksheet) {
    return sheet->path != NULL &&
           worksheet_read(sheet, g_strcmp0(cohort->platform, MOODLE) == 0, worksheet);
}

/* A worksheet that names groups is a roster too, since the download names no member. */
static bool enrol_groups(Cohort *cohort, const Sheet *sheet, GError **error) {
    Worksheet worksheet;
    return !read_worksheet(cohort, sheet, &worksheet) ||
           group_names_read(cohort, sheet).column == NO_COLUMN ||
           roster_apply(cohort, sheet, error);
}

static void remark_on_extension(const ClassPolicy *policy, const Student *student,
                                const Sheet *sheet, const Row *row, GString *remarks) {
    int status = row_find(&sheet->header, HEADINGS("Status"));
    if (status != NO_COLUMN && strstr(row->cells[status], "Extension granted") != NULL &&
        policy_is_late(policy, student, student->submitted, false)) {
        g_string_append_printf(
            remarks, "%s:%zu: %s is late by the policy, but has an extension in Moodle.\n",
            sheet->path, row->line, student->id);
    }
}

/* Moodle's download has no times, so they come from its worksheet. One that cannot be read is an
 * error only if a mark could depend on it. */
static bool take_times(const ClassPolicy *policy, Cohort *cohort, const Sheet *sheet, int column,
                       const Enrolment *enrolments, GString *remarks, GError **error) {
    for (size_t i = 0; i < sheet->row_count; i++) {
        Student *student = enrolments[i].student;
        const Row *row = &sheet->rows[i];
        const char *cell = row->cells[column];
        if (student == NULL || (student->is_absent && student->group == NULL) ||
            worksheet_is_blank(cell)) {
            continue;
        }
        student->submitted = worksheet_time(cohort->arena, cell);
        if (student->submitted == NULL && policy->charges) {
            return fail_usage(
                error,
                "%s:%zu: the time '%s' is ambiguous or in an unknown language; download "
                "the worksheet in English, and do not save it from a spreadsheet",
                sheet->path, row->line, cell);
        }
        remark_on_extension(policy, student, sheet, row, remarks);
    }
    if (policy->charges) {
        g_string_append_printf(
            remarks, "The times are from %s, which must be as new as the download.\n", sheet->path);
    }
    return true;
}

static void find_participants(const Sheet *sheet, const Enrolment *enrolments) {
    int column = MAX(row_find(&sheet->header, HEADINGS("Identifier")), 0);
    for (size_t i = 0; i < sheet->row_count; i++) {
        const char *cell = sheet->rows[i].cells[column];
        Student *student = enrolments[i].student;
        if (student != NULL && strcmp(cell + strcspn(cell, G_CSET_DIGITS), student->id) == 0) {
            student->is_participant = true;
        }
    }
}

static bool apply_worksheet(const ClassPolicy *policy, Cohort *cohort, const Sheet *sheet,
                            GString *remarks, GError **error) {
    Worksheet worksheet;
    if (!read_worksheet(cohort, sheet, &worksheet)) {
        return true;
    }
    const Enrolment *enrolments = roster_match(cohort, sheet, error);
    if (enrolments == NULL) {
        return false;
    }
    find_participants(sheet, enrolments);
    return worksheet.submitted == NO_COLUMN ||
           take_times(policy, cohort, sheet, worksheet.submitted, enrolments, remarks, error);
}

static void remark_on_fences(const Sheet *sheet, GString *remarks) {
    if (sheet->fence_count > 0) {
        g_string_append_printf(remarks, "%s: skipped %zu line%s of Markdown fence.\n", sheet->path,
                               sheet->fence_count, text_plural(sheet->fence_count));
    }
}

bool course_enrol(Course *course, Cohort *cohort, GError **error) {
    const Sheet *roster = &course->roster;
    const Sheet *export = &course->gradebook.sheet;
    Worksheet worksheet;
    const Sheet *timed = read_worksheet(cohort, export, &worksheet) ? export : roster;
    GString *remarks = g_string_new("");
    cohort->max_score = cohort->max_of_steps + course->policy.rubric.max_score;
    remark_on_fences(roster, remarks);
    remark_on_fences(export, remarks);
    bool is_fit = decisions_check(course->decisions, cohort->assignment, error) &&
                  enrol_groups(cohort, export, error) &&
                  (roster->path == NULL || roster_apply(cohort, roster, error)) &&
                  apply_worksheet(&course->policy, cohort, timed, remarks, error);
    course->remarks = arena_take(cohort->arena, remarks).data;
    return is_fit;
}

bool course_fit(Course *course, Cohort *cohort, GError **error) {
    const Sheet *export = &course->gradebook.sheet;
    return course_enrol(course, cohort, error) &&
           (export->path == NULL || (roster_match(cohort, export, error) != NULL &&
                                     gradebook_fit(&course->gradebook, cohort, error)));
}
