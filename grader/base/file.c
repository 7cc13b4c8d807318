#include "base/file.h"

#include "base/error.h"

#include <errno.h>
#include <sys/stat.h>

void files_add(Arena *arena, Files *files, const char *name, Bytes content) {
    *ARENA_PUSH(arena, files->items, files->count) = (File){name, content};
}

const File *files_find(const Files *files, const char *name) {
    for (size_t i = 0; i < files->count; i++) {
        if (strcmp(files->items[i].name, name) == 0) {
            return &files->items[i];
        }
    }
    return NULL;
}

bool file_read(Arena *arena, const char *path, size_t limit, Bytes *content, GError **error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_usage(error, "%s: %s", path, g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return fail_usage(error, "%s: not a regular file", path);
    }
    if ((size_t)status.st_size > limit) {
        return fail_usage(error, "%s: larger than the limit of %zu KB", path, limit / 1024);
    }
    char *data = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(path, &data, &content->size, &cause)) {
        return fail_usage(error, "%s", cause->message);
    }
    content->data = arena_own(arena, data, g_free);
    return true;
}

bool file_write(const char *path, Bytes content, int mode, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return fail_fault(error, "cannot create %s: %s", folder, g_strerror(errno));
    }
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    return g_file_set_contents_full(path, content.size > 0 ? content.data : "",
                                    (gssize)content.size, flags, mode, error);
}
