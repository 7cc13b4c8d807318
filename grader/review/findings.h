/* What grading found in one student's work, each thing with the line to show it at. */
#pragma once

#include "result/result.h"

#include <jansson.h>

/* A list of the failures, fixes and compiler's messages. Each has its `html`, in which the
 * student's text is escaped. The caller releases it. */
json_t *findings_of(const Result *result);
