/* Two pieces of text, read side by side as far as they agree. */
#pragma once

#include "base/arena.h"

typedef struct {
    size_t expected, actual; /* where they part, in bytes */
    int order;               /* 0 if they agree to the end */
    bool at_numbers;         /* each has a number there, and those are too far apart */
} Parting;

/* A negative tolerance compares digits as characters. */
Parting texts_part(Bytes expected, Bytes actual, bool ignore_case, double tolerance);

/* Within the tolerance, absolutely or relative to `expected`. */
bool reals_match(double expected, double actual, double tolerance);

/* A total order, with NaN last. */
int reals_order(double a, double b);

/* The character at this byte in words that no other character gets, or `end` if there is none. */
const char *character_name(Arena *arena, Bytes text, size_t at, const char *end);

/* The start of the UTF-8 character that this byte is part of. */
size_t character_start(Bytes text, size_t at);
