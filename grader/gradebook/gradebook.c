#include "gradebook/gradebook.h"

#include "base/error.h"
#include "base/text.h"

/* What Canvas, Moodle, Blackboard and Brightspace put around the title of a column of marks. */
static const char DECORATION[] = " \\(\\d+\\)\\s*$|^\\s*Assignment: | \\(Real\\)\\s*$|"
                                 "( \\[.*\\])? ?\\|\\d+\\s*$| Points Grade( <.*>)?\\s*$";

static char *bare_heading(Arena *arena, const char *heading) {
    g_autoptr(GRegex) decoration = g_regex_new(DECORATION, G_REGEX_CASELESS, 0, NULL);
    return arena_own(arena, g_regex_replace_literal(decoration, heading, -1, 0, "", 0, NULL),
                     g_free);
}

static bool has_marks(const Sheet *sheet, size_t column) {
    for (size_t i = 0; i < sheet->row_count; i++) {
        const Row *row = &sheet->rows[i];
        if (!is_points_row(row) && strpbrk(row->cells[column], G_CSET_DIGITS) != NULL) {
            return true;
        }
    }
    return false;
}

typedef enum {
    HEADING_EXACT,       /* the very heading that --column gave */
    HEADING_TITLE,       /* the wanted title, once the platform's additions are removed */
    HEADING_OTHER_TITLE, /* a column of marks under some other title */
    HEADING_UNRELATED,
} HeadingMatch;

static HeadingMatch match_heading(const Cohort *cohort, const char *heading, const char *wanted) {
    const char *bare = bare_heading(cohort->arena, heading);
    if (wanted != NULL && heading_equal(heading, wanted)) {
        return HEADING_EXACT;
    }
    if (wanted != NULL
            ? heading_equal(bare, wanted)
            : heading_equal(bare, cohort->title) || heading_equal(bare, cohort->assignment) ||
                  heading_equal(heading, "Grade")) {
        return HEADING_TITLE;
    }
    bool is_total = g_ascii_strncasecmp(bare, "Course total", strlen("Course total")) == 0;
    return strcmp(bare, heading) != 0 && !is_total ? HEADING_OTHER_TITLE : HEADING_UNRELATED;
}

/* Counts the columns whose heading matches in this way, lists them in `headings`, and sets `column`
 * to the last of them. */
static size_t count_matches(const Sheet *sheet, const Cohort *cohort, const char *wanted,
                            HeadingMatch match, size_t *column, GString *headings) {
    size_t count = 0;
    for (size_t i = 0; i < sheet->header.count; i++) {
        const char *heading = sheet->header.cells[i];
        if (match_heading(cohort, heading, wanted) == match) {
            *column = i;
            g_string_append_printf(headings, "%s'%s'", count++ > 0 ? ", " : "", heading);
        }
    }
    return count;
}

bool gradebook_find_column(const Sheet *sheet, const Cohort *cohort, const char *wanted,
                           size_t *column, GError **error) {
    static const HeadingMatch BEST_FIRST[] = {HEADING_EXACT, HEADING_TITLE, HEADING_OTHER_TITLE,
                                              HEADING_UNRELATED};
    g_autoptr(GString) headings = g_string_new("");
    HeadingMatch best = HEADING_UNRELATED;
    size_t count = 0;
    for (size_t i = 0; count == 0 && i < G_N_ELEMENTS(BEST_FIRST); i++) {
        best = BEST_FIRST[i];
        count = count_matches(sheet, cohort, wanted, best, column, headings);
    }
    bool is_named = best == HEADING_EXACT || best == HEADING_TITLE;
    /* If the gradebook has only one assignment, it must be this one, unless it already has marks.
     */
    bool is_free = best == HEADING_OTHER_TITLE && wanted == NULL && !has_marks(sheet, *column);
    return (count == 1 && (is_named || is_free)) ||
           fail_usage(error, "%s:%zu: %s column is headed '%s'; give --column one of %s",
                      sheet->path, sheet->header.line, is_named ? "more than one" : "no",
                      wanted != NULL ? wanted : cohort->title, headings->str);
}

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

static bool read_points(const char *cell, Points *points) {
    g_autofree char *text = g_strdelimit(g_strstrip(g_strdup(cell)), ",", '.');
    return points_parse(text, points);
}

