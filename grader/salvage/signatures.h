/* Without the assignment's header, a function with the wrong heading compiles, and is then called
 * with arguments that it misreads. This finds such headings from their text, with no compile. */
#pragma once

#include "source/outline.h"

/* The definition of `name`, if it cannot be called as `declaration` says; otherwise NULL. What a
 * call survives, such as `const` or `int` for `bool`, does not count, nor does a type that only a
 * compiler could tell. */
const Definition *signature_misfit(Arena *arena, const Outline *outline, const char *name,
                                   const char *declaration);
