/* Shapes: what the spec's `functions` and `structs` add to a C type. */
#pragma once

#include "header/definitions.h"
#include "yaml/yaml.h"

/* The value of `key`, which is given as ".free". Its dot is optional unless a parameter has that
 * name. */
const Node *shapes_key(const Function *function, const Node *shapes, const char *key);

/* `shapes` maps parameters and `returns` to their shapes. Its `free` is left to the caller. */
bool shape_function(Arena *arena, DebugFunction *definition, const Node *shapes, GError **error);

bool shape_struct(Arena *arena, const Type *record, const Node *shapes, GError **error);
