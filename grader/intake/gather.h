/* Collects one student's source files from folders and archives, within limits. */
#pragma once

#include "base/file.h"
#include "intake/entry.h"
#include "result/result.h"

/* Set `arena` and `submit`, and zero the rest. Everything that is gathered lives in the arena. */
typedef struct {
    Arena *arena;
    const char *const *submit;
    Files sources;  /* named by their paths, in which an archive counts as a folder */
    Note *refusals; /* shown if they need a human, or if a wanted file is missing */
    size_t refusal_count;
    const char **others; /* the paths of the first few files that are not sources */
    size_t other_count;
    size_t entry_count, unpacked_size, held_size;
} Gathered;

/* Gathers from a file, archive or folder on disk. `name` is the student's own name for it. */
void gather_path(Gathered *gathered, const char *path, const char *name);

/* Reads as much of an entry as gathering needs: all of a source or an archive (stopping just past
 * its size limit), and nothing of any other file. Returns the entry's kind, or ENTRY_UNREADABLE if
 * reading failed. */
EntryKind gather_load(const char *const *submit, const Entry *entry, GString *content);

/* Gathers from an entry whose kind and content gather_load() gave earlier. */
void gather_loaded(Gathered *gathered, const char *name, EntryKind kind, Bytes content);

bool is_source_name(const char *const *submit, const char *path);
bool is_archive_name(const char *path);
