/* The functions that an image gets from the runner, and not from a library. */
#pragma once

#include <stdbool.h>

/* Whether calls of this C library function must go to the runner's __wrap_NAME. */
bool runner_wraps(const char *name);

/* Whether the runner or its sanitizers define it. */
bool runner_supplies(const char *name);
