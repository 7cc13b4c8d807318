/* The shapes that only a struct's field can have: links, tags and `ignored`. */
#pragma once

#include "header/shape_text.h"

bool field_shape_apply(Arena *arena, const Type *record, size_t index, const Shape *shape,
                       GError **error);

/* Where a struct has several links to its own kind, takes one named like `prev` or `parent` for a
 * back link. Call it before the spec's shapes, which may say otherwise. */
void field_shapes_by_name(const Type *record);
