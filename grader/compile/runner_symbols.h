/* The functions that an image gets from the runner, and not from a library. */
#pragma once

#include "compile/build_dir.h"

/* Whether calls of this C library function must go to the runner's __wrap_NAME. */
bool runner_wraps(const char *name);

/* Whether the runner or its sanitizers define it. */
bool runner_supplies(const char *name);

/* Adds the options that `source` needs to reach the runner's functions, such as a declaration of
 * each Windows function that it calls and nobody declares. */
void runner_declare(Argv *argv, const Toolchain *toolchain, const Files *sources,
                    const File *source);

/* What to tell a student whose objects call a function that only Windows has, or one that the
 * sandbox refuses. The list is in the arena, and ends with NULL. */
const char **runner_notes(Arena *arena, const Files *objects);
