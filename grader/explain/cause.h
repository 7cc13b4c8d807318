/* Adds the why to a failure that already says what happened. */
#pragma once

#include "explain/findings.h"
#include "judge/run.h"

/* Puts the likeliest cause first in its summary, and adds the variables there and the lines that
 * ran. False only on a fault of ours. */
bool explain_cause(Grading *grading, Findings *findings, const GroupRun *run, Failure *failure,
                   GError **error);
