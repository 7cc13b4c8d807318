/* Names the variable or block that a failing case read before it was written. */
#pragma once

#include "explain/findings.h"
#include "judge/run.h"

/* Gives `cause` a summary and a trace, or leaves it empty if unwritten memory is not to blame.
 * False only on a fault of ours. */
bool explain_unwritten(Grading *grading, Findings *findings, const GroupRun *run, Failure *cause,
                       GError **error);
