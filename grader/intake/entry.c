#include "intake/entry.h"

#include "base/error.h"

#include <archive.h>
#include <archive_entry.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SIZE = 16 * 1024 };

size_t path_depth(const char *path) {
    size_t depth = 0;
    for (; *path != '\0'; path++) {
        depth += *path == '/' ? 1 : 0;
    }
    return depth;
}

bool path_is_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *path_join(Arena *arena, const char *a, const char *b) {
    return arena_printf(arena, "%s%s%s", a, *a != '\0' && *b != '\0' ? "/" : "", b);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool is_archive(Bytes content) {
    static const struct {
        size_t offset;
        const char *text;
    } SIGNATURES[] = {
        {0, "PK\3\4"},   {0, "PK\5\6"},     {0, "\x1f\x8b"}, {4, "1AY&SY"},     {0, "\3757zXZ"},
        {0, "Rar!\x1a"}, {0, "7z\xbc\xaf"}, {257, "ustar"},  {0, "(\xb5/\xfd"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNATURES); i++) {
        size_t offset = SIGNATURES[i].offset;
        size_t size = strlen(SIGNATURES[i].text);
        /* A text may say "ustar" at that very place, but a tar header is padded with NULs. */
        if (content.size >= offset + size &&
            memcmp(content.data + offset, SIGNATURES[i].text, size) == 0 &&
            (offset < 257 || memchr(content.data, '\0', offset) != NULL)) {
            return true;
        }
    }
    return false;
}

bool entry_read(const Entry *entry, size_t limit, GString *content) {
    char block[BLOCK_SIZE];
    while (content->len <= limit) {
        ssize_t size = entry->read(entry->source, block, sizeof block);
        if (size <= 0) {
            return size == 0;
        }
        g_string_append_len(content, block, size);
    }
    return true;
}

static bool is_ignored_name(const char *name) {
    return name[0] == '.' || strcmp(name, "__MACOSX") == 0 ||
           g_ascii_strcasecmp(name, "Thumbs.db") == 0 ||
           g_ascii_strcasecmp(name, "desktop.ini") == 0;
}

static ssize_t read_descriptor(void *descriptor, void *buffer, size_t size) {
    return read(*(int *)descriptor, buffer, size);
}

static int files_first(const struct dirent **a, const struct dirent **b) {
    int order = ((*a)->d_type == DT_DIR) - ((*b)->d_type == DT_DIR);
    return order != 0 ? order : strcmp((*a)->d_name, (*b)->d_name);
}

static bool visit_at(int folder, const char *path, const char *name, int levels, Visitor *visit,
                     void *context);

static bool visit_children(int folder, const char *name, int levels, Visitor *visit,
                           void *context) {
    struct dirent **children = NULL;
    int count = scandirat(folder, ".", &children, NULL, files_first);
    bool goes_on = count >= 0 || visit(&(Entry){.path = name, .kind = ENTRY_UNREADABLE}, context);
    for (int i = 0; i < count; i++) {
        const char *child = children[i]->d_name;
        if (goes_on && !is_ignored_name(child)) {
            g_autofree char *inner = g_strconcat(name, *name != '\0' ? "/" : "", child, NULL);
            goes_on = visit_at(folder, child, inner, levels - 1, visit, context);
        }
        free(children[i]);
    }
    free((void *)children);
    return goes_on;
}

static bool visit_at(int folder, const char *path, const char *name, int levels, Visitor *visit,
                     void *context) {
    int descriptor = -1;
    Entry entry = {name, ENTRY_UNREADABLE, 0, read_descriptor, &descriptor};
    struct stat status;
    if (fstatat(folder, path, &status, AT_SYMLINK_NOFOLLOW) != 0) {
        return visit(&entry, context);
    }
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        entry.kind = ENTRY_LINK;
        return visit(&entry, context);
    }
    descriptor = openat(folder, path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        return visit(&entry, context);
    }
    entry.kind = S_ISDIR(status.st_mode) ? ENTRY_FOLDER : ENTRY_FILE;
    entry.size = (size_t)status.st_size;
    bool goes_on = visit(&entry, context);
    if (goes_on && entry.kind == ENTRY_FOLDER && levels > 0) {
        goes_on = visit_children(descriptor, name, levels, visit, context);
    }
    close(descriptor);
    return goes_on;
}

