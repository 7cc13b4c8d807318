/* feedback.zip, which takes every student's report back in one upload. It is made from what was
 * published under students/, so it holds nothing that a student may not see. */
#pragma once

#include "intake/cohort.h"

/* Call this once the pages are written in `out`, which must be locked. A zip that is up to date is
 * left alone. Appends lines on those whose report it cannot carry to `remarks`. */
bool feedback_write(const char *out, const Cohort *cohort, GString *remarks, GError **error);
