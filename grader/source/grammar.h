/* Just enough of C's grammar to recognise a heading or a declaration, without a preprocessor. */
#pragma once

#include "source/tokens.h"

typedef struct {
    Arena *arena;
    const Token *first, *end; /* the token at `end` is empty and starts a line, so it can be read */
    const Token **partners;   /* for each token: the `}` that closes it, or NULL */
    GHashTable *uses;         /* how the file uses each word; filled when it is first needed */
} Grammar;

/* It is in the arena. What `#if 0` disables is left out, and so are the braces of an #else branch
 * that only repeats those that the first branch leaves open. */
Grammar *grammar_read(Arena *arena, Bytes source);

static inline bool grammar_starts_line(const Grammar *grammar, const Token *token) {
    return token == grammar->first || token->line > token[-1].line;
}

static inline const Token *grammar_partner(const Grammar *grammar, const Token *open) {
    return grammar->partners[open - grammar->first];
}

/* The last token on the line of this one. */
const Token *grammar_line_end(const Grammar *grammar, const Token *token);

/* A word that is not one of C's own. */
bool grammar_is_name(const Token *token);

/* A word such as `return`, which belongs only inside a function. */
bool grammar_is_statement(const Token *token);

/* A word such as `static` or `const`, which goes with a type but is none. */
bool grammar_is_qualifier(const Token *token);

/* A word that can start a declaration: one of C's own, or a name that the file uses as a type. */
bool grammar_is_type(Grammar *grammar, const Token *token);

/* A name that the file calls, or declares as a function, somewhere else. */
bool grammar_is_called(Grammar *grammar, const Token *token);

/* If a function's heading starts here, in the old style or the new, the `{` of its body. */
const Token *grammar_heading(Grammar *grammar, const Token *first);

/* If a declaration starts here, its last token. That is not a `;` if the next line plainly starts
 * something else. */
const Token *grammar_declaration(Grammar *grammar, const Token *first);
