/* Keeps a mark from resting on what unwritten memory happens to hold.
 *
 * The sanitizers do not notice a read of such memory. So a group that may touch some is run again
 * in the plain build, once for each Fill (runner/protocol.h), and its outcomes are compared. Code
 * that only copies unwritten bytes, or that gives them a value in time, has the same outcome each
 * time. */
#pragma once

#include "judge/run.h"

/* Judges by the source, which spares most groups the plain build. */
bool unwritten_may_be_read(Grading *grading, const Group *group, const char *const *borrowed);

/* Applies the spec's `memory_errors` to a run of the sanitized build, and replaces it by the run
 * that decides. False only on a fault of ours. */
bool unwritten_decide(Grading *grading, GroupRun *run, GError **error);

/* Finds unwritten memory whose content changes the outcome of the run's failing case. `culprit` is
 * UNWRITTEN_NONE if there is none, and `build` is the one whose addresses it uses. */
bool unwritten_blame(Grading *grading, const GroupRun *run, Unwritten *culprit, const Build **build,
                     GError **error);
