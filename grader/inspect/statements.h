/* The statements of a submission, each with an insertion that tells the runner when it begins. */
#pragma once

#include "source/body.h"
#include "source/functions.h"
#include "source/insertions.h"

/* For an `if`, a loop or a `switch`, this is just its heading. */
typedef struct {
    const char *file, *function;
    const BodyToken *first, *end;
    const BodyToken *after; /* the token after it and all that it governs */
    int governor;           /* the number of the heading that decides whether it runs, or -1 */
    bool is_else;           /* it runs when that `if` is false */
} Statement;

typedef struct {
    Statement *items; /* in the order of the source; the runner knows each by its index */
    size_t count;
    Insertions insertions; /* must come before any others */
} Statements;

/* At most MAX_STATEMENTS of them, in the functions' arena. */
Statements statements_read(const Functions *functions);

static inline size_t statement_line(const Statement *statement) {
    return statement->first->token.line;
}

static inline size_t statement_last_line(const Statement *statement) {
    return statement->end[statement->end > statement->first ? -1 : 0].token.line;
}

static inline bool statement_has_line(const Statement *statement, const char *file, size_t line) {
    return g_strcmp0(statement->file, file) == 0 && statement_line(statement) <= line &&
           line <= statement_last_line(statement);
}

/* Its first token that is one of these words, which are separated by spaces; or NULL. */
const BodyToken *statement_find(const Statement *statement, const char *words);

/* Its first string literal, or NULL. */
const BodyToken *statement_string(const Statement *statement);

bool statement_declares(const Statement *statement);

static inline bool statement_prints(const Statement *statement) {
    return statement_find(statement, "printf puts putchar fprintf fputs fputc putc fwrite") != NULL;
}

static inline bool statement_reads(const Statement *statement) {
    return statement_find(statement, "scanf fscanf getchar getc fgetc gets fgets getline") != NULL;
}

static inline bool statement_is_loop(const Statement *statement) {
    return body_is_any(statement->first, "for while do");
}
