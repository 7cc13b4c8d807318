/* The likeliest cause of a failure. It is advice, and never changes a mark. */
#pragma once

#include "cause/evidence.h"

/* All of it is NULL if no rule applies. */
Cause cause_find(const Evidence *whole);
