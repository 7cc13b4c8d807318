/* A cmocka suite as cases. Each is a call that gives a test's name: listing gives it at once, and
 * running gives it only if the test passes. */
#pragma once

#include "prepare/artifacts.h"

Case suite_case(const Function *function, const Group *group, size_t index, bool run, Arena *arena);

/* Builds the group's suite and lists its tests, less those that the reference skips. `cases` is in
 * the toolchain's arena. */
bool suite_prepare(const Toolchain *toolchain, const Artifacts *artifacts, const Group *group,
                   PreparedGroup *cases, GError **error);
