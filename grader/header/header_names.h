/* The names that a header gives to parameters. Debug information has only the definition's. */
#pragma once

#include "header/definitions.h"

/* Gives each parameter its name in the assignment's headers, and keeps the one that it had as its
 * `other_name`. It is left alone if that would make a name mean two things: if the header's is
 * another parameter's in the definition, or is among the NULL-terminated `reserved`. */
void header_names_apply(Arena *arena, const AssignmentCode *code, const char *const *reserved,
                        DebugInfo *info);
