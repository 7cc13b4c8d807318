/* Recognises the files that students were given, which they often hand in again. */
#pragma once

#include "spec/assignment.h"

/* The sources anywhere in the template folder, named by their paths in it. In the arena. */
Files given_sources(Arena *arena, const Assignment *assignment);

/* Those of `files` that are no copy of a file of the template or the handout, however an editor or
 * git has changed its line ends. In the arena. */
Files given_leave_out(Arena *arena, const Assignment *assignment, const Files *files);
