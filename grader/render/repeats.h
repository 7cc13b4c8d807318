/* What a report would otherwise say twice. */
#pragma once

#include "result/result.h"

/* A group and its step. Both are NULL for none. */
typedef struct {
    const StepResult *step;
    const GroupResult *group;
} GroupRef;

/* The first group of the result that failed for the same cause as this one, if it comes earlier:
 * the same missing function or build error, the same fault at the same line, or the same call. */
GroupRef first_with_same_cause(const Result *result, const GroupResult *group);

bool diagnostics_equal(const Diagnostic *a, const Diagnostic *b);

/* Whether the group has advice that no earlier one gave. */
bool advice_is_new(const Result *result, const GroupResult *group);

/* The group's hint, unless an earlier failure of its step gave the same. */
const char *hint_if_new(const StepResult *step, const GroupResult *group);

/* Whether the difference quotes all of the expected and the actual text. */
bool difference_shows_both(const Failure *failure);
