/* What is right once an allocation has failed. */
#pragma once

#include "case/reply.h"

/* Whether any of its calls has `out_of_memory`. */
bool case_may_lack_memory(const Case *test);

/* Makes a case and its reply into an ordinary pair, which passes only if they should. Call it on
 * each reply that has been read. What is new in them is in the arena. */
void out_of_memory_settle(Arena *arena, Case *test, Reply *reply);
