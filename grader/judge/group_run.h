/* Decides one group of a submission, in as many passes over its cases as that takes. */
#pragma once

#include "judge/run.h"

/* Names the groups that will be run with nothing borrowed, so that a second core can start on them.
 * False only on a fault of ours. */
bool groups_expect(Grading *grading, const GroupPlan **plans, size_t count, GError **error);

/* The group may use this `share` of what is left of the deadline. `borrowed` ends with NULL, and
 * must outlive the run. False only on a fault of ours. */
bool group_run(Grading *grading, const GroupPlan *plan, const char *const *borrowed, double share,
               GroupRun *run, GError **error);

/* If the run used up its share, goes on from there with all the time that is left. */
bool group_resume(Grading *grading, GroupRun *run, GError **error);
