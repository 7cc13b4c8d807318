/* Places in a source where the runner can be told of entering and leaving, so that cgrade can see
 * which of them a slow call is spending its time in. */
#pragma once

#include "source/insertions.h"
#include "source/outline.h"

/* Adds an insertion for each timer, and numbers the timers by their index, up to `most`. A function
 * gets one timer for its whole body. `main` runs every case of a program, so that would tell
 * nothing: it gets one for each of its loops. */
void timers_add(Arena *arena, Insertions *timers, const Definition *definition, size_t most);
