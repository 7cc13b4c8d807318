/* A constructed result that uses every field of the model, for the tests of reports. */
#pragma once

#include "result/result.h"

/* Steps: "sum" passes; "flip" has a wrong grid in its first group and a passing second; "last"
 * overruns at the same line in both groups; "extra" is a bonus earned by borrowing. Its texts hold
 * markup. Every part may be changed. The caller frees it. */
Result *example_result(void);
