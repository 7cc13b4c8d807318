#pragma once

#include "cause/evidence.h"

/* A sentence on input that was left unread, or NULL. It may be so on purpose, so it is no cause. */
const char *input_remark(const Evidence *evidence);
