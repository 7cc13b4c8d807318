/* Reads every file that a mark can depend on. Sources are compiled in one folder, in which two
 * different files cannot share a name. A source that is listed goes by its last name there, and one
 * that a pattern finds by its path. */
#include "source/paths.h"
#include "spec/files/suite.h"
#include "spec/files/tree.h"
#include "spec/loader.h"

#include <errno.h>

enum { MAX_FILE_SIZE = 8 << 20, MAX_FOLDER_FILES = 5000 };

const char *spec_path(const Assignment *assignment, const char *relative) {
    g_autofree char *folder = g_path_get_dirname(assignment->path);
    bool is_absolute = g_path_is_absolute(relative);
    char *path = is_absolute ? g_strdup(relative) : g_build_filename(folder, relative, NULL);
    return arena_own(assignment->arena, path, g_free);
}

static const char *inside(Arena *arena, const char *folder, const char *name) {
    return arena_own(arena, g_build_filename(folder, name, NULL), g_free);
}

bool input_read(Assignment *assignment, const Node *where, const char *path, File *file,
                GError **error) {
    Arena *arena = assignment->arena;
    file->name = arena_own(arena, g_path_get_basename(path), g_free);
    const File *known = files_find(&assignment->inputs, path);
    if (known != NULL) {
        file->content = known->content;
        return true;
    }
    g_autoptr(GError) cause = NULL;
    if (!file_read(arena, path, MAX_FILE_SIZE, &file->content, &cause)) {
        return node_fail(where, error, "%s", cause->message);
    }
    files_add(arena, &assignment->inputs, path, file->content);
    return true;
}

static bool fail_clash(const Node *where, const char *path, GError **error) {
    return node_fail(where, error,
                     "%s has the same name as another source of the assignment; they are compiled "
                     "side by side, so rename or remove one",
                     path);
}

/* A copy of a header that is already there is harmless, and so is naming a file twice. */
static bool add_as(Assignment *assignment, Files *into, const Node *where, const char *path,
                   const char *name, GError **error) {
    File file = {0};
    if (!input_read(assignment, where, path, &file, error)) {
        return false;
    }
    file.name = name;
    const Files *sets[] = {&assignment->provided, &assignment->reference, &assignment->checks};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        const File *other = files_find(sets[i], file.name);
        if (other == NULL) {
            continue;
        }
        if (!bytes_equal(other->content, file.content) ||
            (sets[i] != into && !is_header(file.name))) {
            return fail_clash(where, path, error);
        }
        if (sets[i] == into || sets[i] == &assignment->provided) {
            return true;
        }
    }
    files_add(assignment->arena, into, file.name, file.content);
    return true;
}

static bool add_source(Assignment *assignment, Files *into, const Node *where, const char *path,
                       GError **error) {
    return add_as(assignment, into, where, path, path_last(path), error);
}

