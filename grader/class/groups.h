/* Decides whose work counts for each member of a group. This waits until the work is graded, since
 * only then is it known who handed in nothing that counts, and whether two members' work differs.
 */
#pragma once

#include "class/policy.h"

/* Sets `hands_in_with`, the partners, the time and `doubt` of the members, from the results stored
 * in `out`. A shard is left alone, since a group can span several. */
void groups_settle(Cohort *cohort, const ClassPolicy *policy, const char *out);

/* Appends a line on how many students were given their group's work, if any were. */
void groups_summarise(const Cohort *cohort, GString *summary);
