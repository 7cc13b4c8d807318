/* Which of a student's attempts counts. Only that one's result is stored, so a change of policy
 * that makes another count needs `cgrade class` again. */
#pragma once

#include "class/policy.h"

#define ATTEMPT_UNKNOWN SIZE_MAX

/* The attempt that the policy chooses for a student who has several, or ATTEMPT_UNKNOWN if it
 * wants the best and they have no scores. */
size_t attempts_choose(const ClassPolicy *policy, const Cohort *cohort, const Student *student);

/* For stored results: it is a usage error unless each is of the attempt that the policy chooses. */
bool attempts_check(const ClassPolicy *policy, const Cohort *cohort, GError **error);

/* Appends a line for each way in which the attempts' times may not be what the policy expects. */
void attempts_review(const ClassPolicy *policy, const Cohort *cohort, GString *warnings);
