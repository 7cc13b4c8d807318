/* Which header a faulty #include was meant to name. */
#pragma once

#include "salvage/state.h"

/* Whether the piece is an #include, however damaged. */
bool includes_is_one(const Piece *piece);

/* The header of the assignment, the student or the C standard that it names, or nearly names, in
 * its quotes or brackets. NULL if there is none. */
const char *includes_correct(const Salvage *salvage, const Piece *piece);