void visit_path(const char *path, const char *name, int levels, Visitor *visit, void *context) {
    visit_at(AT_FDCWD, path, name, levels, visit, context);
}

static ssize_t read_archive(void *archive, void *buffer, size_t size) {
    return archive_read_data(archive, buffer, size);
}

static struct archive *new_reader(void) {
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_support_format_raw(archive);
    return archive;
}

static EntryKind kind_of(struct archive_entry *header) {
    if (archive_entry_filetype(header) == AE_IFDIR) {
        return ENTRY_FOLDER;
    }
    bool is_file =
        archive_entry_filetype(header) == AE_IFREG && archive_entry_hardlink(header) == NULL;
    return is_file ? ENTRY_FILE : ENTRY_LINK;
}

static bool visit_member(struct archive *archive, struct archive_entry *header, Visitor *visit,
                         void *context) {
    const char *stored = archive_entry_pathname(header);
    bool is_bare = archive_format(archive) == ARCHIVE_FORMAT_RAW;
    g_auto(GStrv) parts = g_strsplit_set(is_bare || stored == NULL ? "" : stored, "/\\", -1);
    bool escapes = stored != NULL && (stored[0] == '/' || stored[0] == '\\');
    bool is_skipped = false;
    g_autoptr(GString) path = g_string_new("");
    for (char **part = parts; *part != NULL; part++) {
        if (**part != '\0' && strcmp(*part, ".") != 0) {
            escapes = escapes || strcmp(*part, "..") == 0;
            is_skipped = is_skipped || is_ignored_name(*part);
            if (escapes || !is_skipped) {
                g_string_append_printf(path, "%s%s", path->len > 0 ? "/" : "", *part);
            }
        }
    }
    Entry entry = {path->str, escapes ? ENTRY_ESCAPE : kind_of(header),
                   (size_t)MAX(archive_entry_size(header), 0), read_archive, archive};
    entry.kind = is_skipped && !escapes ? ENTRY_IGNORED : entry.kind;
    return visit(&entry, context);
}

/* Takes over `archive`, whose opening gave `status`. */
static bool visit_members(struct archive *archive, int status, Visitor *visit, void *context,
                          GError **error) {
    struct archive_entry *header = NULL;
    while (status == ARCHIVE_OK || status == ARCHIVE_WARN) {
        status = archive_read_next_header(archive, &header);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
            break;
        }
        if (archive_format(archive) == ARCHIVE_FORMAT_RAW && archive_filter_count(archive) < 2) {
            archive_set_error(archive, 0, "Unrecognized archive format");
            status = ARCHIVE_FATAL;
        } else if (!visit_member(archive, header, visit, context)) {
            status = ARCHIVE_EOF;
        }
    }
    const char *cause = archive_error_string(archive);
    bool is_whole =
        status == ARCHIVE_EOF || fail_usage(error, "%s", cause != NULL ? cause : "It ends early");
    archive_read_free(archive);
    return is_whole;
}

bool visit_archive(Bytes content, Visitor *visit, void *context, GError **error) {
    struct archive *archive = new_reader();
    int status = archive_read_open_memory(archive, content.data, content.size);
    return visit_members(archive, status, visit, context, error);
}

bool visit_archive_file(const char *path, Visitor *visit, void *context, GError **error) {
    struct archive *archive = new_reader();
    int status = archive_read_open_filename(archive, path, BLOCK_SIZE);
    return visit_members(archive, status, visit, context, error);
}
