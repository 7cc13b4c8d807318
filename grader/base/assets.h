/* Files embedded at build time: the runner and everything in an assets/ folder. */
#pragma once

#include "base/file.h"

/* `path` is relative to grader/ and must exist. A NUL follows the content, which is static. */
Bytes asset(const char *path);

/* The assets whose path starts with `prefix`, named by the rest of it. */
Files assets_under(Arena *arena, const char *prefix);
