/* Finds failures, advice and hints that repeat earlier ones, so that a report says each only
 * once. */
#pragma once

#include "result/result.h"

/* A group and its step. Both are NULL if there is no such group. */
typedef struct {
    const StepResult *step;
    const GroupResult *group;
} GroupRef;

/* The first earlier group that failed for the same cause as this one: the same missing function or
 * build error, the same fault at the same line, or the same call. */
GroupRef first_with_same_cause(const Result *result, const GroupResult *group);

bool diagnostics_equal(const Diagnostic *a, const Diagnostic *b);

/* Whether the group has advice that no earlier one gave. */
bool advice_is_new(const Result *result, const GroupResult *group);

/* The group's hint, unless an earlier failure of its step gave the same. */
const char *hint_if_new(const StepResult *step, const GroupResult *group);

/* Whether `difference` already quotes the whole of the expected and the actual text, so that a
 * report need not show them again. */
bool difference_shows_both(const Failure *failure);
