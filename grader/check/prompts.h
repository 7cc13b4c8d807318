/* Notices where the rules for prompts (case/prompts.h) may have misread the reference. */
#pragma once

#include "prepare/prepare.h"

/* A sentence of advice, in the arena, or NULL. Not for a cmocka group. */
const char *doubt_on_prompts(Arena *arena, const Prepared *prepared, const Group *group);
