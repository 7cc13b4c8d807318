/* Keeps `cgrade grade --output` from replacing what the command reads. */
#pragma once

#include "spec/assignment.h"

/* It is a usage error if one of the NULL-terminated outputs is the submission, a source or archive
 * in it, a file of the assignment, or another output. `assignment` is NULL if it cannot be read. */
bool outputs_check(const char *const *outputs, const char *spec, const Assignment *assignment,
                   const char *submission, GError **error);
