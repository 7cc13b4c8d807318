/* A folder of input and output files, turned into the nodes of program cases. Each node's place is
 * the file that it came from, so that later messages name that file. */
#include "spec/files/folder.h"

#include "base/binary.h"
#include "base/text.h"
#include "spec/files/contents.h"
#include "spec/files/folder_data.h"
#include "spec/loader.h"
#include "yaml/write.h"

static const struct {
    const char *prefix, *suffix, *key;
} NAMINGS[] = {
    {"", ".in", "stdin"},      {"", ".input", "stdin"},    {"", ".args", "args"},
    {"", ".out", "stdout"},    {"", ".ans", "stdout"},     {"", ".expected", "stdout"},
    {"", ".output", "stdout"}, {"input", ".txt", "stdin"}, {"output", ".txt", "stdout"},
    {"in.", ".txt", "stdin"},  {"out.", ".txt", "stdout"},
};

/* The case key that a file gives, or NULL; `stem` is set to the case's name within `name`. */
static const char *classify(const char *name, Bytes *stem) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMINGS); i++) {
        /* Notepad adds .txt to any name. */
        g_autofree char *longer = g_strconcat(NAMINGS[i].suffix, ".txt", NULL);
        const char *suffix = g_str_has_suffix(lower, longer) ? longer : NAMINGS[i].suffix;
        size_t start = strlen(NAMINGS[i].prefix);
        if (g_str_has_prefix(lower, NAMINGS[i].prefix) && g_str_has_suffix(lower + start, suffix)) {
            *stem = (Bytes){name + start, strlen(name) - start - strlen(suffix)};
            return NAMINGS[i].key;
        }
    }
    return NULL;
}

/* Two bytes of binary data can look like the mark of UTF-16, and most pairs of bytes are a letter
 * of some script. Text has ASCII too, if only in its line ends. */
static bool is_saved_text(Arena *arena, Bytes saved) {
    Bytes text = text_from_saved(arena, saved);
    return !bytes_are_binary(text) &&
           (!text_is_utf16(saved) || text.size < saved.size || text.data[text.size - 1] == '\n');
}

/* As if it had been saved as UTF-8 with line feeds. */
static Bytes as_text(Arena *arena, Bytes saved) {
    saved = text_from_saved(arena, saved);
    char *text = ARENA_NEW(arena, char, saved.size + 1);
    size_t size = 0;
    for (size_t i = 0; i < saved.size; i++) {
        if (saved.data[i] != '\r' || saved.data[i + 1] != '\n') {
            text[size++] = saved.data[i];
        }
    }
    return (Bytes){text, size};
}

static Node *new_node(Arena *arena, NodeKind kind, const char *file, Bytes text) {
    Node *node = ARENA_NEW(arena, Node, 1);
    *node = (Node){.kind = kind, .file = file, .line = 1, .column = 1, .text = text};
    return node;
}

static void put(Arena *arena, Node *map, const char *key, const char *file, Bytes text) {
    size_t count = map->count;
    *ARENA_PUSH(arena, map->keys, count) = new_node(arena, NODE_SCALAR, file, bytes_of(key));
    node_append(arena, map, new_node(arena, NODE_SCALAR, file, text));
}

static Node *case_named(Arena *arena, Node *list, GHashTable *cases, Bytes stem, const char *file) {
    const char *name = arena_bytes(arena, stem).data;
    Node *map = g_hash_table_lookup(cases, name);
    if (map == NULL) {
        map = new_node(arena, NODE_MAP, file, bytes_of(""));
        put(arena, map, "title", file, bytes_of(*name != '\0' ? name : "the folder's case"));
        g_hash_table_insert(cases, (void *)name, map);
        *ARENA_PUSH(arena, list->items, list->count) = map;
    }
    return map;
}

static bool add_file(Arena *arena, Node *map, const char *key, const File *file, GError **error) {
    const Node *other = node_get(map, key);
    if (other != NULL) {
        return node_fail(other, error, "%s gives the same case's %s; keep one", file->name, key);
    }
    put(arena, map, key, file->name, file->content);
    map->file = strcmp(key, "stdout") == 0 ? file->name : map->file;
    return true;
}

/* Binary output was made from the input's very bytes, even if that is text. */
static void read_as_text(Arena *arena, const Node *item, bool is_exact) {
    Node *args = (Node *)node_get(item, "args");
    Node *input = (Node *)node_get(item, "stdin");
    Node *output = (Node *)node_get(item, "stdout");
    if (args != NULL) {
        args->text = as_text(arena, args->text);
    }
    if (output != NULL && !is_exact) {
        is_exact = output->is_binary = !is_saved_text(arena, output->text);
        output->text = is_exact ? output->text : as_text(arena, output->text);
    }
    if (input != NULL && !is_exact && is_saved_text(arena, input->text)) {
        input->text = as_text(arena, input->text);
    }
}

static int by_title(const void *a, const void *b) {
    return strverscmp((*(const Node *const *)a)->items[0]->text.data,
                      (*(const Node *const *)b)->items[0]->text.data);
}