static int by_name(const void *a, const void *b) {
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *folder_list(const Node *where, const char *folder, bool (*wanted)(const char *),
                       GError **error) {
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    if (dir == NULL) {
        node_fail(where, error, "cannot open the folder %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(dir); name != NULL; name = g_dir_read_name(dir)) {
        if (*name != '.' && wanted(name)) {
            g_ptr_array_add(names, g_strdup(name));
        }
        if (names->len > MAX_FOLDER_FILES) {
            node_fail(where, error, "%s is past the limit of %d files", folder, MAX_FOLDER_FILES);
            return NULL;
        }
    }
    g_ptr_array_sort(names, by_name);
    return g_steal_pointer(&names);
}

static bool add_headers(Assignment *assignment, Files *into, const Node *where, const char *folder,
                        GError **error) {
    g_autoptr(GPtrArray) names = folder_list(where, folder, is_header, error);
    bool ok = names != NULL;
    for (guint i = 0; ok && i < names->len; i++) {
        const char *name = names->pdata[i];
        ok = g_strv_contains(assignment->submit, name) ||
             (into == &assignment->checks && files_find(&assignment->reference, name) != NULL &&
              assignment_submits(assignment, name)) ||
             add_source(assignment, into, where, inside(assignment->arena, folder, name), error);
    }
    return ok;
}

/* Adds the files that `key` lists. */
static bool add_listed(Assignment *assignment, Files *into, const char *key, const char *folder,
                       GError **error) {
    const char **names = NULL;
    bool ok = setting_names(assignment->arena, assignment->root, key, &names, error);
    for (size_t i = 0; ok && names[i] != NULL; i++) {
        const char *path = folder != NULL ? inside(assignment->arena, folder, names[i])
                                          : spec_path(assignment, names[i]);
        const Node *where = node_item(setting(assignment->root, key), i);
        bool keeps_path = folder != NULL && paths_have_pattern(assignment->submit);
        ok = add_as(assignment, into, where, path,
                    keeps_path ? path_as_source(assignment->arena, names[i]) : path_last(path),
                    error);
    }
    return ok;
}

static bool read_submit(Assignment *assignment, GError **error) {
    const Node *list = setting(assignment->root, "submit");
    if (!setting_names(assignment->arena, assignment->root, "submit", &assignment->submit, error)) {
        return false;
    }
    bool has_source = false;
    for (size_t i = 0; assignment->submit[i] != NULL; i++) {
        const char *name = assignment->submit[i];
        if (!is_pattern(name) && !node_file_name(node_item(list, i), error)) {
            return false;
        }
        if (is_pattern(name) &&
            !g_regex_match_simple("^([-\\w*?][-\\w*?.]*/)*[-\\w*?.]*\\.[ch]$", name, 0, 0)) {
            return node_fail_wanted(
                node_item(list, i),
                "a pattern that ends in .c or .h, such as \"*.c\" or \"src/*.c\"", error);
        }
        if (g_strv_contains(assignment->submit + i + 1, name)) {
            return node_fail(node_item(list, i), error, "%s is listed twice", name);
        }
        has_source = has_source || g_str_has_suffix(name, ".c");
    }
    return has_source || node_fail(list, error, "students must submit at least one .c file");
}

bool path_read(const Assignment *assignment, const Node *node, const char **path, GError **error) {
    if (!node_text(node, path, error)) {
        return false;
    }
    *path = spec_path(assignment, *path);
    return (node->text.size > 0 && strchr(node->text.data, '\\') == NULL) ||
           node_fail_wanted(node, "a path, with / between its folders", error);
}

/* Under a pattern such as "*.h", a header of the template is the student's to write if the
 * reference has its own. */
static bool is_students_header(const Assignment *assignment, const char *name) {
    const Node *reference = setting(assignment->root, "reference");
    if (g_strv_contains(assignment->submit, path_last(name))) {
        return true;
    }
    return reference != NULL && path_matches(assignment->submit, name) &&
           g_file_test(spec_path(assignment, inside(assignment->arena, reference->text.data, name)),
                       G_FILE_TEST_EXISTS);
}

static bool add_all_headers(Assignment *assignment, const Node *node, GError **error) {
    Files tree = {0};
    bool ok = tree_list(assignment->arena, node, assignment->template_folder, &tree, error);
    for (const File *file = tree.items; ok && file < tree.items + tree.count; file++) {
        ok = !is_header(file->name) || is_students_header(assignment, file->name) ||
             add_as(assignment, &assignment->provided, node,
                    inside(assignment->arena, assignment->template_folder, file->name), file->name,
                    error);
    }
    return ok;
}

static bool read_template(Assignment *assignment, GError **error) {
    const Node *node = setting(assignment->root, "template");
    Files *into = &assignment->provided;
    return path_read(assignment, node, &assignment->template_folder, error) &&
           (paths_have_pattern(assignment->submit)
                ? add_all_headers(assignment, node, error)
                : add_headers(assignment, into, node, assignment->template_folder, error)) &&
           add_listed(assignment, into, "provided", assignment->template_folder, error);
}

/* Without a pattern, the headers in the template's folders count only if one of them is needed. */
static bool read_inner_headers(Assignment *assignment, GError **error) {
    Arena *arena = assignment->arena;
    const Node *node = setting(assignment->root, "template");
    Files code = files_joined(arena, &assignment->reference, &assignment->provided);
    Files tree = {0};
    tree_list(arena, node, assignment->template_folder, &tree, NULL);
    Files inner = {0};
    for (const File *file = tree.items; file < tree.items + tree.count; file++) {
        if (is_header(file->name) && files_find(&code, file->name) == NULL) {
            files_add(arena, &inner, file->name, file->content);
        }
    }
    for (size_t i = 0; inner.count > 0 && i < code.count; i++) {
        for (const char **path = paths_included(arena, code.items[i].content); *path != NULL;
             path++) {
            if (files_find(&code, *path) == NULL && path_likeliest(&inner, *path) != NULL &&
                !is_system_header(*path)) {
                return add_all_headers(assignment, node, error);
            }
        }
    }
    return true;
}

/* A handout has a file of empty functions in place of the reference. That file may include headers
 * that students submit, which are then taken from the template. */
static bool read_signatures(Assignment *assignment, const Node *node, GError **error) {
    Arena *arena = assignment->arena;
    const char *path = NULL;
    Files tree = {0};
    bool ok = path_read(assignment, node, &path, error) &&
              add_source(assignment, &assignment->reference, node, path, error);
    for (const char **name = assignment->submit; ok && *name != NULL; name++) {
        path = inside(arena, assignment->template_folder, *name);
        ok = !is_header(*name) || is_pattern(*name) ||
             add_source(assignment, &assignment->reference, node, path, error);
    }
    const char *folder = inside(arena, assignment->template_folder, "../" MATCHED_HEADERS);
    tree_list(arena, node, folder, &tree, NULL);
    for (const File *file = tree.items; ok && file < tree.items + tree.count; file++) {
        ok = add_as(assignment, &assignment->reference, node, inside(arena, folder, file->name),
                    file->name, error);
    }
    return ok;
}

/* As in a submission, a copy of a provided file gives way to it, wherever it lies. */
static bool add_matched(Assignment *assignment, const Node *node, const char *name,
                        GError **error) {
    Arena *arena = assignment->arena;
    const char *path = inside(arena, assignment->reference_folder, name);
    const File *provided = path_likeliest(&assignment->provided, name);
    File file;
    if (!input_read(assignment, node, path, &file, error)) {
        return false;
    }
    if (provided == NULL || !bytes_equal(provided->content, file.content)) {
        return add_as(assignment, &assignment->reference, node, path, name, error);
    }
    if (is_header(name) && strcmp(name, provided->name) != 0) {
        files_add(arena, &assignment->reference, name, path_forward(arena, name, provided->name));
    }
    return true;
}

static bool add_all_matched(Assignment *assignment, const Node *node, GError **error) {
    Files tree = {0};
    bool ok = tree_list(assignment->arena, node, assignment->reference_folder, &tree, error);
    bool has_source = false;
    for (const File *file = tree.items; ok && file < tree.items + tree.count; file++) {
        bool is_matched = path_matches(assignment->submit, file->name);
        has_source |= is_matched && !is_header(file->name);
        ok = !(is_matched || is_header(file->name)) ||
             add_matched(assignment, node, file->name, error);
    }
    for (const char **name = assignment->submit; ok && *name != NULL; name++) {
        ok = is_pattern(*name) || path_likeliest(&tree, *name) != NULL ||
             node_fail(node, error, "the reference has no %s", *name);
    }
    return ok && (has_source || node_fail(node, error, "no C file of the reference fits 'submit'"));
}

static bool read_reference(Assignment *assignment, GError **error) {
    const Node *node = setting(assignment->root, "reference");
    const Node *signatures = setting(assignment->root, "signatures");
    for (const char **name = assignment->submit; *name != NULL; name++) {
        if (files_find(&assignment->provided, *name) != NULL) {
            return node_fail(setting(assignment->root, "provided"), error,
                             "%s cannot be both provided and submitted", *name);
        }
    }
    if (signatures != NULL) {
        return node == NULL ? read_signatures(assignment, signatures, error)
                            : node_fail(signatures, error, "give 'reference' or this, not both");
    }
    if (node == NULL) {
        return node_fail(assignment->root, error, "'reference' is missing");
    }
    Files *into = &assignment->reference;
    return path_read(assignment, node, &assignment->reference_folder, error) &&
           (paths_have_pattern(assignment->submit)
                ? add_all_matched(assignment, node, error)
                : add_headers(assignment, into, node, assignment->reference_folder, error) &&
                      add_listed(assignment, into, "submit", assignment->reference_folder, error));
}

static bool read_checks(Assignment *assignment, GError **error) {
    const Node *root = assignment->root;
    Files *into = &assignment->checks;
    if (!add_listed(assignment, into, "public_checks", NULL, error)) {
        return false;
    }
    assignment->public_checks = ARENA_NEW(assignment->arena, const char *, into->count + 1);
    for (size_t i = 0; i < into->count; i++) {
        assignment->public_checks[i] = into->items[i].name;
    }
    const char *usual = spec_path(assignment, "checks.c");
    bool is_implied = setting(root, "checks") == NULL && g_file_test(usual, G_FILE_TEST_EXISTS);
    /* The headers beside a handout's spec are the student's own. */
    const Node *signatures = setting(root, "signatures");
    g_autofree char *folder = g_path_get_dirname(
        signatures != NULL ? spec_path(assignment, signatures->text.data) : assignment->path);
    return (is_implied ? add_source(assignment, into, root, usual, error)
                       : add_listed(assignment, into, "checks", NULL, error)) &&
           add_headers(assignment, into, root, folder, error);
}

/* Steps and groups that are malformed are passed over here, and refused by steps_read(). */
static bool read_group_files(Assignment *assignment, GError **error) {
    const Node *steps = setting(assignment->root, "steps");
    bool ok = true;
    for (size_t i = 0; ok && i < node_item_count(steps); i++) {
        const Node *groups = setting(node_item(steps, i), "groups");
        for (size_t j = 0; ok && j < node_item_count(groups); j++) {
            const Node *group = node_item(groups, j);
            ok = (setting(group, "cmocka") == NULL || suite_files_read(assignment, group, error)) &&
                 case_files_read(assignment, group, error);
        }
    }
    return ok;
}

bool sources_read(Assignment *assignment, GError **error) {
    return read_submit(assignment, error) && read_template(assignment, error) &&
           read_reference(assignment, error) &&
           (paths_have_pattern(assignment->submit) || read_inner_headers(assignment, error)) &&
           read_checks(assignment, error) && read_group_files(assignment, error);
}
