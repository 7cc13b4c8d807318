/* Small allocations are cut from the current chunk, one after another. Large ones, full chunks and
 * whatever arena_own() is given go on a list, which is released in reverse order. The unused part
 * of a chunk is poisoned, so that AddressSanitizer still catches overruns in the tests. */
#include "base/arena.h"

#include <sanitizer/asan_interface.h>
#include <stdalign.h>

enum { CHUNK_SIZE = 32 * 1024 };

typedef struct {
    void *pointer;
    GDestroyNotify destroy;
} Owned;

struct Arena {
    GArray *owned;
    char *chunk;
    size_t used;
};

Arena *arena_new(void) {
    Arena *arena = g_new0(Arena, 1);
    arena->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    arena->chunk = g_malloc(CHUNK_SIZE);
    arena_reset(arena);
    return arena;
}

void arena_reset(Arena *arena) {
    if (arena->owned->len > 0) {
        for (guint i = arena->owned->len; i-- > 0;) {
            Owned *owned = &g_array_index(arena->owned, Owned, i);
            owned->destroy(owned->pointer);
        }
        g_array_set_size(arena->owned, 0);
    }
    arena->used = 0;
    ASAN_POISON_MEMORY_REGION(arena->chunk, CHUNK_SIZE);
}

void arena_free(Arena *arena) {
    if (arena == NULL) {
        return;
    }
    arena_reset(arena);
    g_array_unref(arena->owned);
    g_free(arena->chunk);
    g_free(arena);
}

void *arena_own(Arena *arena, void *pointer, GDestroyNotify destroy) {
    Owned owned = {pointer, destroy};
    g_array_append_val(arena->owned, owned);
    return pointer;
}

Bytes arena_take(Arena *arena, GString *text) {
    size_t size = text->len;
    return (Bytes){arena_own(arena, g_string_free(text, FALSE), g_free), size};
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t total = 0;
    if (!g_size_checked_mul(&total, count, size) || total > CHUNK_SIZE / 4) {
        return arena_own(arena, g_malloc0_n(count, size), g_free);
    }
    /* Rounding up always leaves a gap, which AddressSanitizer guards. */
    size_t padded = (total / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (arena->used + padded > CHUNK_SIZE) {
        arena_own(arena, arena->chunk, g_free);
        arena->chunk = g_malloc(CHUNK_SIZE);
        arena->used = 0;
        ASAN_POISON_MEMORY_REGION(arena->chunk, CHUNK_SIZE);
    }
    char *memory = arena->chunk + arena->used;
    arena->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(memory, total);
    return memset(memory, 0, total);
}

void *arena_grow(Arena *arena, void *items, size_t count, size_t size) {
    /* The capacity is not stored: it is always the count rounded up to a power of two. */
    bool is_full = (count & (count - 1)) == 0;
    if (!is_full) {
        memset((char *)items + count * size, 0, size);
        return items;
    }
    void *grown = arena_alloc(arena, MAX(1, count * 2), size);
    return count > 0 ? memcpy(grown, items, count * size) : grown;
}

Bytes arena_bytes(Arena *arena, Bytes bytes) {
    char *copy = arena_alloc(arena, bytes.size + 1, 1);
    if (bytes.size > 0) {
        memcpy(copy, bytes.data, bytes.size);
    }
    return (Bytes){copy, bytes.size};
}

char *arena_strdup(Arena *arena, const char *text) {
    return text != NULL ? (char *)arena_bytes(arena, bytes_of(text)).data : NULL;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_own(arena, text, g_free);
}
