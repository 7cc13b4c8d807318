/* What the instructor chose on the command line of `cgrade package`. */
#pragma once

#include <stdbool.h>

typedef struct {
    const char *out;
    bool trust;                  /* grade even where student code cannot be confined */
    const char *const *packages; /* more Debian packages to install; ends with NULL, or is NULL */
} PackageOptions;
