/* Several of the instructor's sources, compiled into one object. */
#pragma once

#include "compile/build_dir.h"

/* A folder with all of the instructor's sources but the suites, and the compiler for them. The
 * caller frees each. */
BuildDir *instructor_dir(const Toolchain *toolchain, GError **error);
Argv *instructor_argv(const Toolchain *toolchain);

/* Compiles the C, assembly and object files among `sources` into one object, with `flags`, which it
 * frees. False only on a fault. */
bool compile_joined(BuildDir *dir, Argv *flags, const Files *sources, const char *object,
                    Facts *facts, GError **error);

/* The same, and fetches the object by its name. A failure is blamed on `what`. */
bool compile_together(BuildDir *dir, Argv *flags, const Files *sources, const char *what,
                      File *object, GError **error);

/* If the tool failed, a usage error about `what`; or a fault, if nothing builds here. */
bool blame_instructor(const Toolchain *toolchain, const Facts *facts, const char *what,
                      GError **error);
