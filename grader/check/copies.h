/* Notices a string that the reference copies, and that a student could just keep. */
#pragma once

#include "spec/step.h"

/* Advice, or NULL. `graph` is the reference's (rules/graph.h). Functions in `told` are passed over,
 * and the group's are added to it. The advice is in the arena. */
const char *copies_advice(Arena *arena, GHashTable *graph, const Group *group, GHashTable *told);
