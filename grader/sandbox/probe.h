/* Tests the confinement, by having a confined process try to open the sandbox's secrets. */
#pragma once

#include "sandbox/types.h"

/* Sets `exposed` to the first secret that confined code can open, or to NULL if there is none.
 * Returns false only if the probe could not run. */
bool probe_run(Sandbox *sandbox, const char **exposed, GError **error);
