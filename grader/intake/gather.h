/* Collects one student's source files from folders and archives, within limits. */
#pragma once

#include "base/file.h"
#include "intake/entry.h"
#include "result/result.h"

/* Start from one that is zero but for its first two fields. All of it lives in the arena. */
typedef struct {
    Arena *arena;
    const char *const *submit;
    Files sources;  /* named by their paths, in which an archive counts as a folder */
    Note *refusals; /* those that need no human matter only if a file cannot be found */
    size_t refusal_count;
    const char **others; /* the paths of the first few files that are no sources */
    size_t other_count;
    size_t entry_count, unpacked_size, held_size;
} Gathered;

/* A file, archive or folder on disk, which the student knows as `name`. */
void gather_path(Gathered *gathered, const char *path, const char *name);

/* As much of an entry as gathering looks at: all of a source or archive, or just past its limit,
 * and nothing of another file. Gives the entry's kind, which is now known for certain. */
EntryKind gather_load(const char *const *submit, const Entry *entry, GString *content);

/* An entry that has been through gather_load(). */
void gather_loaded(Gathered *gathered, const char *name, EntryKind kind, Bytes content);

bool is_archive_name(const char *path);
