/* Tells apart changes to a source that do and do not change its meaning. */
#pragma once

#include "compile/build_dir.h"

/* Optimised code for the file `name` among `sources`: equal for two versions that compile alike,
 * and empty if it does not compile. It is in the arena. False only on a fault. */
bool compile_object_code(Arena *arena, const Assignment *assignment, Sandbox *sandbox,
                         const Files *sources, const char *name, Bytes *code, GError **error);
