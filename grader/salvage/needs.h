/* Takes a piece out together with whatever needs it.
 *
 * Usually the compiler refuses what has lost a declaration. But sometimes it would quietly take
 * another meaning: the library's function for the student's macro, the other branch of an #ifdef,
 * the first of two definitions. So what uses a lost name goes at once, without asking it. */
#pragma once

#include "salvage/state.h"

/* The caller reports the piece's own error. Others that go are reported here. */
void needs_remove(Salvage *salvage, SalvagedPiece *item);

/* Takes out a function's body, and its heading too if that is misshapen. */
void needs_leave_out(Salvage *salvage, SalvagedPiece *item);

/* Takes out the directives inside a piece that is already left out. */
void needs_drop_directives(Salvage *salvage, SalvagedPiece *item);

/* The #endif of the conditional that this directive is part of, or NULL. */
SalvagedPiece *needs_endif(const SalvagedPiece *directive);
