/* The inputs that `every` and `sample` describe. */
#pragma once

#include "spec/assignment.h"

enum { MAX_GROUP_CASES = 1000000 };

/* `group` is the map that holds `every`, or `sample` with `size` and `seed`. `given` has a value
 * for each parameter that the group fixes and VALUE_UNSET for the rest. The result is in the arena.
 */
const Sweep *sweep_read(Arena *arena, const GridStyle *grid, const Function *function,
                        const Value *given, const Node *group, GError **error);
