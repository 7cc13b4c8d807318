/* Whose decisions are whose. The arrays hold Decisions that stand. */
#pragma once

#include "intake/cohort.h"
#include "rubric/decisions.h"
#include "rubric/rubric.h"

/* The student or group whom the decision names, or NULL if they are not in the class. */
const Student *decision_owner(const Cohort *cohort, const Decision *decision);

/* Those that name the student or any partner, with every copy. The caller frees the array. */
GPtrArray *partners_decisions(const Cohort *cohort, const Decisions *decisions,
                              const Student *student);

/* Of those, the ones that count for the student, without copies: their own, their group's, and
 * those that were made on `work`, the files that count now, before they were known to be a partner.
 * So what was said of a partner's other files stays that partner's. The caller frees the array. */
GPtrArray *partners_counted(const Cohort *cohort, const GPtrArray *all, const Student *student,
                            const char *work);

/* Whether a partner has a comment or a mark that is not among those that count for the student. */
bool partners_lacks_any(const Rubric *rubric, const GPtrArray *all, const GPtrArray *counted);
