/* What is linked with a cmocka suite to run its tests one at a time: assets/suite_shim.c, and the
 * suite's data files. */
#pragma once

#include "compile/build_dir.h"

/* Gives it as one object, by the object's name. */
bool shim_build(BuildDir *dir, const SuiteParts *suite, File *object, GError **error);

/* Adds the flags that lead a suite's calls of cmocka to the shim. */
void shim_divert(Argv *argv);