typedef struct {
    Cohort *cohort;
    size_t column;
    int maximum; /* Moodle's "Maximum Grade" column, or NO_COLUMN */
    bool has_commas;
    GHashTable *matched;
    GString *remarks, *unmarked;
    size_t filled;
    Points possible; /* what the gradebook says the column is out of */
} Filling;

#define REMARK(filling, ...) g_string_append_printf((filling)->remarks, "  " __VA_ARGS__)

static const char *mark_for(Filling *filling, const Row *row, const Student *student) {
    Arena *arena = filling->cohort->arena;
    const char *old = row->cells[filling->column];
    if (!student->has_mark) {
        g_string_append_printf(filling->unmarked, "%s%s", filling->unmarked->len > 0 ? ", " : "",
                               student->id);
        return old;
    }
    if (heading_equal(old, "EX")) {
        REMARK(filling, "%s is excused in the gradebook, and stays so.\n", student->id);
        return old;
    }
    Points mark = student->mark;
    if (filling->maximum != NO_COLUMN &&
        read_points(row->cells[filling->maximum], &filling->possible) && mark > filling->possible) {
        REMARK(filling, "%s has %s but gets %s, since Moodle skips a grade above its maximum.\n",
               student->id, points_text(mark).text, points_text(filling->possible).text);
        mark = filling->possible;
    }
    filling->filled++;
    return g_strdelimit(arena_strdup(arena, points_text(mark).text), ".",
                        filling->has_commas ? ',' : '.');
}

static const char *cell_for(Filling *filling, const Row *row, const Enrolment *enrolment) {
    if (enrolment->student != NULL) {
        g_hash_table_add(filling->matched, enrolment->student);
        return mark_for(filling, row, enrolment->student);
    }
    if (is_points_row(row)) {
        read_points(row->cells[filling->column], &filling->possible);
    } else if (enrolment->id != NULL) {
        bool has_name = enrolment->name != NULL && strcmp(enrolment->name, enrolment->id) != 0;
        REMARK(filling, "%s%s%s in the gradebook matches no submission.\n", enrolment->id,
               has_name ? " " : "", has_name ? enrolment->name : "");
    }
    return row->cells[filling->column];
}

static void remark_on_whole(Filling *filling) {
    const Cohort *cohort = filling->cohort;
    bool exceeds = false;
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        exceeds = exceeds || student->mark > filling->possible;
        if (student->has_mark && !g_hash_table_contains(filling->matched, student)) {
            REMARK(filling, "%s has a mark but matches no row of the gradebook.\n", student->id);
        }
    }
    if (filling->unmarked->len > 0) {
        REMARK(filling, "Left as they were, having no mark: %s\n", filling->unmarked->str);
    }
    if (exceeds && filling->maximum == NO_COLUMN) {
        REMARK(filling, "Some marks are above the maximum: check that the platform allows that.\n");
    }
    if (filling->possible != cohort->max_score) {
        REMARK(filling,
               "The column is out of %s, but these marks are out of %s and are not scaled.\n",
               points_text(filling->possible).text, points_text(cohort->max_score).text);
    }
}

bool gradebook_fill(const Sheet *sheet, size_t column, Cohort *cohort, GString *out,
                    GString *remarks, GError **error) {
    const Enrolment *enrolments = roster_match(cohort, sheet, error);
    if (enrolments == NULL) {
        return false;
    }
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);
    size_t start = remarks->len;
    g_autoptr(GString) unmarked = g_string_new("");
    int maximum = row_find(&sheet->header, (const char *[]){"Maximum Grade", NULL});
    Filling filling = {cohort,  column,   maximum, has_decimal_commas(sheet), matched,
                       remarks, unmarked, 0,       cohort->max_score};
    sheet_append_row(out, sheet->header.cells, sheet->header.count, sheet->separator);
    for (size_t i = 0; i < sheet->row_count; i++) {
        const Row *row = &sheet->rows[i];
        g_autofree const char **cells =
            g_memdup2((const void *)row->cells, row->count * sizeof *cells);
        cells[column] = cell_for(&filling, row, &enrolments[i]);
        sheet_append_row(out, cells, row->count, sheet->separator);
    }
    remark_on_whole(&filling);
    g_string_insert(remarks, (gssize)start,
                    arena_printf(cohort->arena, "Gradebook: %zu mark%s filled in under '%s'.\n",
                                 filling.filled, text_plural(filling.filled),
                                 cohort_text(cohort, sheet->header.cells[column])));
    return true;
}
