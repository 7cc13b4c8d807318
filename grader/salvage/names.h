/* The names that a piece declares, and whether a piece uses one. */
#pragma once

#include "source/pieces.h"

typedef enum { DECLARES_MACRO, DECLARES_PROTOTYPE, DECLARES_FUNCTION, DECLARES_OTHER } DeclaredKind;

typedef struct {
    const char *name;
    DeclaredKind kind;
} Declared;

typedef struct {
    Declared *items;
    size_t count;
} Declareds;

/* For a damaged piece these are the names that it seems to declare. Tags and fields are not among
 * them: nothing can stand in for those, so a compiler refuses whatever needs one that is gone. */
Declareds names_declared(Arena *arena, const Piece *piece);

/* Whether the piece declares the name in any of those ways. */
bool names_declares(const Piece *piece, const char *name);

/* Whether the word occurs anywhere in the piece, directives included. */
bool names_mentions(const Piece *piece, const char *name);

/* Whether the piece uses a name that is declared outside it, and not a field or its own variable.
 */
bool names_uses(Grammar *grammar, const Piece *piece, const char *name);
