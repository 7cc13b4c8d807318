/* Tables as spreadsheets and platforms save them: with commas, semicolons or tabs, with or without
 * a byte-order mark, and with titles or blank rows about. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char **cells; /* as many as the sheet has columns */
    size_t count;
    size_t line;
} Row;

typedef struct {
    const char *path;
    char separator;
    Row header;
    Row *rows; /* those below the header that are not blank */
    size_t row_count;
} Sheet;

enum { NO_COLUMN = -1 };

/* The header is the first of the rows for which `rate` gives the most. Errors are usage errors that
 * name the line. It all lives in the arena. */
bool sheet_parse(Arena *arena, const char *path, Bytes content, int (*rate)(const Row *row),
                 Sheet *sheet, GError **error);

/* Whether these are the same apart from letter case, spaces and punctuation. */
bool heading_equal(const char *a, const char *b);

/* The column that has the earliest of these NULL-terminated headings, or NO_COLUMN. */
int row_find(const Row *row, const char *const *headings);

/* Each cell is followed by the separator, or ends the row. None can be taken for a formula, and
 * NULL is an empty one. */
void sheet_append_cells(GString *out, const char *const *cells, size_t count, char separator);
void sheet_append_row(GString *out, const char *const *cells, size_t count, char separator);
