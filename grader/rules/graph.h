/* Asks the compiler what a program's functions use, across all of its files. */
#pragma once

#include "compile/round.h"
#include "rules/unit.h"

/* The units by symbol; the first exported one wins. It is in the toolchain's arena. Of
 * the program it needs the sources, which must compile, and the dialect. NULL only on a fault. */
GHashTable *graph_read(const Toolchain *toolchain, const Program *program, GError **error);
