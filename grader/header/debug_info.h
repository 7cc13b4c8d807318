/* The functions that a shared object defines, with their types as C alone gives them. */
#pragma once

#include "base/error.h"
#include "header/definitions.h"

/* An empty image defines nothing. The result is in the arena. An array whose length
 * is a variable has size 0 and no length. */
bool debug_info_read(Arena *arena, const AssignmentCode *code, Bytes image, DebugInfo *info,
                     GError **error);
