/* Runs one group of a submission, in the right build and under the right time limits. */
#pragma once

#include "judge/grading.h"

typedef struct {
    const GroupPlan *plan;
    Build *build;
    Batch limits; /* the time that it was given */
    Outcome outcome;
    bool passed; /* also if the outcome is a memory error, where the spec lets those pass */
} GroupRun;

/* `borrowed` ends with NULL. False only on a fault of ours. */
bool group_run(Grading *grading, const GroupPlan *plan, const char *const *borrowed, GroupRun *run,
               GError **error);

/* Runs the failing case alone, to learn what it printed and where it read its input. */
bool group_replay(Grading *grading, const GroupRun *run, Outcome *replay, GError **error);
