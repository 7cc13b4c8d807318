/* Loads any bytes as a spec. Every assignment in the project is compiled once at the start; an
 * input is resolved against the one that has its `name`, so that a seed gets all the way through.
 * An input whose paths could lead out of the project is dropped. */
#include "base/error.h"
#include "spec/loader.h"
#include "support/test.h"

#include <glob.h>

typedef struct {
    Assignment *assignment;
    Bytes reference, checks;
} Built;

static Built built[64];
static size_t built_count;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Empty if there are no sources. */
static Bytes compile(const Assignment *assignment, const Files *files) {
    const char *folder = scratch_folder();
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, "gcc", "-g", "-shared", "-fPIC", "-w", "-o", "image", NULL);
    g_strv_builder_add(command, format("-std=%s", assignment->build.standard));
    g_strv_builder_addv(command, assignment->build.flags);
    bool has_sources = false;
    const Files *sets[] = {&assignment->provided, &assignment->reference, &assignment->checks};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        for (size_t j = 0; j < sets[i]->count; j++) {
            const File *file = &sets[i]->items[j];
            write_file(folder, file->name, file->content.data);
            if (sets[i] == files && g_str_has_suffix(file->name, ".c")) {
                g_strv_builder_add(command, file->name);
                has_sources = true;
            }
        }
    }
    g_auto(GStrv) argv = g_strv_builder_end(command);
    Bytes image = {0};
    if (has_sources &&
        (run_in(folder, (const char **)argv).status != 0 ||
         !file_read(assignment->arena, format("%s/image", folder), SIZE_MAX, &image, NULL))) {
        g_error("cannot compile %s", assignment->path);
    }
    return image;
}

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED) {
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING | G_LOG_LEVEL_CRITICAL);
    glob_t specs = {0};
    glob("{specs,tests/assignments}/*/spec.yaml", GLOB_BRACE, NULL, &specs);
    for (size_t i = 0; i < MIN(specs.gl_pathc, G_N_ELEMENTS(built)); i++) {
        Assignment *assignment = spec_open(specs.gl_pathv[i], NULL);
        g_assert(assignment != NULL);
        built[built_count++] = (Built){assignment, compile(assignment, &assignment->reference),
                                       compile(assignment, &assignment->checks)};
    }
    globfree(&specs);
    g_assert(built_count > 0);
    return 0;
}

static const Built *built_for(const char *name) {
    size_t index = built_count - 1;
    while (index > 0 && strcmp(built[index].assignment->name, name) != 0) {
        index--;
    }
    return &built[index];
}

/* Whether a key that names files or folders leads anywhere that the project's own specs do not. */
static bool strays(const Node *node, bool is_path) {
    static const char *const PATH_KEYS[] = {"template",      "reference",  "provided",
                                            "checks",        "signatures", "cmocka",
                                            "public_checks", "folder",     NULL};
    const char *path = node->text.data;
    bool climbs = g_str_has_prefix(path, "../../");
    if (is_path && (*path == '/' || strstr(path + (climbs ? strlen("../../") : 0), "..") != NULL)) {
        return true;
    }
    for (size_t i = 0; i < node->count; i++) {
        bool is_map = node->kind == NODE_MAP;
        if (strays(node->items[i],
                   is_path || (is_map && g_strv_contains(PATH_KEYS, node->keys[i]->text.data)))) {
            return true;
        }
    }
    return false;
}

/* The steps of spec_open(), less the reading of the spec itself, then spec_resolve(). */
static bool load(Assignment *assignment, Bytes text, GError **error) {
    assignment->root = yaml_parse(assignment->arena, assignment->path, text, error);
    if (assignment->root == NULL || !options_read(assignment, error)) {
        return false;
    }
    const Built *images = built_for(assignment->name);
    assignment->path = images->assignment->path;
    files_add(assignment->arena, &assignment->inputs, assignment->path, text);
    return strays(assignment->root, false) ||
           (sources_read(assignment, error) &&
            spec_resolve(assignment, images->reference, images->checks, error));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    Assignment assignment = {.arena = arena, .path = "spec.yaml"};
    bool ok = load(&assignment, (Bytes){(const char *)data, size}, &error);
    g_assert(ok == (error == NULL));
    g_assert(ok || error_status(error) == STATUS_USAGE);
    return 0;
}
