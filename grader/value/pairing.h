/* Pairs expected items with actual ones when their order is free. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const void *expected, *actual; /* arrays */
    size_t expected_count, actual_count, item_size;
    int (*order)(const void *a, const void *b, const void *context);
    bool (*matches)(const void *expected, const void *actual, const void *context);
    const void *context;
    /* Set if items can match although `order` tells them apart, as with a tolerance. */
    bool is_approximate;
} Pairing;

/* Both are NULL if every item has a partner. */
typedef struct {
    const void *missing; /* an expected item without one */
    const void *extra;   /* an actual item without one */
} Unpaired;

Unpaired pair_up(const Pairing *pairing);
