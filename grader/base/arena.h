/* Memory that is released all at once. Whatever a function puts in an arena lives until then. */
#pragma once

#include "base/bytes.h"

#include <glib.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Releases everything in the arena and keeps the arena. */
void arena_reset(Arena *arena);

/* The memory is zeroed, and is never NULL, even for a count of 0. */
void *arena_alloc(Arena *arena, size_t count, size_t size) G_GNUC_MALLOC;
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* Each copy is followed by a NUL. A NULL string stays NULL. */
Bytes arena_bytes(Arena *arena, Bytes bytes);
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The arena takes ownership of `pointer`, and calls `destroy` on it when it is reset or freed.
 * Returns `pointer`. */
void *arena_own(Arena *arena, void *pointer, GDestroyNotify destroy);

/* The arena takes ownership of the GString's bytes, which are returned. `text` itself is freed. */
Bytes arena_take(Arena *arena, GString *text);

/* Appends a zeroed item to an array, increments `count` and returns the item's address. The array
 * must have started empty and grown only in this way. Growing may move the earlier items. */
#define ARENA_PUSH(arena, items, count)                                                            \
    ((items) = arena_grow(arena, items, count, sizeof *(items)), &(items)[(count)++])
void *arena_grow(Arena *arena, void *items, size_t count, size_t size);
