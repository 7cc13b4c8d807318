/* Searches for small edits of a student's own code with which a failing step passes, and proves
 * them with the ordinary grader. docs/fixes.md gives the method. It never changes a mark. */
#pragma once

#include "grade/grade.h"

/* Fills in the fixes and suspects of `result`, which is the unredacted result of this submission.
 * Without `is_for_staff`, only what a student may see is looked for. It never fails: after a fault,
 * a step has no fix. */
void fixes_find(const Prepared *prepared, const Submission *submission, bool is_for_staff,
                Sandbox *sandbox, Result *result);

/* Whether the search has anything to do. */
bool fixes_are_wanted(const Result *result);
