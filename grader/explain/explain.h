/* Tells the student what went wrong. It may compile and run their code again to find out more, but
 * it changes no mark. */
#pragma once

#include "judge/marks.h"

/* Adds failures, advice and diagnostics to a result that marks_record() has filled from `steps`.
 * `sources` are as handed in. False only on a fault of ours. */
bool explain_result(Grading *grading, const Files *sources, const StepRun *steps, Result *result,
                    GError **error);
