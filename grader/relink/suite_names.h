/* Global names that both a suite and the code under test define. */
#pragma once

#include "compile/build_dir.h"

/* The last of `objects` is the suite's, and holds the student's `included` files too. Where it
 * defines what a header declares, that is a mock, and the others' calls go to it. Any other name
 * that they share is kept apart. Edits the objects in place. */
bool suite_settle_names(BuildDir *dir, const Files *included, Files *objects, GError **error);
