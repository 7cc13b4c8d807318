/* Finds the first difference between two pieces of text, and describes the characters there. */
#pragma once

#include "base/arena.h"

typedef struct {
    size_t expected, actual; /* the offset of the difference in each */
    int order;               /* 0 if they agree to the end */
    bool at_numbers;         /* each has a number there, and those are too far apart */
} TextDifference;

typedef struct {
    bool ignore_case;
    bool ignore_zero_sign; /* -0.00 equals 0.00 */
    double tolerance;      /* if negative, numbers are compared as characters like the rest */
    bool has_exact_wholes; /* a whole number of the expected text gets no tolerance */
    bool is_absolute;
} Leeway;

TextDifference texts_scan(Bytes expected, Bytes actual, Leeway leeway);

static inline TextDifference texts_compare(Bytes expected, Bytes actual, bool ignore_case,
                                           bool ignore_zero_sign, double tolerance) {
    return texts_scan(expected, actual,
                      (Leeway){ignore_case, ignore_zero_sign, .tolerance = tolerance});
}

/* The first whole number in the text for which the next one would pass. Empty if there is none. */
Bytes first_loose_number(Bytes text, double tolerance);

/* Within the tolerance, which is relative to a large `expected` unless it `is_absolute`. */
bool reals_match(double expected, double actual, double tolerance, bool is_absolute);

/* A total order, with NaN last. */
int reals_order(double a, double b);

/* Describes the character at this byte so that it cannot be mistaken for another, as in "a tab
 * (\t)". Returns `end` if the text ends before it. */
const char *character_name(Arena *arena, Bytes text, size_t at, const char *end);

/* The start of the UTF-8 character that this byte is part of. */
size_t character_start(Bytes text, size_t at);
