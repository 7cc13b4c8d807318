/* The licence texts of the libraries that a package carries. */
#pragma once

#include "base/file.h"

/* Returns one text, in the arena, with the licences of the shared libraries at `paths` (which ends
 * with NULL) and of the libraries that are linked into cgrade. Appends a line to `advice` for each
 * licence that cannot be found. */
Bytes licences_collect(Arena *arena, const char *const *paths, GString *advice);
