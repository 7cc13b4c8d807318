/* Finds the compiler, and knows the flags of gcc and clang. */
#pragma once

#include "compile/build_dir.h"

/* Gives the path, and a text that changes when the compiler does. It starts nothing. */
bool compiler_find(Arena *arena, const BuildSettings *build, const char **path,
                   const char **identity, GError **error);

/* Asks the compiler at `compiler->path` what it is. `toolchain` need not have it yet. */
bool compiler_identify(const Toolchain *toolchain, Compiler *compiler, GError **error);

/* "gcc 12.2.0" */
const char *compiler_name(Arena *arena, const Compiler *compiler);

/* A flag as a student may see it: printable, and with no absolute path. NULL if it is not shown. */
const char *compiler_flag_shown(Arena *arena, const char *flag);

/* The compiler, set to build the assignment's code for a shared object. The caller frees it. */
Argv *compiler_argv(const Toolchain *toolchain);

/* The spec's standard, under a name that this compiler knows. */
const char *compiler_standard(const Toolchain *toolchain);

/* Adds what the student's file `name`, one of `sources`, needs to build as it did for them. */
void compiler_suit_source(Argv *argv, const Toolchain *toolchain, const Files *sources,
                          const char *name);

/* Adds the sanitizers. With `skip_globals`, nothing keeps unused code and data in the link. */
void compiler_sanitize(Argv *argv, const Compiler *compiler, bool skip_globals);

/* Proves that an empty file builds, or else gives a fault; or a usage error, if the spec's flags
 * are the cause. */
bool compiler_prove(const Toolchain *toolchain, GError **error);
