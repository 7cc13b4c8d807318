/* Finds the structs that are nodes, once all shapes have been applied. */
#pragma once

#include "value/type.h"

/* Sets `is_node` and `has_nodes` in this type and in all that it leads to. */
void linked_types_mark(const Type *type);
