#include "base/assets.h"
#include "base/text.h"
#include "cli/cli.h"

#include <stdio.h>

static const char *inside(Arena *arena, const char *folder, const char *name) {
    return arena_own(arena, g_build_filename(folder, name, NULL), g_free);
}

/* Fails if `path` exists, or if a file is where one of the folders above it should be. Checking
 * both first means that we do not stop with half of the files written. */
static bool check_path_is_free(const char *path, GError **error) {
    if (g_file_test(path, G_FILE_TEST_EXISTS) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        return fail_usage(error, "%s already exists, so nothing was written", path);
    }
    g_autofree char *parent = g_path_get_dirname(path);
    return g_file_test(parent, G_FILE_TEST_IS_DIR) || strcmp(parent, path) == 0 ||
           check_path_is_free(parent, error);
}

/* Creates `folder` if need be. Writes nothing if any of the files is already there. */
static bool init_assignment(const char *folder, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    Files files = assets_under(arena, "cli/assets/init/");
    files_add(arena, &files, "spec.schema.json", asset("docs/spec.schema.json"));
    for (File *file = files.items; file < files.items + files.count; file++) {
        file->name = inside(arena, folder, file->name);
        if (!check_path_is_free(file->name, error)) {
            return false;
        }
    }
    for (const File *file = files.items; file < files.items + files.count; file++) {
        if (!file_write(file->name, file->content, 0666, error)) {
            return false;
        }
    }
    return true;
}

ExitStatus command_init(int argc, char **argv) {
    const Syntax syntax = {"DIR", "Starts a small working assignment. No file is overwritten.", 1,
                           1, NULL};
    g_autoptr(GError) error = NULL;
    if (!cli_parse(&syntax, &argc, &argv, &error) || !init_assignment(argv[1], &error)) {
        return cli_fail(error);
    }
    g_autoptr(Arena) arena = arena_new();
    printf("Wrote spec.yaml, template/ and reference/ in %s. In that folder, try:\n\n"
           "    cgrade check .\n"
           "    cgrade grade . template\n",
           text_one_line(arena, bytes_of(argv[1])));
    return STATUS_OK;
}
