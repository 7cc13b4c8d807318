#include "package/archive.h"

bool pack_write_folder(const Files *files, const char *folder, GError **error) {
    for (const File *file = files->items; file < files->items + files->count; file++) {
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        if (!file_write(path, file->content, pack_mode_of(file->content), error)) {
            return false;
        }
    }
    return true;
}
