/* The tokens of one function's body, with its brackets paired up. */
#pragma once

#include "source/outline.h"

typedef struct BodyToken BodyToken;
struct BodyToken {
    Token token;
    const BodyToken *parent; /* the nearest bracket that is open here; NULL for the body's own */
    const BodyToken *closer; /* of an opening bracket; any other token is its own */
    bool is_block;           /* a brace of statements, and not of a struct or an initialiser */
};

/* So many empty tokens lie on either side of a body, so that a token's neighbours can always be
 * read. */
enum { BODY_MARGIN = 4 };

/* From the body's opening brace, without directives; its end is that token's `closer`. NULL if the
 * brackets do not pair up. It is in the arena. */
const BodyToken *body_read(Arena *arena, const Definition *definition);

static inline bool body_is(const BodyToken *token, const char *text) {
    return token_is(&token->token, text);
}

/* Whether it is one of these words, which are separated by spaces. */
bool token_is_any(const Token *token, const char *words);

static inline bool body_is_any(const BodyToken *token, const char *words) {
    return token_is_any(&token->token, words);
}

/* Whether a statement of a block starts here: not one that an `if`, a loop or a label governs. */
bool body_starts_statement(const BodyToken *token);

/* The first token from here on, within the same brackets, that is one of `words`. If there is none,
 * the closing bracket. */
const BodyToken *body_find(const BodyToken *token, const char *words);
