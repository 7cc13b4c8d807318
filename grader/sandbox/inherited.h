/* The resource limits that cgrade inherits from its shell, and would pass on to confined code. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <sys/resource.h>

/* Lifts this process's limits as far as grading can use and the kernel allows. If one stays so low
 * that nothing could be graded, that is a fault. */
bool inherited_raise(GError **error);

/* A fault that names the limit and its remedy, unless confined code can have `needed` of it. */
bool inherited_require(int resource, rlim_t needed, GError **error);

enum { OPEN_FILES = 256, USUAL_STACK = 32 << 20, LARGEST_STACK = 128 << 20 };
