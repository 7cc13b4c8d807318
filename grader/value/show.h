/* Values as people read them. Results are printable, cut to a readable length, and in the arena. */
#pragma once

#include "value/shape.h"
#include "value/value.h"

/* One line, such as `true`, `'x'`, `"text"`, `{1, 2, 3}`, `{.x = 1}` or `1 -> 2 -> NULL`; but a
 * grid is drawn on several lines in the assignment's style, and so is linked data that
 * branches. An alias is shown as its content. */
const char *value_show(Arena *arena, const GridStyle *grid, const Type *type, const Value *value);

/* The same for an element of an array: always one line, and an integer may be shown as a mark. */
const char *element_show(Arena *arena, const GridStyle *grid, const Type *type, const Value *value);

/* Whether a number is the garbage that a buffer starts with, which is shown as `?`. */
bool value_is_unwritten(const Type *type, const Value *value);
