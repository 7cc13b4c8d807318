/* Results as JSON (docs/results.md), in both directions and without loss. */
#pragma once

#include "base/error.h"
#include "result/result.h"

#include <jansson.h>

/* The caller releases the JSON. */
json_t *result_to_json(const Result *result);

/* Ignores fields that it does not know. A malformed result is a usage error. The caller frees the
 * result. */
Result *result_from_json(json_t *json, GError **error);

/* Appends the JSON, indented and with a final line feed. Reals get 15 digits, so that 0.67 is
 * written as 0.67; jansson's default of 17 would show the rounding error. */
void json_append(GString *out, const json_t *json);
