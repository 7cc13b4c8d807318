/* Finds names under `forbid` and in `rules` that stand for nothing, and so would never be enforced.
 */
#pragma once

#include "check/texts.h"
#include "compile/build_dir.h"

/* Adds a problem for each. `graph` is the reference's (rules/graph.h). False only on a fault. */
bool names_review(const Toolchain *toolchain, GHashTable *graph, Cautions *problems,
                  GError **error);
