/* The hard part is to find the level at which the students are. A download is often wrapped in a
 * folder or two, as in lab1/submissions/s01/lab.c, but a lone folder may also be the only student's
 * own. find_wrapper() goes down through folders that have no siblings, and stops at the first that
 * holds names in a platform's form, or the work of several students. */
#include "intake/contents.h"

#include "base/error.h"
#include "intake/platform.h"
#include "source/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { ITEM_LIMIT = 500000, WRAPPER_LEVELS = 3, STUDENT_LEVELS = 3 };
enum { METADATA_LIMIT = 1024 * MEGABYTE };

typedef struct {
    Arena *arena;
    const char *const *submit;
    const char *root;
    GArray *items;
    int spool;
    size_t spooled;
    GString *content;
    GError *error;
} ContentsReader;

static bool spool_content(ContentsReader *reader) {
    for (size_t done = 0; done < reader->content->len;) {
        ssize_t size =
            write(reader->spool, reader->content->str + done, reader->content->len - done);
        if (size <= 0) {
            return fail_fault(&reader->error, "cannot unpack the download in %s: %s",
                              g_get_tmp_dir(), g_strerror(errno));
        }
        done += (size_t)size;
    }
    reader->spooled += reader->content->len;
    g_string_truncate(reader->content, 0);
    return true;
}

/* Copies what is needed of an archive's entry to the spool. That includes Blackboard's receipts and
 * Gradescope's metadata, which can be large and so is copied a megabyte at a time. */
static void copy_entry(ContentsReader *reader, const Entry *entry, Item *item) {
    bool is_metadata = strcmp(path_name(entry->path), GRADESCOPE_METADATA) == 0;
    if (entry->kind == ENTRY_FILE && (is_metadata || platform_is_receipt(path_name(entry->path)))) {
        size_t end = reader->spooled + (is_metadata ? METADATA_LIMIT : SOURCE_LIMIT);
        while (reader->spooled < end && entry_read(entry, MEGABYTE, reader->content) &&
               reader->content->len > 0 && spool_content(reader)) {
        }
    } else {
        item->kind = gather_load(reader->submit, entry, reader->content);
        item->is_packed = is_archive((Bytes){reader->content->str, reader->content->len});
        spool_content(reader);
    }
    item->size = reader->spooled - item->offset;
}

static bool repeats_last(const ContentsReader *reader, const Entry *entry) {
    const GArray *items = reader->items;
    return entry->kind == ENTRY_IGNORED && items->len > 0 &&
           strcmp(g_array_index(items, Item, items->len - 1).path, entry->path) == 0;
}

static bool list_entry(const Entry *entry, void *context) {
    ContentsReader *reader = context;
    if (*entry->path == '\0' || repeats_last(reader, entry)) {
        return entry->kind != ENTRY_UNREADABLE ||
               fail_usage(&reader->error, "the folder cannot be read");
    }
    Item item = {.kind = entry->kind == ENTRY_IGNORED ? ENTRY_FOLDER : entry->kind,
                 .root = reader->root,
                 .spool = reader->spool,
                 .offset = reader->spooled};
    g_string_truncate(reader->content, 0);
    if (reader->root == NULL) {
        copy_entry(reader, entry, &item);
        item.kind = item.kind == ENTRY_IGNORED ? ENTRY_FOLDER : item.kind;
    } else if (entry->kind == ENTRY_FILE && entry_read(entry, SIGNATURE_SIZE, reader->content)) {
        item.is_packed = is_archive((Bytes){reader->content->str, reader->content->len});
    }
    item.path = arena_strdup(reader->arena, entry->path);
    g_array_append_val(reader->items, item);
    return reader->error == NULL &&
           (reader->items->len <= ITEM_LIMIT ||
            fail_usage(&reader->error, "it has more than the limit of 500,000 files"));
}

bool item_is_work(const Item *item) {
    static const char *const DOCUMENTS[] = {".xlsx", ".ods", ".numbers", ".docx", ".odt", NULL};
    const char *extension = strrchr(item->path, '.');
    extension = extension != NULL ? extension : "";
    return item->kind != ENTRY_FILE || g_ascii_strcasecmp(extension, ".c") == 0 ||
           is_archive_name(item->path) ||
           (item->is_packed && !g_strv_contains(DOCUMENTS, extension));
}

/* If one folder holds all the work under the prefix `within`, which is `skipped` bytes long,
 * returns the length of that folder's path, and sets `example` to a path that starts with it.
 * Otherwise returns 0. */
static size_t sole_folder(const ContentsReader *reader, const char *within, size_t skipped,
                          const char **example) {
    size_t found = 0;
    for (guint i = 0; i < reader->items->len; i++) {
        const Item *item = &g_array_index(reader->items, Item, i);
        if (item->kind == ENTRY_ESCAPE || strncmp(item->path, within, skipped) != 0) {
            continue;
        }
        size_t length = skipped + strcspn(item->path + skipped, "/");
        bool is_folder = item->path[length] == '/' || item->kind == ENTRY_FOLDER;
        if (platform_recognises(item->path + skipped) || (!is_folder && item_is_work(item)) ||
            (is_folder && found > 0 &&
             (length != found || memcmp(item->path, *example, found) != 0))) {
            return 0;
        }
        if (is_folder) {
            found = length;
            *example = item->path;
        }
    }
    return found;
}

