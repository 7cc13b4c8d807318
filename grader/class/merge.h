/* Merges several output folders of `cgrade class` into one class. */
#pragma once

#include "intake/cohort.h"

/* The NULL-terminated folders are either all the shards of one class, or whole classes with no
 * student in common; and all of one spec. Anything else is a usage error that names the folders or
 * the missing shards. The caller frees the cohort. */
Cohort *merge_read(const char *const *folders, GError **error);

/* Copies the students' raw results to `out`, which must be locked and may be one of the folders. */
bool merge_results(const Cohort *cohort, const char *out, GError **error);
