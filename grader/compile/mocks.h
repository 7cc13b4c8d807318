/* Does what the linker's --wrap does by hand, for the functions in the spec's `wrapped`.
 *
 * The option itself cannot be passed on: the runner has a __wrap_malloc of its own, and the flags
 * hold for every image, although only some define a mock. */
#pragma once

#include "compile/build_dir.h"

/* Adds what the instructor's sources need. If the command `joins` them into one object, a call from
 * one to another must be wrapped before it is bound. */
void mocks_prepare(Argv *argv, const Toolchain *toolchain, bool joins);

/* Gives `edited` copies of the objects of an image. If one defines __wrap_NAME, calls of NAME from
 * other files go there, and its __real_NAME is what they would have called. */
bool mocks_apply(BuildDir *dir, const Files *objects, Files *edited, GError **error);

/* The --wrap options for the mocks that provided sources define, for a link by hand. Ends with
 * NULL, and is in the arena. */
const char **mocks_provided(Arena *arena, const Assignment *assignment);
