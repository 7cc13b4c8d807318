/* A `main` that gives no exit status has status 0, and not whatever a register happens to hold. */
#pragma once

#include "source/insertions.h"
#include "source/outline.h"

/* Adds insertions that tell the runner when `main` is left without a status, if it can be. Before
 * C99, reaching the end of `int main` gives none either. */
void status_add(Arena *arena, Insertions *insertions, const Definition *main, bool is_before_c99);
