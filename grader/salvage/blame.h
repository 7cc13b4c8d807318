/* Which piece an error is about. Compilers notice a slip at different places, often far below it or
 * inside a header, so the place of the error is only the last resort. */
#pragma once

#include "salvage/state.h"

typedef enum {
    BLAME_BODY,    /* of a function that looks right, so the compiler is sound again after it */
    BLAME_HEADING, /* likewise */
    BLAME_SUSPECT, /* a piece that looks wrong */
    BLAME_OTHER,
} BlameKind;

typedef struct {
    SalvagedPiece *item; /* NULL if no piece is to blame */
    BlameKind kind;
    bool is_inside; /* the error's place is in that piece */
} Blame;

/* The piece at the error's place. */
Blame blame_place(const Salvage *salvage, const Message *error);

/* The piece that caused the first error of a compile. */
Blame blame_cause(const Salvage *salvage, const Message *error);

/* Whether some macro opens or closes a bracket, so that no body can be trusted to hold its errors.
 */
bool blame_has_odd_macro(const Salvage *salvage);
