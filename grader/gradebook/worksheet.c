/* In every language the columns come in this order, and those in brackets depend on settings:
 * identifier, name, [more on the student], status, [group], [more], grade, maximum, [workflow],
 * whether the grade can be changed, time handed in, [typed text], time graded, [comments]. */
#include "gradebook/worksheet.h"

#include <stdlib.h>

enum { AFTER_MAXIMUM = 3 }; /* the fewest columns that follow it */

bool worksheet_is_blank(const char *cell) {
    return cell[strspn(cell, " -")] == '\0';
}

/* One row that was edited, or added for a total, must not hide what a column is. */
static bool most_match(const Sheet *sheet, size_t column, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    size_t count = 0;
    for (size_t i = 0; i < sheet->row_count; i++) {
        count += g_regex_match(regex, sheet->rows[i].cells[column], 0, NULL) ? 1 : 0;
    }
    return 2 * count > sheet->row_count;
}

static size_t count_values(const Sheet *sheet, size_t column) {
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < sheet->row_count; i++) {
        g_hash_table_add(values, (void *)sheet->rows[i].cells[column]);
    }
    return g_hash_table_size(values);
}

static bool holds_times(const Sheet *sheet, size_t column) {
    return most_match(sheet, column, "^\\s*(-|.{0,50}\\d:\\d\\d.{0,8})\\s*$");
}

/* It is one number all the way down, but for a stray cell, and has a word in the next column. */
static bool holds_maximum(const Sheet *sheet, size_t column) {
    return most_match(sheet, column, "^\\s*\\d[\\d.,]*\\s*$") && count_values(sheet, column) <= 2 &&
           most_match(sheet, column + 1, "^\\D+$");
}

static bool read_by_place(const Sheet *sheet, Worksheet *worksheet) {
    size_t width = sheet->header.count;
    size_t maximum = width > AFTER_MAXIMUM ? width - AFTER_MAXIMUM - 1 : 0;
    while (maximum > 1 && !holds_maximum(sheet, maximum)) {
        maximum--;
    }
    size_t submitted = maximum + 1;
    while (submitted < width && !holds_times(sheet, submitted)) {
        submitted++;
    }
    if (maximum <= 1 || submitted + 1 >= width || !most_match(sheet, 0, "^\\D+\\d+\\s*$")) {
        return false;
    }
    /* Under blind marking the second column is the status, which many rows share. */
    bool has_names = maximum > 3 && 2 * count_values(sheet, 1) > sheet->row_count;
    bool has_comments = submitted + 2 < width && !holds_times(sheet, width - 1);
    *worksheet = (Worksheet){has_names ? 1 : NO_COLUMN, (int)maximum - 1, (int)maximum,
                             (int)submitted, has_comments ? (int)width - 1 : NO_COLUMN};
    return true;
}

bool worksheet_is_header(const Row *row) {
    const char *earlier = NULL;
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        size_t stem = strcspn(cell, "(");
        if (stem > 0 && cell[stem] == '(') {
            if (earlier != NULL && strncmp(earlier, cell, stem + 1) == 0) {
                return true;
            }
            earlier = cell;
        }
    }
    return false;
}

bool worksheet_read(const Sheet *sheet, bool is_expected, Worksheet *worksheet) {
    const Row *header = &sheet->header;
    *worksheet =
        (Worksheet){row_find(header, HEADINGS("Full name")), row_find(header, HEADINGS("Grade")),
                    row_find(header, HEADINGS("Maximum grade")),
                    row_find(header, HEADINGS("Last modified (submission)")),
                    row_find(header, HEADINGS("Feedback comments"))};
    if (worksheet->maximum != NO_COLUMN || worksheet->submitted != NO_COLUMN ||
        (worksheet->grade != NO_COLUMN && row_find(header, HEADINGS("Identifier")) != NO_COLUMN)) {
        return true;
    }
    *worksheet = (Worksheet){NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN};
    return is_expected && read_by_place(sheet, worksheet);
}

/* How each month starts in English, German, Dutch, the Scandinavian languages, French, Spanish,
 * Catalan, Portuguese and Italian. Finnish's November must not pass for March. */
#define MONTH                                                                                      \
    "(?:(?<m1>j[aä]n|ene|gen)|(?<m2>feb|f[eé]v)|(?<m3>m[aä]r(?!r)|maart|mrt)|(?<m4>a[pvb]r)|"   \
    "(?<m5>ma[yijg]|mei)|(?<m6>jun|juin|giu)|(?<m7>jul|juil|lug)|(?<m8>aug|ao[uû]|ago)|"          \
    "(?<m9>se[pt])|(?<m10>o[cktu]t)|(?<m11>nov)|(?<m12>d[eé][czs]|dic))\\pL*\\.?"

/* Dates that are all digits count only with the year first, since 03/04 could be either month. */
static const char TIME_PATTERN[] = "(*UCP)(?<!\\d)(?:(?<day>\\d\\d?)\\.?\\s(?:de\\s|d['’])?" MONTH
                                   ",?\\s(?:del?\\s)?(?<year>\\d{4})|"
                                   "(?<!\\pL)" MONTH "\\s(?<day>\\d\\d?),?\\s(?<year>\\d{4})|"
                                   "(?<year>\\d{4})-(?<month>\\d\\d)-(?<day>\\d\\d))"
                                   "\\D+(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::\\d\\d)?\\s*(?:(?<am>"
                                   "a)\\.?\\s?m\\.?|(?<pm>p)\\.?\\s?m\\.?)?\\s*$";

/* -1 if the group took no part in the match. */
static int number_in(const GMatchInfo *match, const char *group) {
    g_autofree char *text = g_match_info_fetch_named(match, group);
    return text != NULL && *text != '\0' ? (int)strtol(text, NULL, 10) : -1;
}

const char *worksheet_time(Arena *arena, const char *cell) {
    static GRegex *form;
    if (form == NULL) {
        form = g_regex_new(TIME_PATTERN, G_REGEX_CASELESS | G_REGEX_DUPNAMES, 0, NULL);
    }
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, cell, 0, &match)) {
        return NULL;
    }
    int month = number_in(match, "month");
    for (int i = 1; month < 0 && i <= G_DATE_DECEMBER; i++) {
        g_autofree char *group = g_strdup_printf("m%d", i);
        month = number_in(match, group) == 0 ? i : month;
    }
    int hour = number_in(match, "hour");
    bool is_pm = number_in(match, "pm") == 0;
    hour = is_pm || number_in(match, "am") == 0 ? hour % 12 + (is_pm ? 12 : 0) : hour;
    g_autoptr(GDateTime) time =
        g_date_time_new_utc(number_in(match, "year"), month, number_in(match, "day"), hour,
                            number_in(match, "minute"), 0);
    return time != NULL ? arena_own(arena, g_date_time_format(time, "%F %T"), g_free) : NULL;
}
