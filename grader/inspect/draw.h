/* One variable of a snapshot, as a short line of text. */
#pragma once

#include "inspect/frames.h"
#include "inspect/variable.h"

/* Its `text` is NULL if nothing can be said of it. It is in the arena. An integer in a list is
 * drawn as a character if it is one of `marks`, which may be NULL. */
Variable draw_variable(Arena *arena, const StackFrames *frames, const LiveVariable *variable,
                       const char *marks);
