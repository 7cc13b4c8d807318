/* Who handed in each folder of a Gradescope export, and when. */
#pragma once

#include "intake/contents.h"

/* `sid` is the school's id for the student. Any field may be NULL. */
typedef struct {
    const char *sid, *name, *email;
} Submitter;

typedef struct {
    Submitter *submitters;
    size_t count;
    const char *created;
} Upload;

/* Fills `uploads`, which maps a folder's name to its Upload in the arena. */
bool gradescope_read(Arena *arena, const Item *metadata, GHashTable *uploads, GError **error);
