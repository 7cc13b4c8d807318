/* Lengths that a spec may leave out, because an array shows them. */
#pragma once

#include "spec/extent.h"
#include "spec/yaml.h"

/* `values` are those of `siblings`. Sets each unset one that is the length of a given array, then
 * checks that all lengths agree. */
bool lengths_settle(Arena *arena, const Siblings *siblings, Value *values, const Node *where,
                    GError **error);
