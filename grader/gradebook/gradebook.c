#include "gradebook/gradebook.h"

#include "base/text.h"
#include "gradebook/comment.h"
#include "intake/platform.h"

static bool has_decimal_commas(const Sheet *sheet) {
    g_autoptr(GRegex) number = g_regex_new("^\\s*-?\\d+,\\d\\d?\\s*$", 0, 0, NULL);
    for (size_t i = 0; i < sheet->row_count; i++) {
        for (size_t j = 0; j < sheet->header.count; j++) {
            const char *cell = sheet->rows[i].cells[j];
            if (strchr(cell, ',') != NULL && g_regex_match(number, cell, 0, NULL)) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    const Gradebook *gradebook;
    Cohort *cohort;
    bool has_commas, scales;
    int unlocked; /* Moodle's column "Grade can be changed", or NO_COLUMN */
    GHashTable *matched;
    GString *remarks, *unmarked, *commented, *barred;
    size_t filled;
    bool exceeds; /* a mark was entered that is above the maximum */
} Filling;

#define REMARK(filling, ...) g_string_append_printf((filling)->remarks, "  " __VA_ARGS__)

static Points mark_to_enter(Filling *filling, const Student *student) {
    Points maximum = filling->gradebook->maximum;
    Points own = filling->cohort->max_score;
    Points mark = filling->scales ? (2 * student->mark * maximum + own) / (2 * own) : student->mark;
    if (filling->gradebook->is_worksheet && maximum != NO_MAXIMUM && mark > maximum) {
        REMARK(filling, "%s has %s but gets %s, since Moodle skips a grade above its maximum.\n",
               student->id, points_text(mark).text, points_text(maximum).text);
        return maximum;
    }
    filling->exceeds |= mark > (maximum != NO_MAXIMUM ? maximum : own);
    return mark;
}

static bool holds_other_mark(const char *cell, Points mark) {
    Points old = 0;
    return gradebook_read_points(cell, &old)
               ? old != mark
               : !cell_is_any(cell, HEADINGS("-", "N/A", "Needs Grading", "In Progress"));
}

/* The new cell, or NULL if the row stays as it is. */
static const char *mark_for(Filling *filling, const Student *student, const char *old) {
    if (!student->has_mark) {
        text_list(filling->unmarked, ", ", student->id);
        return NULL;
    }
    if (cell_is_any(old, HEADINGS("EX", "Excused", "Exempt"))) {
        REMARK(filling, "%s is excused in the gradebook, and stays so.\n", student->id);
        return NULL;
    }
    Points mark = mark_to_enter(filling, student);
    if (holds_other_mark(old, mark)) {
        REMARK(filling, "%s had %s in the gradebook, and now has %s.\n", student->id,
               cohort_text(filling->cohort, old), points_text(mark).text);
    }
    filling->filled++;
    return g_strdelimit(arena_strdup(filling->cohort->arena, points_text(mark).text), ".",
                        filling->has_commas ? ',' : '.');
}

/* What Blackboard puts after a column of marks, if it is exported with its comments. */
static const char *const COMMENT_HEADINGS[] = {"Grading Notes", "Notes Format", FEEDBACK_HEADING,
                                               "Feedback Format"};
enum { FEEDBACK_OFFSET = 3 }; /* from the column of marks */

static bool adds_columns(const Gradebook *gradebook) {
    return gradebook->has_comments && gradebook->comment_column == NO_COLUMN;
}

static void add_comment(Filling *filling, const Student *student, GPtrArray *cells, Arena *arena) {
    const Gradebook *gradebook = filling->gradebook;
    size_t column = adds_columns(gradebook) ? gradebook->column + FEEDBACK_OFFSET
                                            : (size_t)gradebook->comment_column;
    const char *old = cells->pdata[column];
    if (old[strspn(old, " ")] != '\0' && !comment_is_ours(old)) {
        text_list(filling->commented, ", ", student->id);
        return;
    }
    cells->pdata[column] = (void *)sheet_guard(arena, student->comment);
    const Row *header = &gradebook->sheet.header;
    if (adds_columns(gradebook) || (column + 1 < header->count &&
                                    heading_equal(header->cells[column + 1], "Feedback Format"))) {
        cells->pdata[column + 1] = "SMART_TEXT";
    }
}

/* The row's cells, with those for comments added if need be. */
static GPtrArray *cells_of(const Gradebook *gradebook, const Row *row) {
    GPtrArray *cells = g_ptr_array_new();
    for (size_t i = 0; i < row->count; i++) {
        g_ptr_array_add(cells, (void *)row->cells[i]);
        if (i == gradebook->column && adds_columns(gradebook)) {
            for (size_t j = 0; j < G_N_ELEMENTS(COMMENT_HEADINGS); j++) {
                g_ptr_array_add(
                    cells, (void *)(row == &gradebook->sheet.header ? COMMENT_HEADINGS[j] : ""));
            }
        }
    }
    return cells;
}

static void append_row(Filling *filling, const Row *row, const Enrolment *enrolment, GString *out) {
    const Gradebook *gradebook = filling->gradebook;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) cells = cells_of(gradebook, row);
    const char *mark = NULL;
    if (enrolment->student != NULL) {
        g_hash_table_add(filling->matched, enrolment->student);
        mark = mark_for(filling, enrolment->student, row->cells[gradebook->column]);
    } else if (enrolment->id != NULL) {
        bool has_name = enrolment->name != NULL && strcmp(enrolment->name, enrolment->id) != 0;
        REMARK(filling, "%s%s%s in the gradebook matches no submission.\n", enrolment->id,
               has_name ? " " : "", has_name ? enrolment->name : "");
    }
    if (mark != NULL) {
        cells->pdata[gradebook->column] = (void *)mark;
        if (filling->unlocked != NO_COLUMN && heading_equal(row->cells[filling->unlocked], "No")) {
            REMARK(filling, "%s has a grade that is locked, so Moodle will skip it.\n",
                   enrolment->student->id);
        }
        if (gradebook->platform == CANVAS && heading_equal(row->cells[gradebook->column], "N/A")) {
            text_list(filling->barred, ", ", enrolment->student->id);
        }
        if (gradebook->has_comments) {
            add_comment(filling, enrolment->student, cells, arena);
        }
    }
    sheet_append_verbatim(out, &gradebook->sheet, (const char **)cells->pdata, cells->len);
}

/* Canvas enters each member's mark for the whole group, so the last would win. */
static void remark_on_groups(Filling *filling) {
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) uneven = g_string_new("");
    for (size_t i = 0; i < filling->cohort->students->len; i++) {
        Student *student = cohort_student(filling->cohort, i);
        if (student->group == NULL || !student->has_mark) {
            continue;
        }
        const Student *first = g_hash_table_lookup(firsts, student->group);
        if (first == NULL) {
            g_hash_table_insert(firsts, (void *)student->group, student);
        } else if (first->mark != student->mark &&
                   g_hash_table_add(listed, (void *)student->group)) {
            text_list(uneven, ", ", student->group);
        }
    }
    if (uneven->len > 0) {
        REMARK(filling,
               "Turn on 'Assign grades to each student individually' in Canvas before you import, "
               "since marks differ within: %s\n",
               uneven->str);
    }
}

