/* Shapes: what the spec's `functions` and `structs` add to a C type. */
#pragma once

#include "header/definitions.h"
#include "literal/literal.h"

/* Looks up one of our own keys, such as ".free", among a function's shapes. The spec may leave the
 * dot out, unless a parameter has that name. */
const Node *shapes_key(const Function *function, const Node *shapes, const char *key);

typedef struct {
    Arena *arena;
    const DebugNames *types, *globals; /* that a shape may name */
} Shaper;

/* `shapes` maps parameters, global variables and `returns` to their shapes. Its `free` is left to
 * the caller. The function gets new parameters and types, so its old ones stay as C has them. */
bool shape_function(const Shaper *shaper, Function *function, const Node *shapes, GError **error);

bool shape_struct(const Shaper *shaper, const Type *record, const Node *shapes, GError **error);
