/* Writes a value back as YAML, the reverse of literal/. */
#pragma once

#include "value/shape.h"
#include "value/value.h"
#include "yaml/yaml.h"

/* The node is in the arena. It is read again and compared, so that a handout never holds a case
 * that means something else. NULL if it would. */
const Node *value_as_node(Arena *arena, const GridStyle *grid, const Type *type,
                          const Value *value);
