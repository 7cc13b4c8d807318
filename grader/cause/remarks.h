/* Facts that are worth a sentence after the cause. Each function gives NULL if there is none. */
#pragma once

#include "cause/evidence.h"

/* Input that was left unread, or read past its end. That may be on purpose, so it is no cause. */
const char *remark_on_input(const Evidence *evidence);

/* A number in the failure that is the garbage with which new memory is filled. */
const char *remark_on_fill(const Evidence *evidence, const Failure *failure);
