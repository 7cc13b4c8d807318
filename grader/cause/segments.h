/* Texts as words or lines, and the stretch in which two of them differ. */
#pragma once

#include "base/arena.h"

typedef struct {
    Bytes *items; /* point into the text */
    size_t count;
} Segments;

Segments segments_words(Arena *arena, Bytes text);

/* Without blanks at their ends, and without blank lines at the text's end. */
Segments segments_lines(Arena *arena, Bytes text);

/* What is left of each when their common start and their common end are taken off. */
typedef struct {
    Segments expected, actual;
    size_t before, after; /* how many segments they have in common */
} Stretch;

Stretch segments_compare(Segments expected, Segments actual);

/* From the first segment to the last. There must be one. */
Bytes segments_span(Segments segments);

/* Whether both have the same segments, in any order. */
bool segments_are_same_set(Arena *arena, Segments a, Segments b);

/* Where two texts first differ, blanks at the ends of lines aside. */
typedef struct {
    size_t expected, actual;
} Offsets;

Offsets first_difference(Bytes expected, Bytes actual);

/* The whole line that holds this offset. */
Bytes line_around(Bytes text, size_t offset);
