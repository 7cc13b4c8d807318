#include "compile/folders.h"

#include "source/paths.h"
#include "spec/files/tree.h"

#include <stdlib.h>

/* Whether a search of the folder, which ends with a slash, would hide a header of the machine's. */
static bool hides_system_header(const Files *files, const char *folder) {
    for (const File *file = files->items; file < files->items + files->count; file++) {
        if (is_header(file->name) && g_str_has_prefix(file->name, folder) &&
            is_system_header(file->name + strlen(folder))) {
            return true;
        }
    }
    return false;
}

static const char **find_flag(Argv *argv, const char *flag) {
    for (guint i = 0; i < argv->len; i++) {
        if (strcmp(g_array_index(argv, const char *, i), flag) == 0) {
            return &g_array_index(argv, const char *, i);
        }
    }
    return NULL;
}

/* Other files may have brought the folder in already. */
static void search_folder(Argv *argv, Arena *arena, const char *folder, bool hides) {
    const char *wide = arena_printf(arena, "-I%s", folder);
    const char *narrow = arena_printf(arena, "-iquote%s", folder);
    const char **known = find_flag(argv, wide);
    if (known != NULL && hides) {
        *known = narrow;
    } else if (known == NULL && find_flag(argv, narrow) == NULL) {
        argv_add(argv, hides ? narrow : wide);
    }
}

void folders_search(Argv *argv, Arena *arena, const Files *files) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const File *file = files->items; file < files->items + files->count; file++) {
        for (const char *slash = file->name; (slash = strchr(slash, '/')) != NULL; slash++) {
            char *folder = arena_printf(arena, "%.*s/", (int)(slash - file->name), file->name);
            if (g_hash_table_add(seen, folder)) {
                search_folder(argv, arena, arena_printf(arena, "./%s", folder),
                              hides_system_header(files, folder));
            }
        }
    }
}

void folders_search_solution(Argv *argv, const Toolchain *toolchain, const Files *sources) {
    folders_search(argv, toolchain->arena, sources);
    if (paths_have_pattern(toolchain->assignment->submit)) {
        search_folder(argv, toolchain->arena, ".", hides_system_header(sources, ""));
    }
}

void folders_keep_in_names(Argv *argv, const BuildDir *dir, const Files *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        if (strchr(sources->items[i].name, '/') != NULL) {
            g_autofree char *real = realpath(work_dir_path(dir->work_dir), NULL);
            argv_add(argv, arena_printf(dir->toolchain->arena, "-fdebug-prefix-map=%s=.", real));
            return;
        }
    }
}

bool is_compiled_alone(const Assignment *assignment, const Files *sources, const File *source) {
    if (!g_str_has_suffix(source->name, ".c") || !paths_have_pattern(assignment->submit)) {
        return g_str_has_suffix(source->name, ".c");
    }
    g_autoptr(Arena) arena = arena_new();
    const char *quoted = arena_printf(arena, "%s\"", path_last(source->name));
    for (const File *other = sources->items; other < sources->items + sources->count; other++) {
        if (other == source ||
            memmem(other->content.data, other->content.size, quoted, strlen(quoted)) == NULL) {
            continue;
        }
        for (const char **path = paths_included(arena, other->content); *path != NULL; path++) {
            if (path_included(arena, sources, other->name, *path) == source) {
                return false;
            }
        }
    }
    return true;
}
