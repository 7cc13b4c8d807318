/* The files that a suite opens. Nothing says which folder it was run in by hand, so a file that is
 * named by its path is put wherever the suite may look for it. */
#include "source/paths.h"
#include "spec/files/contents.h"
#include "spec/files/suite.h"
#include "spec/files/tree.h"
#include "spec/loader.h"

enum { MAX_DATA = 100 << 20 };

typedef struct {
    Assignment *assignment;
    const char *main;
    Files named, aliases;
    GError **error;
} DataReader;

static const char *canonical(const Assignment *assignment, const char *path) {
    return arena_own(assignment->arena, g_canonicalize_filename(spec_path(assignment, path), NULL),
                     g_free);
}

static bool read_paths(DataReader *reader, const Node *node) {
    Assignment *assignment = reader->assignment;
    Arena *arena = assignment->arena;
    Files paths = {0};
    bool ok = tree_expand(assignment, node, &paths, reader->error) &&
              (!g_path_is_absolute(node->text.data) ||
               node_fail_wanted(node, "a path that is relative to the spec", reader->error));
    for (File *file = paths.items; ok && file < paths.items + paths.count; file++) {
        ok = data_file_read(assignment, node, spec_path(assignment, file->name), &file->content,
                            reader->error);
        files_add(arena, &reader->named, file->name, file->content);
        files_add(arena, &reader->aliases,
                  path_from(arena, canonical(assignment, reader->main),
                            canonical(assignment, file->name)),
                  file->content);
        if (file->name == node->text.data) {
            files_add(arena, &reader->aliases, path_last(file->name), file->content);
        }
    }
    return ok;
}

static bool read_named(DataReader *reader, const Node *key, const Node *node) {
    const char *name = "";
    Value content;
    if (!node_text(key, &name, reader->error) ||
        !content_read(reader->assignment, node, &content, reader->error)) {
        return false;
    }
    files_add(reader->assignment->arena, &reader->named, name, value_bytes(&content));
    return (!g_path_is_absolute(name) && !g_strv_contains(WORDS("", ".", ".."), path_last(name))) ||
           node_fail_wanted(key, "a file's path from the working folder", reader->error);
}

/* A path, a map of names, or a list of those. */
static bool read_data(DataReader *reader, const Node *node) {
    bool ok = node->kind != NODE_SCALAR || read_paths(reader, node);
    for (size_t i = 0; ok && i < node->count; i++) {
        ok = node->kind == NODE_LIST ? read_data(reader, node->items[i])
                                     : read_named(reader, node->keys[i], node->items[i]);
    }
    return ok;
}

bool suite_data_read(Assignment *assignment, const char *main, SuiteParts *suite, GError **error) {
    const Node *node = setting(suite->group, "files");
    DataReader reader = {assignment, main, .error = error};
    if (node != NULL && !read_data(&reader, node)) {
        return false;
    }
    Files all = files_joined(assignment->arena, &reader.named, &reader.aliases);
    size_t size = 0;
    for (const File *file = all.items; file < all.items + all.count; file++) {
        if (files_find(&suite->data, file->name) == NULL) {
            files_add(assignment->arena, &suite->data, file->name, file->content);
            size += MAX(file->content.size, 4096);
        }
    }
    /* They are written under the student's limit. */
    assignment->limits.file_size = MAX(assignment->limits.file_size, 2 * size);
    return size <= MAX_DATA ||
           node_fail(node, error, "these files and their copies are past the limit of %d MB",
                     MAX_DATA >> 20);
}
