/* The search for the fix of one step. */
#pragma once

#include "fix/proof.h"

typedef struct {
    Fix fix;                    /* has no lines if none was proved */
    bool *is_mended;            /* by that fix, for each of the result's steps */
    const Statement **suspects; /* that ran in failing cases only; in the task's arena */
    size_t suspect_count;
} StepFinding;

/* `index` is that of a step of the task's result, which has a failure that the task sees. */
StepFinding search_step(FixTask *task, size_t index);
