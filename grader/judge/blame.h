/* Which failures count against a function, so that other steps may borrow it. */
#pragma once

#include "judge/run.h"
#include "spec/tested.h"

/* Whether a failure of `step` could let `borrower` borrow the function. Two steps that both call
 * and borrow it must not excuse each other, so such a step counts only for later ones. */
bool blame_can_excuse(const Step *step, const Step *borrower, const Function *function);

/* Whether it is one of the function's own steps: its cases call the function, or it tests the
 * function in another way and cannot borrow it. `tested` is for the prepared assignment. */
bool blame_is_own_step(Tested *tested, const Prepared *prepared, const Step *step,
                       const Function *function);

/* Whether a failure of this part of `step` counts against the function. */
bool blame_falls_on(Tested *tested, const Prepared *prepared, const Step *step,
                    const GroupPlan *plan, const Function *function);
