/* Blocks lie close together, so an index that is a little too large lands nearer to the next block
 * than to its own, or in a freed one. */
#pragma once

#include "judge/run.h"

/* How the run stopped. If it may blame the wrong block, that is settled by running the case again
 * with wide guards between blocks. */
const Stop *stop_with_sure_block(Grading *grading, const GroupRun *run);
