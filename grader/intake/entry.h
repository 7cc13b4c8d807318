/* What a folder or an archive holds, one entry at a time. No link is ever followed, nothing is
 * written to disk, and what systems and tools leave behind (hidden names, __MACOSX) is skipped. */
#pragma once

#include "base/arena.h"

#include <sys/types.h>

enum { MEGABYTE = 1024 * 1024, SOURCE_LIMIT = 1 * MEGABYTE, ARCHIVE_LIMIT = 32 * MEGABYTE };

typedef enum {
    ENTRY_FILE,
    ENTRY_FOLDER,
    ENTRY_LINK,   /* or anything else that is neither a file nor a folder */
    ENTRY_ESCAPE, /* its path is absolute or goes through ".." */
    ENTRY_UNREADABLE,
    ENTRY_IGNORED, /* an ignored name in an archive; `path` is its folder */
} EntryKind;

/* Valid only during its visit. */
typedef struct {
    const char *path; /* with single forward slashes, and none at its end */
    EntryKind kind;
    size_t size; /* as the folder or archive claims */
    ssize_t (*read)(void *source, void *buffer, size_t size);
    void *source;
} Entry;

/* Returns whether to go on. */
typedef bool Visitor(const Entry *entry, void *context);

/* Visits what is at `path`, calling it `name` (which may be ""), and then up to `levels` levels of
 * what is inside it, sorted by name, each folder's files before its folders. */
void visit_path(const char *path, const char *name, int levels, Visitor *visit, void *context);

/* Both fail, with a usage error that gives only the cause, if the archive is damaged. A compressed
 * file that holds no archive has one entry, whose path is "". */
bool visit_archive(Bytes archive, Visitor *visit, void *context, GError **error);
bool visit_archive_file(const char *path, Visitor *visit, void *context, GError **error);

/* Recognises an archive by its first SIGNATURE_SIZE bytes, whatever the file is called. */
enum { SIGNATURE_SIZE = 512 };
bool is_archive(Bytes content);

/* Appends to `content` until it has more than `limit` bytes or the entry ends. False on an
 * error. */
bool entry_read(const Entry *entry, size_t limit, GString *content);

/* "a/b", or the one of them that is not "". */
char *path_join(Arena *arena, const char *a, const char *b);

/* What follows the last slash. */
const char *path_name(const char *path);

/* How many slashes it has. */
size_t path_depth(const char *path);

/* Whether both exist and lead to one file or folder. */
bool path_is_same(const char *a, const char *b);
