/* A download as a list of what is in it. An archive is read once, and whatever in it could matter
 * is copied to a nameless scratch file, from which any worker can read any item. */
#pragma once

#include "intake/gather.h"

typedef struct {
    const char *path; /* below the folders that only wrap the class */
    EntryKind kind;
    bool is_packed;   /* it is an archive itself */
    const char *root; /* the folder on disk in which the path starts; NULL if it is a copy */
    int spool;        /* where the copy is */
    size_t offset, size;
} Item;

typedef struct {
    Item *items;
    size_t count;
} Contents;

/* `path` is a folder or an archive. A folder on disk is one item with all that is in it; in an
 * archive each file is one. The items and the scratch file last as long as the arena. */
bool contents_list(Arena *arena, const char *path, const char *const *submit, Contents *contents,
                   GError **error);

/* Reads from `position` in an item that is a file. */
ssize_t item_read(const Item *item, size_t position, void *buffer, size_t size);

/* `name` is what the student knows it as. */
void item_gather(const Item *item, const char *name, Gathered *gathered);

/* Whether an item at the top can be a student's work by itself, unlike a roster or a README. */
bool item_is_work(const Item *item);
