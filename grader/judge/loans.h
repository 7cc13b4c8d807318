/* Chooses what a failing step borrows. */
#pragma once

#include "judge/grading.h"

/* Sets `failed` if the function lost points in its own steps. False only on a fault of ours. */
typedef bool FailureFinder(void *context, const Function *function, bool *failed, GError **error);

/* The functions of each of the step's loans in which one failed, less the loans that the step's
 * code cannot come to call. The list ends with NULL and is in the grading's arena. NULL only on a
 * fault of ours. */
const char **loans_choose(Grading *grading, const Step *step, FailureFinder *find, void *context,
                          GError **error);
