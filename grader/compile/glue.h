/* C source that is generated from an assignment's functions. It is in the arena. */
#pragma once

#include "spec/assignment.h"

/* For the runner: each function's types as data, and a thunk that calls it (see runner/glue.h).
 */
Bytes glue_for_runner(Arena *arena, const Assignment *assignment);

/* For a submission: a weak stand-in for each function, which reports that it is missing. */
Bytes glue_stubs(Arena *arena, const Assignment *assignment);
