/* A wrong answer is often decided in a function that the faulty-looking line only calls. */
#pragma once

#include "cause/evidence.h"

/* The student's function whose result `statement` uses: directly, through the `if` that governs
 * it, or through a variable. NULL if there is none. Sets `is_direct` in the first case. */
const char *helper_of(const Evidence *evidence, const Statement *statement, bool *is_direct);

/* The `return` of that function which ran last in `trail`; none if there is no such. */
Moment helper_return(const Evidence *evidence, const Trail *trail, const char *helper);

/* When the call that made that return began; none if the function calls itself. */
Moment helper_entry(const Evidence *evidence, const Trail *trail, Moment leaving);

/* A sentence on that return. `entry` has the arguments, or no calls if they are unknown. */
const char *helper_say(const Evidence *evidence, const Trail *trail, Moment leaving,
                       const Values *entry);
