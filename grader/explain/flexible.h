/* A block that holds a struct with a flexible array member is no plain array, so an index into it
 * counts from that member. */
#pragma once

#include "base/file.h"
#include "runner/protocol.h"
#include "value/type.h"

typedef struct {
    bool is_possible;    /* the region may be such a struct */
    const Field *member; /* if that is clear, and the type is one of the function's; else NULL */
} FlexibleUse;

/* `line` is the text of the line that overran the region, or NULL. */
FlexibleUse flexible_use(Arena *arena, const Function *called, const Files *sources,
                         const Region *region, const char *line);
