#include "source/insertions.h"

#include "base/assets.h"

#include <stdint.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

void insertions_add(Arena *arena, Insertions *insertions, const char *at, const char *text) {
    *ARENA_PUSH(arena, insertions->items, insertions->count) = (Insertion){at, text};
}

void insertions_append(Arena *arena, Insertions *insertions, const Insertions *more) {
    for (size_t i = 0; i < more->count; i++) {
        insertions_add(arena, insertions, more->items[i].at, more->items[i].text);
    }
}

static int by_place(const void *a, const void *b) {
    const char *left = ((const Insertion *)a)->at;
    const char *right = ((const Insertion *)b)->at;
    return (left > right) - (left < right);
}

static Bytes apply_to(Arena *arena, const Insertions *insertions, Bytes source) {
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(Insertion));
    for (size_t i = 0; i < insertions->count; i++) {
        if ((uintptr_t)insertions->items[i].at - (uintptr_t)source.data < source.size) {
            g_array_append_val(own, insertions->items[i]);
        }
    }
    if (own->len == 0) {
        return source;
    }
    g_array_sort(own, by_place);
    Bytes prelude = asset("source/assets/prelude.h");
    GString *out =
        g_string_append(g_string_new_len(prelude.data, (gssize)prelude.size), "#line 1\n");
    const char *done = source.data;
    done += strncmp(done, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    for (guint i = 0; i < own->len; i++) {
        const Insertion *insertion = &g_array_index(own, Insertion, i);
        g_string_append(g_string_append_len(out, done, insertion->at - done), insertion->text);
        done = insertion->at;
    }
    return arena_take(arena, g_string_append_len(out, done, source.data + source.size - done));
}

Files insertions_apply(Arena *arena, const Insertions *insertions, const Files *sources) {
    Files changed = {0};
    for (const File *file = sources->items; file < sources->items + sources->count; file++) {
        files_add(arena, &changed, file->name, apply_to(arena, insertions, file->content));
    }
    return changed;
}
