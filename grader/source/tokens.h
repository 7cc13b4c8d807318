/* C source as tokens. It never fails, since it also reads code that does not compile. */
#pragma once

#include "base/arena.h"

typedef enum {
    TOKEN_WORD, /* an identifier or keyword */
    TOKEN_NUMBER,
    TOKEN_CHAR,
    TOKEN_STRING,
    TOKEN_PUNCTUATOR,
    TOKEN_DIRECTIVE, /* a whole preprocessor line */
} TokenKind;

typedef struct {
    TokenKind kind;
    Bytes text;          /* points into the source */
    size_t line, column; /* from 1; the column counts bytes */
} Token;

typedef struct {
    Token *items;
    size_t count;
} Tokens;

/* Leaves out comments. An unclosed quote ends with its line. */
Tokens tokenize(Arena *arena, Bytes source);

/* The same, but a directive is split into tokens like any other line, starting with its `#`. */
Tokens tokenize_all(Arena *arena, Bytes source);

static inline bool token_is(const Token *token, const char *text) {
    return bytes_equal(token->text, bytes_of(text));
}

/* Whether it is one of the texts in `list`, which has a space between each two: "; , =". */
bool token_in(const Token *token, const char *list);

/* Whether it is a directive with a name in such a list: "if ifdef". */
bool token_directs(const Token *token, const char *list);

#define OPENING_DIRECTIVES "if ifdef ifndef"
#define BRANCH_DIRECTIVES "else elif elifdef elifndef"

/* By how much the token deepens the nesting of braces: 1, 0 or -1. */
static inline int token_brace_step(const Token *token) {
    return (int)token_is(token, "{") - (int)token_is(token, "}");
}
