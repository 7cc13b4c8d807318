/* Whole files in memory. Errors name the path. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *name; /* where it goes, relative to a folder */
    Bytes content;
} File;

typedef struct {
    File *items;
    size_t count;
} Files;

static inline bool is_header(const char *name) {
    return g_str_has_suffix(name, ".h");
}

void files_add(Arena *arena, Files *files, const char *name, Bytes content);
const File *files_find(const Files *files, const char *name);

/* Reads a regular file of at most `limit` bytes into the arena, with a NUL after the content. Any
 * failure is a usage error. */
bool file_read(Arena *arena, const char *path, size_t limit, Bytes *content, GError **error);

/* Creates the folders above `path` and replaces it atomically. */
bool file_write(const char *path, Bytes content, int mode, GError **error);
