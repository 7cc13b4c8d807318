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
    size_t fence_count; /* lines skipped as Markdown's ``` */
    bool quotes_all;    /* as Blackboard does, whether or not a cell needs it */
} Sheet;

enum { NO_COLUMN = -1 };

#define HEADINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `rate` says how much a row looks like the header; the first row with the highest rating is taken
 * for it. Errors are usage errors that name the line. The sheet lives in the arena. */
bool sheet_parse(Arena *arena, const char *path, Bytes content, int (*rate)(const Row *row),
                 Sheet *sheet, GError **error);

/* Whether these are the same apart from letter case, spaces and punctuation. */
bool heading_equal(const char *a, const char *b);

/* The column that has the earliest of these NULL-terminated headings, or NO_COLUMN. */
int row_find(const Row *row, const char *const *headings);

/* Whether the cell is one of these NULL-terminated words, as heading_equal() compares them. */
bool cell_is_any(const char *cell, const char *const *words);

/* sheet_append_cells() puts the separator after every cell; sheet_append_row() ends the row after
 * the last. Text that a spreadsheet would run as a formula gets a ' before it. NULL is an empty
 * cell. */
void sheet_append_cells(GString *out, const char *const *cells, size_t count, char separator);
void sheet_append_row(GString *out, const char *const *cells, size_t count, char separator);

/* The text with a ' before whatever a spreadsheet would run as a formula, in the arena. */
const char *sheet_guard(Arena *arena, const char *text);

/* Appends a row in the sheet's own style, with every cell exactly as it is given. */
void sheet_append_verbatim(GString *out, const Sheet *sheet, const char *const *cells,
                           size_t count);
