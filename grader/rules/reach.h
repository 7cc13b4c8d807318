/* All that one function can come to use. */
#pragma once

#include "rules/unit.h"

/* A unit, and the shortest way to it. */
typedef struct Reached Reached;
struct Reached {
    const CodeUnit *unit;
    const Reached *from; /* NULL for the function at the start */
    const CodeUse *by;   /* one of the uses of `from` */
};

/* The units in the order in which they are met, in the arena. `start` may be NULL. It enters no
 * foreign unit, and none whose name is in the set `closed`. */
GPtrArray *reach_from_unit(Arena *arena, const CodeUnit *start, GHashTable *closed);

/* Whether it calls this function or takes its address, under any name that the headers give it. */
bool use_is_of(const CodeUse *use, const char *function);

/* The first of these library functions that `function` can come to call, or NULL. `names` ends with
 * NULL. */
const char *reach_first_of(Arena *arena, GHashTable *graph, const char *function,
                           const char *const *names);
