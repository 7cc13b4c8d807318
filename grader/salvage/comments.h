/* A comment that is left open runs on to the end of the next one, and hides the code in between.
 * People also hide code on purpose, so that code is brought back only if the rest needs it. */
#pragma once

#include "salvage/state.h"

/* A quick test that passes for any source with such a comment, and for few others. */
bool comments_may_be_open(Bytes source);

/* Records each as a blemish. True if it ended any, at the end of its first line. */
bool comments_end(Salvage *salvage, SalvagedFile *file, bool has_built, bool may_change);
