/* From a heat to what the student is told of it. All of it is in the findings' arena. */
#pragma once

#include "explain/findings.h"
#include "judge/grading.h"

/* For a heat whose trial did not pass. False only on a fault. */
bool explain_failure(Contest *contest, Findings *findings, const Heat *heat, Failure *failure,
                     GError **error);

/* The same for the first leak of its trial, with only a summary and a trace. */
bool explain_leak(Contest *contest, Findings *findings, const Heat *heat, Failure *failure,
                  GError **error);
