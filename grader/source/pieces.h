/* A source file as a row of functions, declarations, directives and stray text. Every token belongs
 * to one piece, even if the file does not compile. */
#pragma once

#include "source/grammar.h"

typedef enum { PIECE_FUNCTION, PIECE_DECLARATION, PIECE_DIRECTIVE, PIECE_STRAY } PieceKind;

/* What looks wrong. Macros can make right code look so, and only a compiler's error proves it. */
typedef enum {
    FLAW_NONE,
    FLAW_FORM,      /* its heading, or all of it, is not shaped like C */
    FLAW_BRACES,    /* they do not pair up, so its layout marks its end */
    FLAW_SEMICOLON, /* a declaration lacks only the last one */
} PieceFlaw;

typedef struct {
    PieceKind kind;
    PieceFlaw flaw;
    const Token *first, *last;
    const Token *name, *open; /* of a function and of its body; either may be missing */
} Piece;

typedef struct {
    Piece *items;
    size_t count;
    Grammar *grammar;
} Pieces;

/* It is in the arena, and points into `source`. `expected` is NULL or a NULL-terminated list of
 * functions that the file should define, which helps to find the name in a damaged heading. */
Pieces pieces_read(Arena *arena, Bytes source, const char *const *expected);

/* From the start of its first token to the end of its last. */
static inline Bytes piece_text(const Piece *piece) {
    const char *start = piece->first->text.data;
    return (Bytes){start, (size_t)(piece->last->text.data - start) + piece->last->text.size};
}
