#include "base/packing.h"

#include "base/error.h"

#include <archive.h>
#include <archive_entry.h>

enum { FIXED_TIME = 946728000 }; /* noon on 2000-01-01 */

int pack_mode_of(Bytes content) {
    bool runs = content.size >= 4 &&
                (memcmp(content.data, "#!", 2) == 0 || memcmp(content.data, "\177ELF", 4) == 0);
    return runs ? 0755 : 0644;
}

static Packer *packer_new(Packing packing) {
    Packer *packer = archive_write_new();
    if (packing == PACK_ZIP) {
        archive_write_set_format_zip(packer);
    } else {
        archive_write_set_format_gnutar(packer);
    }
    if (packing == PACK_TAR_GZ) {
        archive_write_add_filter_gzip(packer);
        archive_write_set_options(packer, "gzip:!timestamp");
    }
    archive_write_set_bytes_in_last_block(packer, 1);
    return packer;
}

Packer *packer_open(Packing packing, int descriptor) {
    Packer *packer = packer_new(packing);
    archive_write_open_fd(packer, descriptor);
    return packer;
}

/* Once an archive has failed, every later call on it fails too. */
void packer_add(Packer *packer, const File *file) {
    struct archive_entry *entry = archive_entry_new();
    archive_entry_copy_pathname(entry, file->name);
    archive_entry_set_mode(entry, AE_IFREG | (mode_t)pack_mode_of(file->content));
    archive_entry_set_size(entry, (la_int64_t)file->content.size);
    archive_entry_set_mtime(entry, FIXED_TIME, 0);
    if (archive_write_header(packer, entry) < ARCHIVE_WARN ||
        archive_write_data(packer, file->content.data, file->content.size) < 0) {
        archive_write_fail(packer);
    }
    archive_entry_free(entry);
}

bool packer_close(Packer *packer, const char *name, GError **error) {
    bool is_whole = (archive_write_finish_entry(packer) == ARCHIVE_OK &&
                     archive_write_close(packer) == ARCHIVE_OK) ||
                    fail_fault(error, "cannot make %s: %s", name, archive_error_string(packer));
    archive_write_free(packer);
    return is_whole;
}

static la_ssize_t append(Packer *packer G_GNUC_UNUSED, void *out, const void *data, size_t size) {
    g_string_append_len(out, data, (gssize)size);
    return (la_ssize_t)size;
}

bool pack_into(Arena *arena, Files *into, const char *name, Packing packing, const Files *files,
               GError **error) {
    GString *out = g_string_new("");
    Packer *packer = packer_new(packing);
    archive_write_open(packer, out, NULL, append, NULL);
    for (size_t i = 0; i < files->count; i++) {
        packer_add(packer, &files->items[i]);
    }
    bool is_whole = packer_close(packer, name, error);
    files_add(arena, into, name, arena_take(arena, out));
    return is_whole;
}
