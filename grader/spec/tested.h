/* Which of the student's functions a group tests without a case that calls them: those that its
 * suite names, and those that the provided code which it calls can reach. */
#pragma once

#include "spec/assignment.h"

/* What it works out is in the arena. */
typedef struct Tested Tested;
Tested *tested_new(Arena *arena, const Assignment *assignment);

bool tested_is_provided(const Tested *tested, const Function *function);
bool tested_by_suite(Tested *tested, const Group *group, const Function *function);
bool tested_through_provided(Tested *tested, const Group *group, const Function *function);

/* Whether one test of the group's suite, or a setup or teardown, may call the function. `tests`
 * names them all, and ends with NULL. */
bool tested_by_test(Tested *tested, const Group *group, const char *const *tests, size_t index,
                    const Function *function);
