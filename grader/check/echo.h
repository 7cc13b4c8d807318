/* Notices an expected output that was copied from a terminal, which shows what was typed. */
#pragma once

#include "result/result.h"
#include "spec/assignment.h"

/* Whether the case's expected output, spacing aside, is what the failure shows as printed, with the
 * case's input among it. */
bool expects_echo(Arena *arena, const Case *test, const Failure *failure);
