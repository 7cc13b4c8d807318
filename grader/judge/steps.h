/* Runs a submission's steps, and runs a failing one again with the functions that it may borrow. */
#pragma once

#include "judge/group_run.h"

typedef struct {
    GroupRun *groups;
    size_t count;          /* of those that were run */
    const char **borrowed; /* ends with NULL */
    Points score;
} StepRun;

/* One for each of the assignment's steps, in the grading's arena: the better run, if there were
 * two. A step that the options do not ask for may have no groups. NULL only on a fault of ours. */
StepRun *steps_run(Grading *grading, GError **error);

static inline bool step_is_asked_for(const GradeOptions *options, const Step *step) {
    return options->step == NULL || strcmp(options->step, step->id) == 0;
}
