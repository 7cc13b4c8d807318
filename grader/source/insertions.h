/* Text that cgrade adds to a student's source, to learn more from running it. Every line keeps its
 * number, so that whatever is reported still points at the file as it was handed in. */
#pragma once

#include "base/file.h"

typedef struct {
    const char *at;   /* points into a source */
    const char *text; /* a line feed in it moves the later lines */
} Insertion;

typedef struct {
    Insertion *items;
    size_t count;
} Insertions;

void insertions_add(Arena *arena, Insertions *insertions, const char *at, const char *text);

void insertions_append(Arena *arena, Insertions *insertions, const Insertions *more);

/* Copies of the sources. Each one that changes starts with assets/prelude.h, which declares what
 * insertions use. Insertions at one place keep their order. */
Files insertions_apply(Arena *arena, const Insertions *insertions, const Files *sources);
