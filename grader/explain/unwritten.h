/* Names the variable or block that a failing case read before it was written. */
#pragma once

#include "explain/findings.h"
#include "judge/run.h"

/* If there is one, it leads the failure's summary. False only on a fault of ours. */
bool explain_unwritten(Grading *grading, Findings *findings, const GroupRun *run,
                       const Function *called, Failure *failure, GError **error);