static bool is_wanted(const ContentsReader *reader, const char *name) {
    for (const char *const *wanted = reader->submit; *wanted != NULL; wanted++) {
        if (g_ascii_strcasecmp(*wanted, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether a folder holds the work of several students, and is not the only student's own. */
static bool holds_class(const ContentsReader *reader, const char *prefix) {
    g_autoptr(GHashTable) owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < reader->items->len; i++) {
        const Item *item = &g_array_index(reader->items, Item, i);
        if (item->kind == ENTRY_ESCAPE || !g_str_has_prefix(item->path, prefix)) {
            continue;
        }
        const char *path = item->path + strlen(prefix);
        if (platform_recognises(path) || is_wanted(reader, path)) {
            return platform_recognises(path);
        }
        bool is_loose = strchr(path, '/') == NULL && item->kind == ENTRY_FILE && item_is_work(item);
        if (is_loose || item->is_packed || is_wanted(reader, path_name(path)) ||
            (paths_have_pattern(reader->submit) && path_matches(reader->submit, path))) {
            g_hash_table_add(owners, g_strndup(path, strcspn(path, "/")));
        }
    }
    /* An archive nearly always has a wrapping folder, and a folder that the user named seldom has,
     * so the second needs more evidence. */
    return g_hash_table_size(owners) >= (reader->root == NULL ? 2 : 3);
}

/* Returns the path of the wrapping folders with a final slash, or "" if there are none. */
static const char *find_wrapper(const ContentsReader *reader) {
    const char *prefix = "";
    for (int level = 0; level < WRAPPER_LEVELS; level++) {
        const char *example = NULL;
        size_t length = sole_folder(reader, prefix, strlen(prefix), &example);
        if (length == 0) {
            break;
        }
        prefix = arena_printf(reader->arena, "%.*s/", (int)length, example);
        if (holds_class(reader, prefix)) {
            return prefix;
        }
    }
    return "";
}

static void list_folder(ContentsReader *reader, const char *root, int levels) {
    reader->root = root;
    g_array_set_size(reader->items, 0);
    visit_path(root, "", levels, list_entry, reader);
}

static void list_unpacked(ContentsReader *reader, const char *root) {
    list_folder(reader, root, 1);
    const char *example = NULL;
    if (reader->error == NULL && sole_folder(reader, "", 0, &example) > 0) {
        list_folder(reader, root, WRAPPER_LEVELS + STUDENT_LEVELS);
        if (reader->error == NULL) {
            list_folder(reader, arena_printf(reader->arena, "%s/%s", root, find_wrapper(reader)),
                        1);
        }
    }
}

static void drop_wrapper(ContentsReader *reader) {
    const char *wrapper = find_wrapper(reader);
    guint kept = 0;
    for (guint i = 0; i < reader->items->len; i++) {
        Item item = g_array_index(reader->items, Item, i);
        if (g_str_has_prefix(item.path, wrapper)) {
            item.path += strlen(wrapper);
            g_array_index(reader->items, Item, kept++) = item;
        }
    }
    g_array_set_size(reader->items, kept);
}

static void close_spool(void *spool) {
    close(GPOINTER_TO_INT(spool));
}

static void list_packed(ContentsReader *reader, const char *path) {
    char *name = arena_printf(reader->arena, "%s/cgrade-XXXXXX", g_get_tmp_dir());
    reader->spool = g_mkstemp_full(name, O_RDWR | O_CLOEXEC, 0600);
    if (reader->spool < 0) {
        (void)fail_fault(&reader->error, "cannot create %s: %s", name, g_strerror(errno));
        return;
    }
    unlink(name);
    arena_own(reader->arena, GINT_TO_POINTER(reader->spool), close_spool);
    if (!visit_archive_file(path, list_entry, reader, &reader->error)) {
        g_prefix_error(&reader->error, "neither a folder nor an archive that can be read: ");
    }
    drop_wrapper(reader);
}

bool contents_list(Arena *arena, const char *path, const char *const *submit, Contents *contents,
                   GError **error) {
    char *real = arena_own(arena, realpath(path, NULL), free);
    if (real == NULL) {
        return fail_usage(error, "%s: %s", path, g_strerror(errno));
    }
    g_autoptr(GString) content = g_string_new("");
    ContentsReader reader = {arena, submit, .items = g_array_new(FALSE, FALSE, sizeof(Item)),
                             .content = content};
    (g_file_test(real, G_FILE_TEST_IS_DIR) ? list_unpacked : list_packed)(&reader, real);
    contents->count = reader.items->len;
    contents->items = arena_own(arena, g_array_free(reader.items, FALSE), g_free);
    if (reader.error != NULL) {
        g_propagate_prefixed_error(error, reader.error, "%s: ", path);
    }
    return reader.error == NULL;
}

ssize_t item_read(const Item *item, size_t position, void *buffer, size_t size) {
    if (item->root == NULL) {
        return pread(item->spool, buffer, MIN(size, item->size - MIN(position, item->size)),
                     (off_t)(item->offset + position));
    }
    g_autofree char *path = g_build_filename(item->root, item->path, NULL);
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return -1;
    }
    ssize_t got = pread(file, buffer, size, (off_t)position);
    close(file);
    return got;
}

void item_gather(const Item *item, const char *name, Gathered *gathered) {
    if (item->root != NULL) {
        gather_path(gathered, path_join(gathered->arena, item->root, item->path), name);
        return;
    }
    g_autofree char *content = g_malloc(item->size + 1);
    bool is_read = item_read(item, 0, content, item->size) == (ssize_t)item->size;
    gather_loaded(gathered, name, is_read ? item->kind : ENTRY_UNREADABLE,
                  (Bytes){content, item->size});
}
