/* A spec may name files outside its own folder, as in "../../reference". The package therefore
 * copies just enough of the folders above the spec for every such path to stay inside
 * "assignment/". The spec itself is not rewritten. */
#include "package/spec.h"

#include "base/error.h"
#include "intake/given.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const char *prefix;      /* what every path that is relative to the spec starts with */
    const char *spec_folder; /* the spec's folder in the package, with a leading slash */
} Move;

/* The most folders that the path ever rises above its start: 2 for "../../a/../b". */
static size_t climb_of(const char *relative) {
    g_auto(GStrv) names = g_strsplit(relative, "/", -1);
    long height = 0;
    long highest = 0;
    for (char **name = names; *name != NULL; name++) {
        if (**name != '\0' && strcmp(*name, ".") != 0) {
            height += strcmp(*name, "..") == 0 ? 1 : -1;
            highest = MAX(highest, height);
        }
    }
    return (size_t)highest;
}

/* Keeps the last `climb` folders of the spec's real path. They keep their names, because a path may
 * leave a folder and come back into it by name. */
static const char *packed_folder(Arena *arena, const char *folder, size_t climb) {
    g_autofree char *real = realpath(folder, NULL);
    const char *start = real + strlen(real);
    while (climb > 0 && start > real) {
        climb -= *--start == '/' ? 1 : 0;
    }
    return arena_printf(arena, "/assignment%s", start);
}

static const char *moved(const Move *move, const char *path) {
    g_autofree char *whole =
        g_canonicalize_filename(path + strlen(move->prefix), move->spec_folder);
    return arena_strdup(move->arena, whole + 1);
}

static bool place_spec_folder(Move *move, const Files *inputs, GError **error) {
    size_t climb = 0;
    for (const File *file = inputs->items; file < inputs->items + inputs->count; file++) {
        if (!g_str_has_prefix(file->name, move->prefix)) {
            return fail_usage(error,
                              "%s: a package cannot hold an absolute path; make it relative to "
                              "the spec",
                              file->name);
        }
        climb = MAX(climb, climb_of(file->name + strlen(move->prefix)));
    }
    move->spec_folder = packed_folder(move->arena, move->prefix, climb);
    return true;
}

bool package_spec_add(Arena *arena, Files *files, const char *spec_path, PackedPaths *paths,
                      GError **error) {
    g_autofree char *folder = g_path_get_dirname(spec_path);
    g_autofree char *name = g_path_get_basename(spec_path);
    /* The spec is opened again through "FOLDER/./". Its relative paths then all start with that,
     * which an absolute path into the same folder does not. */
    Move move = {.arena = arena, .prefix = arena_printf(arena, "%s/./", folder)};
    g_autoptr(Assignment) assignment =
        spec_open(arena_printf(arena, "%s%s", move.prefix, name), error);
    if (assignment == NULL) {
        return false;
    }
    /* The template's folder must exist, even if nothing in it is read. */
    Files inputs = assignment->inputs;
    files_add(assignment->arena, &inputs,
              arena_printf(arena, "%s/.keep", assignment->template_folder), bytes_of(""));
    /* With these, a student's unchanged copy of one is not taken for work that went unused. */
    Files given = given_sources(assignment->arena, assignment);
    for (const File *file = given.items; file < given.items + given.count; file++) {
        files_add(assignment->arena, &inputs,
                  arena_printf(arena, "%s/%s", assignment->template_folder, file->name),
                  file->content);
    }
    if (!place_spec_folder(&move, &inputs, error)) {
        return false;
    }
    for (const File *file = inputs.items; file < inputs.items + inputs.count; file++) {
        const char *path = moved(&move, file->name);
        if (files_find(files, path) == NULL) {
            files_add(arena, files, path, arena_bytes(arena, file->content));
        }
    }
    const char *reference = assignment->reference_folder;
    *paths = (PackedPaths){moved(&move, assignment->path),
                           reference != NULL ? moved(&move, reference) : NULL};
    return true;
}
