/* Work directories. Confined code can plant links, pipes and locked folders in its own, and none of
 * these functions can be misled by them. */
#pragma once

#include "sandbox/types.h"

WorkDir *work_dir_new(Sandbox *sandbox, Owner owner, GError **error);
void work_dir_free(WorkDir *work_dir);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkDir, work_dir_free)
const char *work_dir_path(const WorkDir *work_dir);

/* A `name` may have folders when it is put, but not when it is fetched.
 * The directory's owner can read and execute a file that is put there.
 * Confined code cannot change a file's mode, so a program that the linker wrote there becomes
 * executable only when you get it and put it back. */
bool work_dir_put(WorkDir *work_dir, const char *name, Bytes content, GError **error);
bool work_dir_get(WorkDir *work_dir, const char *name, Arena *arena, Bytes *content,
                  GError **error);
bool work_dir_empty(WorkDir *work_dir, GError **error);

/* Whether its disk can take that many bytes and a few more files. */
bool work_dir_has_space(const WorkDir *work_dir, size_t size);
