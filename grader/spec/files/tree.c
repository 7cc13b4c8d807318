#include "spec/files/tree.h"

#include "source/paths.h"
#include "spec/loader.h"

#include <fnmatch.h>
#include <glob.h>

enum { MAX_TREE_FILES = 5000, MAX_TREE_DEPTH = 16 };

static bool is_any(const char *name G_GNUC_UNUSED) {
    return true;
}

static bool list_below(Arena *arena, const Node *where, const char *folder, const char *prefix,
                       int depth, Files *found, GError **error) {
    g_autoptr(GPtrArray) names = folder_list(where, folder, is_any, error);
    bool ok = names != NULL;
    for (guint i = 0; ok && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        const char *name = arena_printf(arena, "%s%s", prefix, (char *)names->pdata[i]);
        if (found->count == MAX_TREE_FILES || depth > MAX_TREE_DEPTH) {
            ok = node_fail(where, error, "%s is past the limit of %d files or %d folders deep",
                           path, MAX_TREE_FILES, MAX_TREE_DEPTH);
        } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            ok = list_below(arena, where, path, arena_printf(arena, "%s/", name), depth + 1, found,
                            error);
        } else {
            files_add(arena, found, name, bytes_of(""));
        }
    }
    return ok;
}

bool tree_list(Arena *arena, const Node *where, const char *folder, Files *found, GError **error) {
    return list_below(arena, where, folder, "", 0, found, error);
}

/* As in a shell, where only two stars run through folders. */
static bool fits(const char *pattern, const char *path) {
    return strstr(pattern, "**") != NULL ? path_matches(WORDS(pattern), path)
                                         : fnmatch(pattern, path, FNM_PATHNAME) == 0;
}

bool tree_expand(const Assignment *assignment, const Node *node, Files *found, GError **error) {
    Arena *arena = assignment->arena;
    const char *whole = NULL;
    if (!path_read(assignment, node, &whole, error)) {
        return false;
    }
    const char *text = node->text.data;
    bool is_folder = g_file_test(whole, G_FILE_TEST_IS_DIR);
    if (!is_folder && (!is_pattern(text) || g_file_test(whole, G_FILE_TEST_EXISTS))) {
        files_add(arena, found, text, bytes_of(""));
        return true;
    }
    char *prefix = arena_printf(arena, "%.*s%s", (int)strcspn(text, "*?"), text,
                                is_folder && !g_str_has_suffix(text, "/") ? "/" : "");
    prefix[path_last(prefix) - prefix] = '\0';
    Files below = {0};
    size_t before = found->count;
    if (!tree_list(arena, node, spec_path(assignment, prefix), &below, error)) {
        return false;
    }
    for (const File *file = below.items; file < below.items + below.count; file++) {
        if (is_folder || fits(text + strlen(prefix), file->name)) {
            files_add(arena, found, arena_printf(arena, "%s%s", prefix, file->name), bytes_of(""));
        }
    }
    return found->count > before || node_fail(node, error, "%s stands for no file", text);
}

bool is_system_header(const char *path) {
    g_autofree char *pattern = g_strconcat("/usr/include/{,*-linux-*/}", path, NULL);
    glob_t found;
    bool is_there = *path != '.' && glob(pattern, GLOB_BRACE, NULL, &found) == 0;
    if (is_there) {
        globfree(&found);
    }
    return is_there;
}
