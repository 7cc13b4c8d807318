/* Runs a submission's steps, and runs a failing one again with the functions that it may borrow. */
#pragma once

#include "judge/group_run.h"

typedef struct {
    GroupPlan *groups; /* in the order of a result's groups */
    size_t count;
} StepPlan;

/* Shares out the step's points. With `only_shown`, groups without full feedback are left out. */
StepPlan step_plan(Arena *arena, const Prepared *prepared, const Step *step, bool only_shown);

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
