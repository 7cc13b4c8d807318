/* The compiler's own suggestions, such as a missing semicolon or the spelling of a name. */
#pragma once

#include "fix/task.h"

/* Follows the suggestion on the first error, a few times over. Returns whether that changed the
 * sources so that they compile. They are in the task's arena. */
bool suggestions_follow(const FixTask *task, Files *sources);
