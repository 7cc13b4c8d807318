/* Whose decisions are whose. The arrays hold Decisions that stand. */
#pragma once

#include "intake/cohort.h"
#include "rubric/decisions.h"

/* The student or group whom the decision names, or NULL if they are not in the class. */
const Student *decision_owner(const Cohort *cohort, const Decision *decision);

/* Those that name the student or any partner, with every copy. The caller frees the array. */
GPtrArray *partners_decisions(const Cohort *cohort, const Decisions *decisions,
                              const Student *student);

/* Of those, the ones that count for the student, without copies: their own, those of whoever handed
 * in for them, and any that were made on `work`, the files that count now. So what was said of a
 * partner's other files, perhaps in another group, stays that partner's. The caller frees it. */
GPtrArray *partners_counted(const Cohort *cohort, const GPtrArray *all, const Student *student,
                            const char *work);
