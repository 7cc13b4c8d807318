/* Adds what only the preprocessed source shows. Assembly has loops and calls of memcpy that the
 * compiler made by itself, and cannot tell a table of strings from a variable. */
#pragma once

#include "base/file.h"
#include "rules/unit.h"

/* `units` were compiled from `source`, which is untrusted. `provided` are the instructor's files.
 */
void bodies_read(CodeUnits *units, Bytes source, const Files *provided);
