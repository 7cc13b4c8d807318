/* This folder stands between student code and the C library: the linker sends its calls of NAME to
 * __wrap_NAME, unless it defines NAME itself. The list is in compile/runner_symbols.c. These are
 * conveniences, not guards. */
#pragma once

#include "runner/job.h"

#include <stdio.h>

#define WRAP(type, name, params)                                                                   \
    EXPORT type __wrap_##name params;                                                              \
    type __wrap_##name params

/* Gives the wrapper of `name` a second name. */
#define WRAP_ALSO(other, name)                                                                     \
    EXPORT __typeof__(__wrap_##name) __wrap_##other __attribute__((alias("__wrap_" #name)))

/* The return address into the student's code. */
#define CALLER ((uintptr_t)__builtin_return_address(0))

/* Remembers that the code was denied something, so that the report can say so if the case fails. */
static inline Refusal *refuse(RefusalKind kind, const char *name, uintptr_t caller) {
    Refusal *refusal = &job.state->refusal;
    *refusal = (Refusal){kind, .site = image_offset(caller - 1)};
    snprintf(refusal->name, sizeof refusal->name, "%s", name);
    return refusal;
}