static void remark_on_import(Filling *filling) {
    const Gradebook *gradebook = filling->gradebook;
    if (filling->barred->len > 0) {
        REMARK(
            filling,
            "Canvas will skip these, whose N/A means unassigned, or anonymous and unposted: %s\n",
            filling->barred->str);
    }
    if (gradebook->is_worksheet &&
        row_find(&gradebook->sheet.header, HEADINGS("Scale")) != NO_COLUMN) {
        REMARK(filling,
               "The assignment is graded on a scale, and Moodle skips any mark not on it.\n");
    }
    if (gradebook->platform == CANVAS) {
        remark_on_groups(filling);
    }
}

static void remark_on_whole(Filling *filling) {
    const Cohort *cohort = filling->cohort;
    const Gradebook *gradebook = filling->gradebook;
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        if (student->has_mark && !g_hash_table_contains(filling->matched, student)) {
            REMARK(filling, "%s has a mark but matches no row of the gradebook.\n", student->id);
        }
    }
    if (filling->unmarked->len > 0) {
        REMARK(filling, "Left as they were, having no mark: %s\n", filling->unmarked->str);
    }
    if (filling->commented->len > 0) {
        REMARK(filling, "Kept the comment that was already there for: %s\n",
               filling->commented->str);
    }
    if (filling->exceeds) {
        REMARK(filling, "Some marks are above the maximum: check that the platform allows that.\n");
    }
    if (filling->scales) {
        REMARK(filling,
               "Marks out of %s are scaled to %s, and rounded to the nearest 0.01, a half up.\n",
               points_text(cohort->max_score).text, points_text(gradebook->maximum).text);
    } else if (gradebook->maximum == NO_MAXIMUM) {
        REMARK(filling, "The table gives no maximum: check that the column is out of %s.\n",
               points_text(cohort->max_score).text);
    } else if (gradebook->maximum != cohort->max_score) {
        REMARK(filling,
               "The column is out of %s, but these marks are out of %s and are not scaled.\n",
               points_text(gradebook->maximum).text, points_text(cohort->max_score).text);
    }
}

bool gradebook_fill(const Gradebook *gradebook, Cohort *cohort, GString *out, GString *remarks,
                    GError **error) {
    const Sheet *sheet = &gradebook->sheet;
    const Enrolment *enrolments = roster_match(cohort, sheet, error);
    if (enrolments == NULL) {
        return false;
    }
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    size_t start = remarks->len;
    g_autoptr(GString) unmarked = g_string_new("");
    g_autoptr(GString) commented = g_string_new("");
    g_autoptr(GString) barred = g_string_new("");
    Filling filling = {.gradebook = gradebook,
                       .cohort = cohort,
                       .has_commas = has_decimal_commas(sheet),
                       .scales = gradebook->scaling == SCALING_ON &&
                                 gradebook->maximum != cohort->max_score,
                       .unlocked = row_find(&sheet->header, HEADINGS("Grade can be changed")),
                       .matched = matched,
                       .remarks = remarks,
                       .unmarked = unmarked,
                       .commented = commented,
                       .barred = barred};
    g_autoptr(GPtrArray) headings = cells_of(gradebook, &sheet->header);
    sheet_append_verbatim(out, sheet, (const char **)headings->pdata, headings->len);
    for (size_t i = 0; i < sheet->row_count; i++) {
        append_row(&filling, &sheet->rows[i], &enrolments[i], out);
    }
    remark_on_whole(&filling);
    remark_on_import(&filling);
    g_string_insert(remarks, (gssize)start,
                    arena_printf(cohort->arena, "Gradebook: %zu mark%s filled in under '%s'.\n",
                                 filling.filled, text_plural(filling.filled),
                                 cohort_text(cohort, sheet->header.cells[gradebook->column])));
    return true;
}
