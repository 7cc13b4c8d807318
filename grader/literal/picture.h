/* Grids written as pictures. */
#pragma once

#include "value/shape.h"
#include "yaml/yaml.h"

/* Turns the picture in the scalar `node` into the list of lists that it stands for, in C's own
 * index order. The new nodes have the place of the old one. */
const Node *picture_read(Arena *arena, const GridStyle *style, const Type *square, const Node *node,
                         GError **error);
