/* Makes one allocation of a case fail, for `out_of_memory`. */
#pragma once

#include <stdbool.h>

void allocations_begin_case(void);

/* Only allocations between these two count towards the job's failing one. The second returns
 * whether that came. */
void allocations_count(bool is_on);
bool allocations_end_call(void);
