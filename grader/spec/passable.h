/* What a case may name beside the assignment's own functions: the functions that it may pass by
 * pointer, the global variables that it may set, and the types that a `void *` may point to. Only
 * what students are given qualifies, so nothing secret enters their process. */
#pragma once

#include "header/definitions.h"
#include "spec/assignment.h"

typedef struct {
    Assignment *assignment;
    DebugNames types, globals;
    const Function **functions;
    size_t function_count;
} Passables;

/* Adds those of one image. `identifiers` are the headers', or NULL if there are none. */
void passables_add(Passables *passables, const DebugInfo *info, GHashTable *identifiers);

/* Completes a function's types once it has its shapes: marks their nodes, and lists the functions
 * that fit each function pointer. Those, and its globals of the public checks, join the
 * assignment's `callbacks`. */
void passables_finish(const Passables *passables, const Function *function);
