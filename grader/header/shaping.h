/* Shapes: what the spec's `functions` and `structs` add to a C type. */
#pragma once

#include "header/definitions.h"
#include "yaml/yaml.h"

/* Looks up one of our own keys, such as ".free", among a function's shapes. The spec may leave the
 * dot out, unless a parameter has that name. */
const Node *shapes_key(const Function *function, const Node *shapes, const char *key);

/* `shapes` maps parameters and `returns` to their shapes. Its `free` is left to the caller. */
bool shape_function(Arena *arena, DebugFunction *definition, const Node *shapes, GError **error);

bool shape_struct(Arena *arena, const Type *record, const Node *shapes, GError **error);
