/* A list of byte strings, stored together as one checksummed file that is replaced atomically. So
 * two runs at once do no harm, and a damaged entry is simply a missing one. */
#pragma once

#include "base/arena.h"

typedef struct {
    Bytes *items;
    size_t count;
} CacheEntry;

/* $CGRADE_CACHE, or cgrade in the user's cache folder. In the arena. */
const char *cache_folder(Arena *arena);

/* False if there is no sound entry. The pieces are in the arena. */
bool cache_load(Arena *arena, const char *key, CacheEntry *pieces);

/* Grading needs no cache, so a folder that cannot be written is no error. */
void cache_store(const char *key, const CacheEntry *pieces);
