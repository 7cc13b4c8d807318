/* How well a file's name fits a wanted one. */
#pragma once

#include <stdint.h>

/* Best first. */
typedef enum { FIT_EXACT, FIT_CASE, FIT_RESUBMITTED, FIT_EXTENSION, FIT_NONE } Fit;

/* If the name has a resubmission's suffix, sets `number` to one that is higher for a later one. */
Fit fit_of(const char *name, const char *wanted, uint64_t *number);
