/* Finds functions, data and their uses in the assembly text that gcc or clang writes without
 * optimisation. An object file would not do: a static function's call of itself leaves no trace in
 * its symbols. */
#pragma once

#include "rules/unit.h"

/* The uses have no `target` yet. `text` is untrusted, and must be followed by a NUL. */
CodeUnits assembly_read(Arena *arena, Bytes text);
