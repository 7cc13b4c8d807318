/* Uses a second core for one submission: the groups are run two at a time, before the steps ask for
 * them in order. This cannot change a mark. The limits here are short, and a group that meets one
 * is simply run again in its turn, under the real limits. */
#pragma once

#include "judge/cases.h"

typedef struct ParallelPass ParallelPass;

/* Starts its runners, which get ready while the submission is compiled. NULL if it cannot help. */
ParallelPass *parallel_new(const Prepared *prepared, Sandbox *sandbox);
void parallel_free(ParallelPass *pass);

/* Call it once. `runner` must hold `image` already. It reorders `plans`. */
void parallel_run(ParallelPass *pass, Runner *runner, Bytes image, const GroupPlan **plans,
                  size_t count);

/* NULL if the pass did not finish that group. The outcome belongs to the pass. */
const Outcome *parallel_outcome(const ParallelPass *pass, const GroupPlan *plan);
