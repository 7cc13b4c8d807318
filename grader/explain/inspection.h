/* Runs a failing case once more, in a build that leaves a trail and whose variables can be read. It
 * never fails: what cannot be had is left out. */
#pragma once

#include "inspect/values.h"
#include "judge/run.h"

typedef struct {
    GroupRun run;
    const Trail *trail; /* NULL unless the case failed again in the same way */
    Values values;      /* where it was stopped, if it was */
} Inspection;

/* It is in the grading's arena. */
Inspection inspection_run(Grading *grading, const GroupRun *failed);

/* The same run, up to just before that moment. Its trail is NULL if it never came to it. */
Inspection inspection_at(Grading *grading, const Inspection *inspection, Moment moment);
