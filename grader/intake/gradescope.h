/* Who handed in each folder of a Gradescope export, and when. */
#pragma once

#include "intake/contents.h"

/* Any of them may be NULL. */
typedef struct {
    const char *sid, *name, *email;
} Submitter;

typedef struct {
    Submitter *submitters;
    size_t count;
    const char *created;
} Upload;

/* Fills `uploads`, from a folder's name to its Upload in the arena. The file holds every result of
 * every attempt, far past the limits of a spec, so it is streamed. */
bool gradescope_read(Arena *arena, const Item *metadata, GHashTable *uploads, GError **error);
