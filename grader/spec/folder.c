/* A folder of input and output files, turned into the nodes of program cases. Each node's place is
 * the file that it came from, so that later messages name that file. */
#include "spec/loader.h"

#include "base/text.h"
enum { MAX_CASE_KEYS = 5 };

static const struct {
    const char *prefix, *suffix, *key;
} NAMINGS[] = {
    {"", ".in", "stdin"},      {"", ".input", "stdin"},    {"", ".args", "args"},
    {"", ".out", "stdout"},    {"", ".ans", "stdout"},     {"", ".expected", "stdout"},
    {"", ".output", "stdout"}, {"input", ".txt", "stdin"}, {"output", ".txt", "stdout"},
};

/* The case key that a file gives, or NULL; `stem` is set to the case's name within `name`. */
static const char *classify(const char *name, Bytes *stem) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMINGS); i++) {
        /* Notepad adds .txt to any name. */
        g_autofree char *longer = g_strconcat(NAMINGS[i].suffix, ".txt", NULL);
        const char *suffix = g_str_has_suffix(lower, longer) ? longer : NAMINGS[i].suffix;
        if (g_str_has_prefix(lower, NAMINGS[i].prefix) && g_str_has_suffix(lower, suffix)) {
            size_t start = strlen(NAMINGS[i].prefix);
            *stem = (Bytes){name + start, strlen(name) - start - strlen(suffix)};
            return NAMINGS[i].key;
        }
    }
    return NULL;
}

static bool folder_wants(const char *name) {
    return classify(name, &(Bytes){0}) != NULL;
}

bool case_files_read(Assignment *assignment, const Node *group, GError **error) {
    const Node *node = setting(group, "folder");
    if (node == NULL) {
        return true;
    }
    const char *folder = NULL;
    if (!path_read(assignment, node, &folder, error)) {
        return false;
    }
    g_autoptr(GPtrArray) names = folder_list(node, folder, folder_wants, error);
    bool ok = names != NULL;
    for (guint i = 0; ok && i < names->len; i++) {
        const char *path =
            arena_own(assignment->arena, g_build_filename(folder, names->pdata[i], NULL), g_free);
        ok = input_read(assignment, node, path, &(File){0}, error);
    }
    return ok;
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
    map->keys[map->count] = new_node(arena, NODE_SCALAR, file, bytes_of(key));
    map->items[map->count++] = new_node(arena, NODE_SCALAR, file, text);
}

static Node *case_named(Arena *arena, Node *list, GHashTable *cases, Bytes stem, const char *file) {
    const char *name = arena_bytes(arena, stem).data;
    Node *map = g_hash_table_lookup(cases, name);
    if (map == NULL) {
        map = new_node(arena, NODE_MAP, file, bytes_of(""));
        map->keys = ARENA_NEW(arena, const Node *, MAX_CASE_KEYS);
        map->items = ARENA_NEW(arena, const Node *, MAX_CASE_KEYS);
        put(arena, map, "title", file, bytes_of(*name != '\0' ? name : "the folder's case"));
        g_hash_table_insert(cases, (void *)name, map);
        *ARENA_PUSH(arena, list->items, list->count) = map;
    }
    return map;
}

static bool add_file(Arena *arena, Node *map, const char *key, const File *file, bool is_exact,
                     GError **error) {
    const Node *other = node_get(map, key);
    if (other != NULL) {
        return node_fail(other, error, "%s gives the same case's %s; keep one", file->name, key);
    }
    bool is_raw = is_exact && strcmp(key, "args") != 0;
    put(arena, map, key, file->name, is_raw ? file->content : as_text(arena, file->content));
    map->file = strcmp(key, "stdout") == 0 ? file->name : map->file;
    return true;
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

const Node *folder_cases(const Assignment *assignment, const Node *group, bool is_exact,
                         GError **error) {
    Arena *arena = assignment->arena;
    const Node *where = setting(group, "folder");
    const char *folder = spec_path(assignment, where->text.data);
    Node *list = new_node(arena, NODE_LIST, folder, bytes_of(""));
    g_autoptr(GHashTable) cases = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 1; i < assignment->inputs.count; i++) {
        const File *file = &assignment->inputs.items[i];
        g_autofree char *name = g_path_get_basename(file->name);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        Bytes stem = {0};
        const char *key = strcmp(path, file->name) == 0 ? classify(name, &stem) : NULL;
        if (key != NULL && !add_file(arena, case_named(arena, list, cases, stem, file->name), key,
                                     file, is_exact, error)) {
            return NULL;
        }
    }
    if (list->count == 0) {
        node_fail(where, error, "%s has no NAME.in, NAME.args or NAME.out files", folder);
        return NULL;
    }
    finish_cases(arena, list, group);
    return list;
}
