/* Enumerates or samples a sweep. */
#pragma once

#include "sweep/sweep.h"

/* Gives each input as a VALUE_LIST of arguments, encoded by value_encode(), smallest first and the
 * same on every machine. The array of Bytes is the caller's to free; the bytes are in the arena. */
GArray *sweep_generate(Arena *arena, const Sweep *sweep, GError **error);
