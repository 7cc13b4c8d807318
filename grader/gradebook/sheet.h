/* Reads and writes tables as spreadsheets and platforms save them: separated by commas, semicolons
 * or tabs, with or without a byte-order mark, and perhaps with title rows or blank rows. */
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

/* `rate` says how much a row looks like the header; the first row with the highest rating is taken
 * for it. Errors are usage errors that name the line. The sheet lives in the arena. */
bool sheet_parse(Arena *arena, const char *path, Bytes content, int (*rate)(const Row *row),
                 Sheet *sheet, GError **error);

/* Whether these are the same apart from letter case, spaces and punctuation. */
bool heading_equal(const char *a, const char *b);

/* The column that has the earliest of these NULL-terminated headings, or NO_COLUMN. */
int row_find(const Row *row, const char *const *headings);

/* sheet_append_cells() puts the separator after every cell; sheet_append_row() ends the row after
 * the last. Text that a spreadsheet would run as a formula gets a ' before it. NULL is an empty
 * cell. */
void sheet_append_cells(GString *out, const char *const *cells, size_t count, char separator);
void sheet_append_row(GString *out, const char *const *cells, size_t count, char separator);
