#include "spec/loader.h"

enum { MAX_SPEC_SIZE = 1 << 20 };

static const char *find_spec(Arena *arena, const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return arena_strdup(arena, path);
    }
    return arena_own(arena, g_build_filename(path, "spec.yaml", NULL), g_free);
}

Assignment *spec_open(const char *path, GError **error) {
    Arena *arena = arena_new();
    g_autoptr(Assignment) assignment = ARENA_NEW(arena, Assignment, 1);
    assignment->arena = arena;
    assignment->path = find_spec(arena, path);
    Bytes text = {0};
    if (!file_read(arena, assignment->path, MAX_SPEC_SIZE, &text, error)) {
        return NULL;
    }
    files_add(arena, &assignment->inputs, assignment->path, text);
    assignment->root = yaml_parse(arena, assignment->path, text, error);
    bool ok = assignment->root != NULL && options_read(assignment, error) &&
              sources_read(assignment, error);
    return ok ? g_steal_pointer(&assignment) : NULL;
}

bool spec_resolve(Assignment *assignment, Bytes reference_image, Bytes checks_image,
                  GError **error) {
    Catalog *catalog = catalog_load(assignment, reference_image, checks_image, error);
    return catalog != NULL && steps_read(&(Loader){assignment, assignment->arena, catalog, error});
}
