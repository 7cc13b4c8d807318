/* Runs a submission's steps, and tries a failing one again with what it may borrow. */
#pragma once

#include "judge/grading.h"

typedef struct {
    Heat *heats;
    Points *shares; /* of the step's points, one for each heat; they add up exactly */
    size_t count;
    const char **lent; /* ends with NULL */
    Points score;
} Attempt;

/* Gives the better attempt at each step that the options ask for; the others may have no heats.
 * They are in the contest's arena. NULL only on a fault. */
Attempt *steps_run(Contest *contest, GError **error);

static inline bool step_is_asked_for(const GradeOptions *options, const Step *step) {
    return options->step == NULL || strcmp(options->step, step->id) == 0;
}
