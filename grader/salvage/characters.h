/* Characters that an editor does not show, and that come in with pasted text. */
#pragma once

#include "salvage/state.h"

/* Records each one outside comments and quotes as a blemish. True if it dropped any, which it does
 * with those that are outside functions. */
bool characters_find(Salvage *salvage, SalvagedFile *file);
