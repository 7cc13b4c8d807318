/* Lists the items in a class's download. An archive is read only once: every file in it that could
 * matter is copied to the spool, an unlinked temporary file from which any worker can read any
 * item. */
#pragma once

#include "intake/gather.h"

typedef struct {
    const char *path; /* without the folders that only wrap the whole class */
    EntryKind kind;
    bool is_packed;   /* it is an archive itself */
    const char *root; /* the folder on disk that holds it; NULL if it is in the spool */
    int spool;        /* the spool's descriptor; the item is `size` bytes at `offset` */
    size_t offset, size;
} Item;

typedef struct {
    Item *items;
    size_t count;
} Contents;

/* `path` is a folder or an archive. In a folder, each file or subfolder at the top is one item. In
 * an archive, each file at any depth is one. The items and the spool last as long as the arena. */
bool contents_list(Arena *arena, const char *path, const char *const *submit, Contents *contents,
                   GError **error);

/* Reads from `position` in an item that is a file. */
ssize_t item_read(const Item *item, size_t position, void *buffer, size_t size);

/* Adds the item's sources to `gathered`. `name` is the student's own name for the item. */
void item_gather(const Item *item, const char *name, Gathered *gathered);

/* Whether an item at the top can be a student's work by itself, unlike a roster or a README. */
bool item_is_work(const Item *item);
