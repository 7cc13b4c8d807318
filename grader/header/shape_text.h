/* A shape as it is written, such as "out [n] filled [returns]". */
#pragma once

#include "value/extent.h"
#include "yaml/yaml.h"

typedef enum { CHARS_BY_DEFAULT, CHARS_AS_STRING, CHARS_APART } CharsForm;

typedef struct {
    const Node *node;
    ParamMode mode;
    CharsForm chars;
    Extent *lengths; /* outermost first */
    size_t length_count;
    Extent filled;
} Shape;

/* Only the names of `siblings` are used. */
bool shape_parse(Arena *arena, const Node *node, const Siblings *siblings, Shape *shape,
                 GError **error);
