/* Uses a second core for one submission. While the main thread takes the groups in their order, a
 * second thread takes the longest ones that are still waiting. This cannot change a mark: its
 * limits are short, and a group that meets one is run again by the main thread, under the real
 * limits. */
#pragma once

#include "judge/cases.h"

typedef struct ParallelPass ParallelPass;

/* Starts its runners, which get ready while the submission is compiled. NULL if it cannot help. */
ParallelPass *parallel_new(const Prepared *prepared, Sandbox *sandbox);
void parallel_free(ParallelPass *pass);

/* Starts the thread. Call it once. It reorders `plans`. */
void parallel_start(ParallelPass *pass, Bytes image, const GroupPlan **plans, size_t count);

/* The group's outcome with nothing borrowed, which belongs to the pass; it waits for that if need
 * be. NULL means that the caller must run the group, and may do so now. */
const Outcome *parallel_take(ParallelPass *pass, const GroupPlan *plan);

/* Whether it still has a core to itself. `pass` may be NULL. */
bool parallel_is_busy(const ParallelPass *pass);
