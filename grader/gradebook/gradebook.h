/* Fills in one column of a gradebook that a platform exported, and keeps the other cells. */
#pragma once

#include "gradebook/roster.h"

/* `wanted` is the column's heading, or NULL for the assignment's. Doubt is a usage error. */
bool gradebook_find_column(const Sheet *sheet, const Cohort *cohort, const char *wanted,
                           size_t *column, GError **error);

/* Appends the file to import to `out`, and lines on who did not match to `remarks`. The cell of a
 * student who has no mark is left as it is. */
bool gradebook_fill(const Sheet *sheet, size_t column, Cohort *cohort, GString *out,
                    GString *remarks, GError **error);
