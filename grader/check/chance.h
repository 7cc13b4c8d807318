/* Notices expected values that are one draw among many valid ones. */
#pragma once

#include "spec/step.h"

/* Advice if the group takes its answers from reference code that uses random numbers or the clock;
 * otherwise NULL. `graph` is the reference's (rules/graph.h). It is in the arena. */
const char *chance_advice(Arena *arena, GHashTable *graph, const Group *group);
