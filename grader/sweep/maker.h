/* Makes one input of a sweep from a chooser's decisions. */
#pragma once

#include "sweep/chooser.h"
#include "sweep/sweep.h"

/* What makes one input smaller than another, most important first. */
typedef struct {
    uint64_t size;      /* how many numbers and characters it holds */
    uint64_t nonsimple; /* how many of those are not the first choice, or the nearest to 0 */
    uint64_t distance;  /* how far they are from that simplest choice, in all */
} Rank;

typedef struct {
    Arena *arena;
    Chooser *chooser;
    /* When set, arrays of numbers are not made. `variants` is multiplied instead by the number of
     * ways to fill them. */
    bool is_measuring;
    GError **error;

    Rank rank;
    double variants;
    int64_t sizes[SIZE_KEYS];
} Maker;

/* Gives a value for each parameter, in the maker's arena. NULL without an error means that these
 * decisions lead to no input, as when a range is empty. */
Value *maker_arguments(Maker *maker, const Sweep *sweep);
