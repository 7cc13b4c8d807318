/* The one line of a student's files that a failure or a fix is best shown at. Each place has that
 * line's text, in the arena. Its file is NULL if there is no such line. */
#pragma once

#include "render/repeats.h"

/* A line past the end, as for a missing brace, becomes the last. */
Location source_place(Arena *arena, const Result *result, const char *file, size_t line);

/* The first line that the step's fix changes. */
Location fix_place(Arena *arena, const Result *result, const StepResult *step);

/* Where it happened; or else the first of these that there is: the compiler's error, the step's
 * fix, a line that ran only in failing cases, and the heading of the function. */
Location failure_place(Arena *arena, const Result *result, GroupRef at);
