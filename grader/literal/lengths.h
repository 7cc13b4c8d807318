/* Lengths that a spec may leave out, because an array shows them. */
#pragma once

#include "value/extent.h"
#include "yaml/yaml.h"

/* `values` are those of `siblings`. Sets each unset one that is the length of a given array, then
 * checks that all lengths agree. */
bool lengths_settle(Arena *arena, const Siblings *siblings, Value *values, const Node *where,
                    GError **error);
