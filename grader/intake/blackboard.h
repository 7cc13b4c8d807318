/* Blackboard runs the assignment's title and the username together and mangles file names. The
 * receipt of each attempt puts both right, and is read by its shape, since its words are in the
 * site's language. */
#pragma once

#include "intake/contents.h"
#include "intake/platform.h"

/* `labels` is parallel to the contents. Corrects the id, name and file of those of Blackboard. */
void blackboard_correct(Arena *arena, const Contents *contents, Label *labels);
