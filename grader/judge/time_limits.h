/* Keeps one endless loop from costing its whole time limit in every group that reaches it.
 *
 * A place that has used up a time limit is "stuck", and from then on each stay in it is cut short,
 * whoever calls it. No other code gets less time. To see those stays, the functions that were
 * running at a timeout get timers (source/timers.h), and the submission is compiled again. The
 * first timeout proves only that the function which the case called is stuck. With timers, the next
 * one shows the innermost place that took the time. So one loop costs at most two whole limits.
 *
 * A time limit that a group or step sets for itself stands apart: meeting it makes nothing stuck,
 * and nothing is cut short under it. */
#pragma once

#include "judge/run.h"

/* Sets the limits of a call in the run's batch. */
void time_limits_set(Grading *grading, GroupRun *run);

/* Counts the run's time against the deadline, and learns from a timeout. False only on a fault. */
bool time_limits_record(Grading *grading, const GroupRun *run, GError **error);
