#include "rules/unit.h"

const char *unit_file_name(Arena *arena, Bytes directive) {
    const char *close = memrchr(directive.data, '"', directive.size);
    const char *open =
        close != NULL ? memrchr(directive.data, '"', (size_t)(close - directive.data)) : NULL;
    if (open == NULL) {
        return NULL;
    }
    g_autofree char *escaped = g_strndup(open + 1, (size_t)(close - open - 1));
    g_autofree char *name = g_strcompress(escaped);
    g_autofree char *path = g_canonicalize_filename(name, "/");
    return arena_strdup(arena, g_path_is_absolute(name) ? path : path + 1);
}

GHashTable *unit_table_new(Arena *arena) {
    return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}
