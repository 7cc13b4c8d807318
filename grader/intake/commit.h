/* When the last commit of a student's git clone was made. */
#pragma once

#include "base/arena.h"

/* Whether the folder has a repository of its own in .git. */
bool is_clone(const char *folder);

/* Returns the time as moment_parse() reads it, in the arena. The error gives only the cause. */
const char *commit_time(Arena *arena, const char *clone, GError **error);
