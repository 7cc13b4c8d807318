/* The items of the downloads that were given together, and what their names say. */
#pragma once

#include "intake/contents.h"
#include "intake/platform.h"

typedef struct {
    const Item *item;
    size_t source;   /* which download it is in, from 0 */
    const char *top; /* its name, or that of its folder, at the top of the download */
    bool is_loose;   /* it is not a folder, nor in one */
    Label label;     /* with no id if it is no student's work */
} Listing;

typedef struct {
    Listing *items; /* one download after another */
    size_t count;
} Listings;

#define EACH_LISTING(one, listings)                                                                \
    for (Listing * (one) = (listings)->items; (one) < (listings)->items + (listings)->count;       \
         (one)++)