static void finish_cases(Arena *arena, Node *list, const Node *group) {
    qsort(list->items, list->count, sizeof *list->items, by_title);
    bool group_judges = node_get(group, "check") != NULL || node_get(group, "one_of") != NULL;
    for (size_t i = 0; i < list->count && !group_judges; i++) {
        Node *map = (Node *)list->items[i];
        if (node_get(map, "stdout") == NULL) {
            put(arena, map, "expect", map->file, bytes_of("reference"));
        }
    }
}

static bool is_in_folder(const char *path, const char *folder) {
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *joined = g_build_filename(folder, name, NULL);
    return strcmp(joined, path) == 0;
}

static const char *last_name(const char *path) {
    return strrchr(path, '/') + 1;
}

/* The case's own `files` hides the group's, so it lists those too. */
static bool put_data(const FolderData *data, Node *item) {
    Arena *arena = data->assignment->arena;
    Files files = {0};
    if (!folder_data_of_case(data, item, &files)) {
        return false;
    }
    Node *map = node_new(arena, NODE_MAP);
    for (const File *file = files.items; file < files.items + files.count; file++) {
        node_put(arena, map, file->name, new_node(arena, NODE_SCALAR, item->file, file->content));
    }
    const Node *shared = node_get(data->group, "files");
    Node *both = node_new(arena, NODE_LIST);
    node_append(arena, both, map);
    if (shared != NULL) {
        node_append(arena, both, shared);
    }
    node_put(arena, item, "files", files.count > 0 ? both : NULL);
    return true;
}

/* `files` are the folder's, of which the cases' own must have been read. A case may name an input
 * file as its data, but never an output file. */
static const Node *make_cases(Assignment *assignment, const Node *group, const Files *files,
                              bool is_exact, GError **error) {
    Arena *arena = assignment->arena;
    Node *list = new_node(arena, NODE_LIST, "", bytes_of(""));
    g_autoptr(GHashTable) cases = g_hash_table_new(g_str_hash, g_str_equal);
    FolderData data = folder_data_new(assignment, group, error);
    bool ok = true;
    for (const File *file = files->items; ok && file < files->items + files->count; file++) {
        Bytes stem = {0};
        const char *key = classify(last_name(file->name), &stem);
        if (key == NULL) {
            folder_data_offer(&data, file->name);
        } else {
            ok =
                add_file(arena, case_named(arena, list, cases, stem, file->name), key, file, error);
        }
    }
    ok = ok && folder_data_begin(&data);
    for (size_t i = 0; ok && i < list->count; i++) {
        const Node *input = node_get(list->items[i], "stdin");
        if (input != NULL) {
            folder_data_offer(&data, input->file);
        }
    }
    for (size_t i = 0; ok && i < list->count; i++) {
        read_as_text(arena, list->items[i], is_exact);
        ok = put_data(&data, (Node *)list->items[i]);
    }
    return ok ? list : NULL;
}

static bool is_any(const char *name) {
    return name != NULL;
}

bool case_files_read(Assignment *assignment, const Node *group, GError **error) {
    contents_gather(assignment, group);
    const Node *node = setting(group, "folder");
    const char *folder = NULL;
    if (node == NULL || !path_read(assignment, node, &folder, error)) {
        return node == NULL;
    }
    Arena *arena = assignment->arena;
    g_autoptr(GPtrArray) names = folder_list(node, folder, is_any, error);
    Files files = {0};
    bool ok = names != NULL;
    bool has_others = false;
    for (guint i = 0; ok && i < names->len; i++) {
        const char *path =
            arena_own(arena, g_build_filename(folder, names->pdata[i], NULL), g_free);
        bool is_case = classify(names->pdata[i], &(Bytes){0}) != NULL;
        Bytes content = {0};
        ok = !is_case || data_file_read(assignment, node, path, &content, error);
        if (is_case || g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            files_add(arena, &files, path, content);
            has_others |= !is_case;
        }
    }
    /* Making the cases reads the data files that they name. */
    return ok && (!has_others || make_cases(assignment, group, &files, false, error) != NULL);
}

const Node *folder_cases(const Assignment *assignment, const Node *group, bool is_exact,
                         GError **error) {
    const Node *where = setting(group, "folder");
    const char *folder = spec_path(assignment, where->text.data);
    Files files = {0};
    for (size_t i = 1; i < assignment->inputs.count; i++) {
        const File *file = &assignment->inputs.items[i];
        if (is_in_folder(file->name, folder)) {
            files_add(assignment->arena, &files, file->name, file->content);
        }
    }
    /* Each of these files has been read, so the assignment does not change. */
    Node *list = (Node *)make_cases((Assignment *)assignment, group, &files, is_exact, error);
    if (list != NULL && list->count == 0) {
        node_fail(where, error, "%s has no NAME.in, NAME.args or NAME.out files", folder);
        return NULL;
    }
    if (list != NULL) {
        finish_cases(assignment->arena, list, group);
    }
    return list;
}

GPtrArray *folder_passed_over(const Assignment *assignment, const Node *group) {
    const Node *where = setting(group, "folder");
    const char *folder = where != NULL ? spec_path(assignment, where->text.data) : NULL;
    GPtrArray *names = where != NULL ? folder_list(where, folder, is_any, NULL) : NULL;
    for (guint i = names != NULL ? names->len : 0; i-- > 0;) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (files_find(&assignment->inputs, path) != NULL) {
            g_ptr_array_remove_index(names, i);
        }
    }
    return names != NULL ? names : g_ptr_array_new();
}
