#include "base/assets.h"

/* scripts/embed.sh generates this array. Its last entry has a NULL name. */
extern const File embedded_files[];

Bytes asset(const char *path) {
    for (const File *file = embedded_files; file->name != NULL; file++) {
        if (strcmp(file->name, path) == 0) {
            return file->content;
        }
    }
    g_error("no asset %s", path);
}

Files assets_under(Arena *arena, const char *prefix) {
    Files files = {0};
    for (const File *file = embedded_files; file->name != NULL; file++) {
        if (g_str_has_prefix(file->name, prefix)) {
            files_add(arena, &files, file->name + strlen(prefix), file->content);
        }
    }
    return files;
}
