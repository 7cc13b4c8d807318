/* Where a pattern chose the files, two of them may define the same function: one may be an old
 * copy, or a test program with its own `main`. */
#pragma once

#include "compile/build_dir.h"
#include "salvage/types.h"

/* The first file's definition counts, and a later file keeps its own to itself. `objects` are those
 * of `sources`, in order, and are edited in place. `notes` is set to what a person should know. */
bool duplicates_settle(BuildDir *dir, const Files *sources, Files *objects, SalvageNotes *notes,
                       GError **error);
