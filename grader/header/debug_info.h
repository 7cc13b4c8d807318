/* Reads functions and their types from the DWARF debug information of a compiled assignment. This
 * is why a spec never has to repeat a signature, and cgrade needs no parser for C. */
#pragma once

#include "base/error.h"
#include "header/definitions.h"

/* An empty image defines nothing. The result is in the arena. An array whose length
 * is a variable has size 0 and no length. */
bool debug_info_read(Arena *arena, const AssignmentCode *code, Bytes image, DebugInfo *info,
                     GError **error);
