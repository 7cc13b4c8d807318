/* The spec's compiler flags. */
#pragma once

#include "spec/assignment.h"

/* Fills in `flags` and `wrapped`, and refuses a flag that code cannot be graded with. `node` may be
 * NULL. */
bool flags_read(Arena *arena, const Node *node, BuildSettings *build, GError **error);
