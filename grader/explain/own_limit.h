/* A call that met a limit which its group or step has set. */
#pragma once

#include "judge/run.h"

/* Takes the place of the usual words for this verdict, which suspect an endless loop. It is in the
 * arena, and NULL unless the run met such a limit. */
const char *wording_of_own_limit(Arena *arena, const GroupRun *run, Verdict verdict);
