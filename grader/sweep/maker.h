/* Makes one input of a sweep from a chooser's decisions. */
#pragma once

#include "sweep/chooser.h"
#include "sweep/sweep.h"

/* What makes one input smaller than another, most important first. */
typedef struct {
    uint64_t size;     /* numbers and characters */
    uint64_t oddities; /* of those, how many are not their plainest choice */
    uint64_t distance; /* how far from it they are in all */
} Rank;

typedef struct {
    Arena *arena;
    Chooser *chooser;
    /* Only measure: leave out the elements of arrays, and multiply `variants` by their choices. */
    bool is_measuring;
    GError **error;

    Rank rank;
    double variants;
    int64_t sizes[SIZE_KEYS];
} Maker;

/* Gives a value for each parameter, in the maker's arena. NULL without an error means that these
 * decisions lead to no input, as when a range is empty. */
Value *maker_arguments(Maker *maker, const Sweep *sweep);
