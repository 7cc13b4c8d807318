/* Finds the files that a spec names by a folder or a pattern. */
#pragma once

#include "spec/assignment.h"

/* Adds each file that is in `folder` or below it, and not hidden, to `found`: by its path from
 * there, with no content. An error is reported at `where`. */
bool tree_list(Arena *arena, const Node *where, const char *folder, Files *found, GError **error);

/* Adds the files that a path of the spec stands for, by their paths from the spec: itself, all that
 * a folder holds, or all that a pattern fits, of which there must be some. */
bool tree_expand(const Assignment *assignment, const Node *node, Files *found, GError **error);

/* Whether an #include of this path can mean a header of the machine's. */
bool is_system_header(const char *path);
