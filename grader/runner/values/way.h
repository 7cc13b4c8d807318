/* The way from a result or parameter to the part of it that is being read, for naming a bad
 * pointer. Steps live on the stack of the walk, and lead outward. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct WayStep WayStep;
struct WayStep {
    const WayStep *outer; /* NULL for the whole value */
    const char *field;    /* if NULL, the step is to an element or through a pointer */
    size_t index;
    bool is_through_pointer, is_kept;
};

/* A copy in scratch memory, which outlives the walk's frames. */
const WayStep *way_keep(const WayStep *way);

/* Writes it in C, with @ for the whole value: "@->buckets[2]->next". No steps make no text. */
void way_spell(const WayStep *way, char *text, size_t size);
