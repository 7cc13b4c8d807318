/* cgrade itself frees a result that the caller owns, and the case does not show that call. */
#pragma once

#include "judge/cases.h"
#include "result/result.h"

/* Says so at the start of the summary, if that call may have a part in the failure. */
void mention_release(Arena *arena, const Case *test, const Outcome *outcome, Failure *failure);
