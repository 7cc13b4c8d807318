/* Values as people read them. Results are printable, cut to a readable length, and in the arena. */
#pragma once

#include "spec/assignment.h"

/* One line, such as `true`, `'x'`, `"text"`, `{1, 2, 3}`, `{.x = 1}` or `1 -> 2 -> NULL`; but a
 * grid is drawn on several lines in the assignment's style. An alias is shown as its content. */
const char *value_show(Arena *arena, const GridStyle *grid, const Type *type, const Value *value);
