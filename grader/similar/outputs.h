/* The files that `cgrade similar` writes. It replaces none that it did not write itself. */
#pragma once

#include "similar/pairs.h"

/* It is a usage error if `out` has a similar.html or similar.csv of the user's, or if `export` is
 * not new or empty. Either may be NULL. */
bool similar_check_outputs(const char *out, const char *export, GError **error);

/* Writes similar.csv and similar.html, and touches nothing else in the folder. */
bool similar_write(const char *out, const WorkPool *pool, SimilarPairs pairs, GError **error);

/* Writes submissions/ID/, earlier-N/ID/ and template/ in the folder. */
bool similar_export(const char *export, const WorkPool *pool, GError **error);
