/* The paths of sources, which may lie in folders. Results are in the arena. */
#pragma once

#include "base/file.h"

/* What follows the last slash. It points into `path`. */
const char *path_last(const char *path);

/* What a source is called, given the path that a compiler or its debug information has for it:
 * "util/x.h" for "./src/../util/x.h". An absolute path gives its last name. */
const char *path_as_source(Arena *arena, const char *path);

/* The path that leads from the folder of the file `from` to `to`. Both are canonical, and start at
 * the same place. */
const char *path_from(Arena *arena, const char *from, const char *to);

/* The content for a file at `from` that only includes the one at `to`. */
Bytes path_forward(Arena *arena, const char *from, const char *to);

/* The one of `files` that `path` most likely means: it has the same last name, and the most folders
 * in common before that. NULL if there is none. */
const File *path_likeliest(const Files *files, const char *path);

/* The one of `files` that an #include of `path` in the file `from` means, or NULL. */
const File *path_included(Arena *arena, const Files *files, const char *from, const char *path);

/* A new list of the files of both. */
Files files_joined(Arena *arena, const Files *first, const Files *second);

/* The paths in the #include lines of a source. Ends with NULL. */
const char **paths_included(Arena *arena, Bytes source);

/* Only for one of those paths, each of which lies after its opening mark. */
static inline bool path_is_bracketed(const char *included) {
    return included[-1] == '<';
}

/* The source, with `to` in each #include line that names `path`, or with `only_quoted` "path". */
Bytes path_redirect(Arena *arena, Bytes source, const char *path, bool only_quoted, const char *to);

static inline bool is_pattern(const char *name) {
    return strpbrk(name, "*?") != NULL;
}

/* Whether one of the NULL-terminated names or patterns fits the path, or the part of it after any
 * of its folders. */
bool path_matches(const char *const *patterns, const char *path);

bool paths_have_pattern(const char *const *names);
