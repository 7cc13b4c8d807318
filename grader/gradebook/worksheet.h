/* Moodle's offline grading worksheet. Its headings are in the user's language, so a column whose
 * heading is not the English one is found by its place and by what it holds. */
#pragma once

#include "gradebook/sheet.h"

/* Each is a column, or NO_COLUMN. */
typedef struct {
    int name, grade, maximum, submitted, comments;
} Worksheet;

/* False if the sheet is something else, and then every column is NO_COLUMN. A sheet with unknown
 * headings is considered only if a worksheet `is_expected`, the download being Moodle's. */
bool worksheet_read(const Sheet *sheet, bool is_expected, Worksheet *worksheet);

/* Whether the row has a pair of headings such as "Last modified (submission)" and "Last modified
 * (grade)", as a worksheet has in nearly every language. */
bool worksheet_is_header(const Row *row);

/* Whether the cell stands for no value. */
bool worksheet_is_blank(const char *cell);

/* Rewrites a time such as "Tuesday, 4 March 2031, 5:15 PM" as moment_parse() reads it, in the
 * arena. NULL if its month is not named in a language that is known, or it is not a time. */
const char *worksheet_time(Arena *arena, const char *cell);
