/* Works out from a gradebook's headings whose table it is, which column takes the marks, and what
 * that column is out of. */
#include "gradebook/gradebook.h"

#include "base/error.h"
#include "gradebook/worksheet.h"
#include "intake/platform.h"

#include <math.h>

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

static bool find_column(const Sheet *sheet, const Cohort *cohort, const char *wanted,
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

bool gradebook_read_points(const char *cell, Points *points) {
    g_autofree char *text = g_strstrip(g_strdup(cell));
    g_autoptr(GString) number = g_string_new("");
    /* The last point or comma is the decimal mark, and any before it group thousands. */
    for (const char *at = text; *at != '\0'; at++) {
        bool is_mark = *at == '.' || *at == ',';
        if (!is_mark || strpbrk(at + 1, ".,") == NULL) {
            g_string_append_c(number, is_mark ? '.' : *at);
        }
    }
    char *end = NULL;
    double value = g_ascii_strtod(number->str, &end);
    bool is_read = end != number->str && *end == '\0' && fabs(value) <= 1e6;
    *points = is_read ? llround(value * POINT) : *points;
    return is_read;
}

/* Blackboard's "[Total Pts: 1,000 Score] |88", in any language, or Brightspace's "MaxPoints:100".
 */
static char *maximum_in_heading(const char *heading) {
    g_autoptr(GRegex) form = g_regex_new("(?|\\[[^][]*:[^][\\d]*(\\d[\\d.,]*)[^][]*\\] "
                                         "?(?:\\|\\d+)?\\s*$|<.*MaxPoints: ?(\\d[\\d.,]*))",
                                         G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, heading, 0, &match)) {
        return g_strdup("");
    }
    g_autofree char *number = g_match_info_fetch(match, 1);
    g_autoptr(GRegex) thousands = g_regex_new("[.,](?=000$)|,(?=\\d{3}$)", 0, 0, NULL);
    return g_regex_replace_literal(thousands, number, -1, 0, "", 0, NULL);
}

static Points find_maximum(const Sheet *sheet, size_t column, const Worksheet *worksheet) {
    Points maximum = NO_MAXIMUM;
    g_autofree char *in_heading = maximum_in_heading(sheet->header.cells[column]);
    gradebook_read_points(in_heading, &maximum);
    for (size_t i = 0; maximum == NO_MAXIMUM && i < sheet->row_count; i++) {
        const Row *row = &sheet->rows[i];
        if (worksheet->maximum != NO_COLUMN) {
            gradebook_read_points(row->cells[worksheet->maximum], &maximum);
        } else if (is_points_row(row)) {
            gradebook_read_points(row->cells[column], &maximum);
        }
    }
    return maximum;
}

static const char *platform_of(const char *heading) {
    static const struct {
        const char *platform, *pattern;
    } SIGNS[] = {{BLACKBOARD, "\\|\\d+\\s*$|\\[Total Pts"},
                 {BRIGHTSPACE, " Points Grade( <.*>)?\\s*$"},
                 {MOODLE, " \\(Real\\)\\s*$"},
                 {CANVAS, " \\(\\d+\\)\\s*$"}};
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++) {
        if (g_regex_match_simple(SIGNS[i].pattern, heading, G_REGEX_CASELESS, 0)) {
            return SIGNS[i].platform;
        }
    }
    return NULL;
}

/* Blackboard's feedback belongs to the nearest column of marks before it. */
static int find_feedback_column(const Row *header, size_t column) {
    for (size_t i = column + 1; i < header->count && platform_of(header->cells[i]) == NULL; i++) {
        if (heading_equal(header->cells[i], FEEDBACK_HEADING)) {
            return (int)i;
        }
    }
    return NO_COLUMN;
}

static bool check_scaling(const Gradebook *gradebook, const Cohort *cohort, GError **error) {
    const Sheet *sheet = &gradebook->sheet;
    const char *heading = sheet->header.cells[gradebook->column];
    if (gradebook->maximum == cohort->max_score || gradebook->scaling == SCALING_OFF) {
        return true;
    }
    if (gradebook->scaling == SCALING_ON) {
        return (gradebook->maximum > 0 && cohort->max_score > 0) ||
               fail_usage(error,
                          "%s:%zu: there is no maximum for '%s' to scale to; give --no-scale",
                          sheet->path, sheet->header.line, heading);
    }
    return gradebook->maximum == NO_MAXIMUM ||
           fail_usage(error,
                      "%s:%zu: '%s' is out of %s, but the assignment is out of %s; give --scale to "
                      "scale the marks, or --no-scale to enter them as they are",
                      sheet->path, sheet->header.line, heading,
                      points_text(gradebook->maximum).text, points_text(cohort->max_score).text);
}

static bool check_comments(const Gradebook *gradebook, GError **error) {
    return !gradebook->has_comments || gradebook->comment_column != NO_COLUMN ||
           gradebook->platform == BLACKBOARD ||
           fail_usage(error, "%s:%zu: %s, or give --no-comments", gradebook->sheet.path,
                      gradebook->sheet.header.line,
                      gradebook->is_worksheet
                          ? "the worksheet has no column for comments; turn on the assignment's "
                            "'Feedback comments' and download it again"
                          : "this table cannot carry comments; use Blackboard's grade centre or "
                            "Moodle's grading worksheet");
}

bool gradebook_fit(Gradebook *gradebook, const Cohort *cohort, GError **error) {
    const Sheet *sheet = &gradebook->sheet;
    Worksheet worksheet;
    gradebook->is_worksheet =
        worksheet_read(sheet, g_strcmp0(cohort->platform, MOODLE) == 0, &worksheet);
    if (worksheet.grade != NO_COLUMN && gradebook->wanted == NULL) {
        gradebook->column = (size_t)worksheet.grade;
    } else if (!find_column(sheet, cohort, gradebook->wanted, &gradebook->column, error)) {
        return false;
    }
    gradebook->platform =
        gradebook->is_worksheet ? MOODLE : platform_of(sheet->header.cells[gradebook->column]);
    gradebook->maximum = find_maximum(sheet, gradebook->column, &worksheet);
    gradebook->comment_column = gradebook->platform == BLACKBOARD
                                    ? find_feedback_column(&sheet->header, gradebook->column)
                                    : worksheet.comments;
    return check_scaling(gradebook, cohort, error) && check_comments(gradebook, error);
}
