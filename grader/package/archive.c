#include "package/archive.h"

#include "base/error.h"

#include <archive.h>
#include <archive_entry.h>

enum { FIXED_TIME = 946728000 }; /* noon on 2000-01-01 */

static int mode_of(Bytes content) {
    bool runs = content.size >= 4 &&
                (memcmp(content.data, "#!", 2) == 0 || memcmp(content.data, "\177ELF", 4) == 0);
    return runs ? 0755 : 0644;
}

static la_ssize_t append(struct archive *archive G_GNUC_UNUSED, void *out, const void *data,
                         size_t size) {
    g_string_append_len(out, data, (gssize)size);
    return (la_ssize_t)size;
}

static bool start(struct archive *archive, Packing packing, GString *out) {
    int status = packing == PACK_ZIP ? archive_write_set_format_zip(archive)
                                     : archive_write_set_format_gnutar(archive);
    if (packing == PACK_TAR_GZ) {
        archive_write_add_filter_gzip(archive);
        archive_write_set_options(archive, "gzip:!timestamp");
    }
    archive_write_set_bytes_in_last_block(archive, 1);
    return status == ARCHIVE_OK &&
           archive_write_open(archive, out, NULL, append, NULL) == ARCHIVE_OK;
}

static bool add(struct archive *archive, const File *file) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, file->name);
    archive_entry_set_mode(entry, AE_IFREG | (mode_t)mode_of(file->content));
    archive_entry_set_size(entry, (la_int64_t)file->content.size);
    archive_entry_set_mtime(entry, FIXED_TIME, 0);
    bool added = archive_write_header(archive, entry) >= ARCHIVE_WARN &&
                 archive_write_data(archive, file->content.data, file->content.size) >= 0;
    archive_entry_free(entry);
    return added;
}

bool pack_into(Arena *arena, Files *into, const char *name, Packing packing, const Files *files,
               GError **error) {
    g_autoptr(GString) out = g_string_new("");
    struct archive *archive = archive_write_new();
    bool packed = start(archive, packing, out);
    for (size_t i = 0; packed && i < files->count; i++) {
        packed = add(archive, &files->items[i]);
    }
    packed = (packed && archive_write_close(archive) == ARCHIVE_OK) ||
             fail_fault(error, "cannot make %s: %s", name, archive_error_string(archive));
    archive_write_free(archive);
    files_add(arena, into, name, arena_bytes(arena, (Bytes){out->str, out->len}));
    return packed;
}

bool pack_write_folder(const Files *files, const char *folder, GError **error) {
    for (const File *file = files->items; file < files->items + files->count; file++) {
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        if (!file_write(path, file->content, mode_of(file->content), error)) {
            return false;
        }
    }
    return true;
}
