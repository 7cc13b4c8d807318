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

/* Zeroed and never NULL, even for no items. */
void *arena_alloc(Arena *arena, size_t count, size_t size) G_GNUC_MALLOC;
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* Each copy is followed by a NUL. A NULL string stays NULL. */
Bytes arena_bytes(Arena *arena, Bytes bytes);
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Hands over `pointer`, which `destroy` will release with the arena. Returns `pointer`. */
void *arena_own(Arena *arena, void *pointer, GDestroyNotify destroy);

/* Hands over a string that was built, and gives its content. */
Bytes arena_take(Arena *arena, GString *text);

/* Adds a zeroed item to an array that only this macro has grown, and gives its address.
 * Growing may move the earlier items. */
#define ARENA_PUSH(arena, items, count)                                                            \
    ((items) = arena_grow(arena, items, count, sizeof *(items)), &(items)[(count)++])
void *arena_grow(Arena *arena, void *items, size_t count, size_t size);
