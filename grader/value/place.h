/* A place within an expected and an actual value, and its name in C. */
#pragma once

#include "value/type.h"
#include "value/value.h"

typedef struct Place Place;
struct Place {
    const Type *type;
    const Value *expected, *actual;
    const Place *outer;
    const char *name; /* of the whole or of a field; NULL for an element */
    size_t index;
};

/* Such as "list->head->next->value". A link that repeats often is named once, with a count. */
const char *place_name(Arena *arena, const Place *place);

/* The same as C, unless that takes hundreds of links. */
const char *place_code(Arena *arena, const Place *place);
