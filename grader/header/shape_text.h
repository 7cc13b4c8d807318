/* A shape as it is written, such as "out [n] filled [returns]". */
#pragma once

#include "header/length_text.h"

typedef enum { CHARS_BY_DEFAULT, CHARS_AS_STRING, CHARS_APART } CharsForm;

/* A text is NULL where the shape does not have it. */
typedef struct {
    const Node *node;
    ParamMode mode;
    bool has_mode, is_emptied, is_copied, is_owned, is_zeroed, is_unordered, is_ignored,
        is_circular;
    CharsForm chars;
    Length *lengths; /* outermost first */
    size_t length_count;
    Length filled;
    const char *element; /* the type after "of" */

    bool has_link;
    LinkRole link;
    const char *link_source;
    const char *tag;
    char **tag_values; /* ends with NULL */
} Shape;

/* Only the names and types of `siblings` are used. The shape's parts are in the arena. */
bool shape_parse(Arena *arena, const Node *node, const Siblings *siblings, Shape *shape,
                 GError **error);
