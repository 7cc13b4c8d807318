/* Results as JSON (docs/results.md), in both directions and without loss. */
#pragma once

#include "base/error.h"
#include "result/result.h"

#include <jansson.h>

/* The caller releases it. */
json_t *result_to_json(const Result *result);

/* Ignores fields that it does not know. A malformed result is a usage error. The caller frees it.
 */
Result *result_from_json(json_t *json, GError **error);

/* Indented, with a final line feed, and with 0.67 as 0.67: jansson alone writes 17 digits. */
void json_append(GString *out, const json_t *json);
