/* Adds up the marks. It runs nothing, and says nothing of a failure but its verdict. */
#pragma once

#include "judge/steps.h"
#include "result/result.h"

/* Gives the result a step for each one that was asked for, a group for each group that was run, the
 * penalties and the score. */
void marks_record(const Grading *grading, const StepRun *steps, Result *result);
