/* From a group's outcome to what the student is told of it. All of it is in the findings' arena. */
#pragma once

#include "explain/findings.h"
#include "judge/group_run.h"

/* For an outcome that is not OUTCOME_PASSED. False only on a fault of ours. */
bool explain_failure(Grading *grading, Findings *findings, const GroupRun *run, Failure *failure,
                     GError **error);

/* The same for the outcome's first leak, with only a summary and a trace. */
bool explain_leak(Grading *grading, Findings *findings, const GroupRun *run, Failure *failure,
                  GError **error);

/* A wrong result may crash or hang a later call, or the function that frees it. If that is why the
 * run stopped, this explains the wrong result, and returns true. */
bool explain_earlier_call(Grading *grading, Findings *findings, const GroupRun *run,
                          Failure *failure);
