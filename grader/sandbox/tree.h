/* Works on folders that confined code has filled. No function follows a link inside them, and any
 * depth and any modes are handled. `folder` and `parent` are open descriptors. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

bool tree_empty(int folder);

/* Succeeds if `name` does not exist. */
bool tree_remove(int parent, const char *name);

/* Removes each entry directly in `path` that belongs to `user`. */
void tree_remove_owned(const char *path, uid_t user);

/* In bytes. An entry counts as at least 4 KB, and very deep nesting as more than any limit. */
size_t tree_size(int folder);

/* Covers the folder and the entries directly in it. */
void tree_make_read_only(int folder);
