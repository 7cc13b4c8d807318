/* Lays a call's arguments out in memory. Each array, row and node is a heap block of its exact
 * size, so that AddressSanitizer notices any step outside it. */
#pragma once

#include "runner/message.h"
#include "runner/values/memory.h"

/* A bit for each parameter that is: */
typedef struct {
    uint32_t globals; /* a global variable, and was given a value */
    uint32_t named;   /* something that an earlier call left */
    uint32_t results; /* of those, a result other than a handle that nothing releases */
} GivenParams;

/* Builds the arguments of `calls[number]`, which may name what the calls before it left. */
GivenParams arguments_build(Cursor *cursor, const LiveSiblings *calls, size_t number);
