/* Finds mutants that change nothing, by comparing the machine code that they compile to. */
#pragma once

#include "compile/build_dir.h"

/* Compiles the file `name` among `sources` with optimisation, and puts the object file in `code`,
 * in the arena. It is empty if the file does not compile. Returns false only on a fault. */
bool compile_object_code(Arena *arena, const Assignment *assignment, Sandbox *sandbox,
                         const Files *sources, const char *name, Bytes *code, GError **error);
