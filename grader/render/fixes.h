/* The words for a step's fix. They live in the arena, and are NULL where there is nothing to say.
 */
#pragma once

#include "result/result.h"

/* "A small change on line 14 would pass the cases shown.", or else a sentence on the lines that ran
 * only in failing cases. */
const char *fix_sentence(Arena *arena, const Result *result, const StepResult *step);

/* Whether an earlier step of the result has the same fix. */
bool fix_is_repeated(const Result *result, const StepResult *step);

/* These lines before and after, with - and +. NULL if only their numbers are told. */
const char *fix_difference(Arena *arena, const LineEdit *lines, size_t count);

/* What changes, whatever the line and the names around it: "<= becomes <". */
const char *fix_essence(Arena *arena, const StepResult *step);
