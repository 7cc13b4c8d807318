/* A case as a spec would spell it out, with nothing left to a group or to the reference. */
#pragma once

#include "spec/assignment.h"

/* NULL if one of its values cannot be written so that it reads back the same. */
const Node *case_node(Arena *arena, const GridStyle *grid, const Case *item);
