/* Fills in one column of a gradebook that a platform exported, and keeps the other cells. */
#pragma once

#include "gradebook/roster.h"

/* Finds the column to fill in. `wanted` is its heading, or NULL to look for the assignment's title.
 * It is a usage error unless exactly one column matches best. */
bool gradebook_find_column(const Sheet *sheet, const Cohort *cohort, const char *wanted,
                           size_t *column, GError **error);

/* Appends the file to import to `out`, and lines on who did not match to `remarks`. The cell of a
 * student who has no mark is left as it is. */
bool gradebook_fill(const Sheet *sheet, size_t column, Cohort *cohort, GString *out,
                    GString *remarks, GError **error);
