/* Reads the template folder and writes the handout's. A template that holds a private file is
 * refused. Each handout lists the checksums of its files, so that the next one can replace exactly
 * those that nobody has edited since. */
#include "base/error.h"
#include "handout/parts.h"
#include "handout/streams.h"
#include "source/paths.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/stat.h>

enum { MAX_FILES = 5000, MAX_BYTES = 256 << 20, SUM_LENGTH = 64 };

/* What the last handout wrote, in the format of sha256sum. */
static const char SUMS[] = SUPPORT_FOLDER "/handout.sums";

typedef struct {
    Arena *arena;
    const Assignment *assignment;
    Handout *handout;
    size_t entries, bytes;
    GError **error;
} TemplateCopy;

static bool is_public(const Assignment *assignment, const File *input) {
    g_autofree char *name = g_path_get_basename(input->name);
    const File *provided = path_likeliest(&assignment->provided, input->name);
    return (provided != NULL && bytes_equal(provided->content, input->content)) ||
           g_strv_contains(assignment->public_checks, name) ||
           content_is_visible(assignment, input->content);
}

/* Compares inodes, so that a private file is found even through a link or under another name. */
static bool is_private(const Assignment *assignment, const struct stat *file) {
    for (size_t i = 0; i < assignment->inputs.count; i++) {
        const File *input = &assignment->inputs.items[i];
        struct stat status;
        if (stat(input->name, &status) == 0 && status.st_dev == file->st_dev &&
            status.st_ino == file->st_ino && !is_public(assignment, input)) {
            return true;
        }
    }
    return false;
}

static bool copy_entry(TemplateCopy *copy, const char *path, const char *name);

static bool copy_folder(TemplateCopy *copy, const char *path, const char *prefix) {
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    bool ok = dir != NULL || fail_usage(copy->error, "%s: %s", path, g_strerror(errno));
    for (const char *name; ok && (name = g_dir_read_name(dir)) != NULL;) {
        ok = strcmp(name, ".git") == 0 ||
             copy_entry(copy, arena_printf(copy->arena, "%s/%s", path, name),
                        arena_printf(copy->arena, "%s%s", prefix, name));
    }
    return ok;
}

static bool copy_entry(TemplateCopy *copy, const char *path, const char *name) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail_usage(copy->error, "%s: %s", path, g_strerror(errno));
    }
    copy->bytes += S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    if (++copy->entries > MAX_FILES || copy->bytes > MAX_BYTES) {
        return fail_usage(copy->error, "%s: a template may have at most %d files and %d MB",
                          copy->assignment->template_folder, MAX_FILES, MAX_BYTES >> 20);
    }
    if (strcmp(name, SUPPORT_FOLDER) == 0 || g_str_has_suffix(name, SUMS)) {
        return fail_usage(copy->error, "%s: the template holds an earlier handout; remove it",
                          path);
    }
    if (S_ISDIR(status.st_mode)) {
        return copy_folder(copy, path, arena_printf(copy->arena, "%s/", name));
    }
    if (is_private(copy->assignment, &status)) {
        return fail_usage(copy->error,
                          "%s: students get the whole template folder, and this belongs to the "
                          "reference, the spec or its cases; move it out",
                          path);
    }
    Bytes content = {0};
    if (!file_read(copy->arena, path, MAX_BYTES, &content, copy->error)) {
        return false;
    }
    files_add(copy->arena, &copy->handout->files, name, content);
    if ((status.st_mode & S_IXUSR) != 0) {
        g_hash_table_add(copy->handout->executables, (void *)name);
    }
    return true;
}

bool template_read(Arena *arena, const Assignment *assignment, Handout *handout, GError **error) {
    TemplateCopy copy = {
        .arena = arena, .assignment = assignment, .handout = handout, .error = error};
    return copy_folder(&copy, assignment->template_folder, "");
}

static char *sum_line(Arena *arena, const char *name, Bytes content) {
    g_autofree char *sum =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)content.data, content.size);
    return arena_printf(arena, "%s  %s", sum, name);
}

/* The line for the file that is there now, or NULL if there is no regular file. */
static const char *present_sum(Arena *arena, const char *folder, const char *name) {
    const char *path = arena_printf(arena, "%s/%s", folder, name);
    Bytes content = {0};
    return file_read(arena, path, MAX_BYTES, &content, NULL) ? sum_line(arena, name, content)
                                                             : NULL;
}

static bool check_replaceable(Arena *arena, const File *file, const char *folder,
                              const char *const *earlier, GError **error) {
    const char *path = arena_printf(arena, "%s/%s", folder, file->name);
    const char *sum = present_sum(arena, folder, file->name);
    struct stat status;
    bool is_free = sum == NULL ? lstat(path, &status) != 0
                               : g_strv_contains(earlier, sum) ||
                                     strcmp(sum, sum_line(arena, file->name, file->content)) == 0;
    return is_free || fail_usage(error,
                                 "%s is already there, with changes that would be lost; move it "
                                 "away or choose another folder. Nothing was written",
                                 path);
}

/* Removes the unedited files of the last handout that this one lacks, such as a check that is no
 * longer public. */
static void remove_stale(Arena *arena, const Files *files, const char *folder,
                         const char *const *earlier) {
    for (; *earlier != NULL; earlier++) {
        const char *name = *earlier + MIN(strlen(*earlier), SUM_LENGTH + 2);
        if (strstr(name, "../") == NULL && files_find(files, name) == NULL &&
            g_strcmp0(present_sum(arena, folder, name), *earlier) == 0) {
            g_unlink(arena_printf(arena, "%s/%s", folder, name));
        }
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const File *)a)->name, ((const File *)b)->name);
}

bool handout_install(Arena *arena, const Handout *handout, const char *folder, GError **error) {
    const Files *files = &handout->files;
    const char *sums_path = arena_printf(arena, "%s/%s", folder, SUMS);
    Bytes text = {0};
    g_auto(GStrv) earlier =
        g_strsplit(file_read(arena, sums_path, MAX_BYTES, &text, NULL) ? text.data : "", "\n", 0);
    qsort(files->items, files->count, sizeof *files->items, by_name);
    bool ok = true;
    for (size_t i = 0; ok && i < files->count; i++) {
        ok = check_replaceable(arena, &files->items[i], folder, (const char **)earlier, error);
    }
    g_autoptr(GString) sums = g_string_new("");
    for (size_t i = 0; ok && i < files->count; i++) {
        const File *file = &files->items[i];
        int mode = g_hash_table_contains(handout->executables, file->name) ? 0777 : 0666;
        ok = file_write(arena_printf(arena, "%s/%s", folder, file->name), file->content, mode,
                        error);
        g_string_append_printf(sums, "%s\n", sum_line(arena, file->name, file->content));
    }
    if (ok) {
        remove_stale(arena, files, folder, (const char **)earlier);
    }
    return ok && file_write(sums_path, (Bytes){sums->str, sums->len}, 0666, error);
}
