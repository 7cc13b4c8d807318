#include "spec/files/folder_data.h"

#include "source/tokens.h"
#include "spec/files/contents.h"
#include "yaml/setting.h"

enum { SEARCHED_BYTES = 64 << 10 };

FolderData folder_data_new(Assignment *assignment, const Node *group, GError **error) {
    GHashTable *offered = arena_own(assignment->arena, g_hash_table_new(g_str_hash, g_str_equal),
                                    (GDestroyNotify)g_hash_table_unref);
    return (FolderData){assignment, group, offered, .error = error};
}

/* `node` is a `files` or a `writes`. */
static bool has_file(const Node *node, const char *name) {
    bool has = false;
    for (size_t i = 0; i < node_item_count(node) && !has; i++) {
        const Node *item = node_item(node, i);
        g_autofree char *last = g_path_get_basename(item->text.data);
        has = node_get(item, name) != NULL || strcmp(last, name) == 0;
    }
    return has;
}

void folder_data_offer(FolderData *data, const char *path) {
    const char *name = strrchr(path, '/') + 1;
    const Node *answers = node_get(data->group, "one_of");
    const Node *answer = node_item_count(answers) > 0 ? node_item(answers, 0) : NULL;
    if (!has_file(node_get(data->group, "files"), name) &&
        !has_file(node_get(data->group, "writes"), name) &&
        !has_file(node_get(answer, "writes"), name)) {
        g_hash_table_insert(data->offered, (void *)name, (void *)path);
    }
}

static bool add_named_in(const FolderData *data, Bytes text, Files *files);

/* A data file may be a list of others. */
static bool add_named(const FolderData *data, const char *word, Files *files) {
    const char *path =
        g_hash_table_lookup(data->offered, word + (g_str_has_prefix(word, "./") ? 2 : 0));
    const char *name = path != NULL ? strrchr(path, '/') + 1 : NULL;
    if (name == NULL || files_find(files, name) != NULL) {
        return true;
    }
    Bytes content = {0};
    if (!data_file_read(data->assignment, setting(data->group, "folder"), path, &content,
                        data->error)) {
        return false;
    }
    files_add(data->assignment->arena, files, name, content);
    return add_named_in(data, content, files);
}

/* A name is a word; or, as it may have spaces, a line or what is in quotes. */
static bool add_named_in(const FolderData *data, Bytes text, Files *files) {
    g_autofree char *start = g_strndup(text.data, MIN(text.size, SEARCHED_BYTES));
    bool ok = true;
    for (const char *const *ends = WORDS(" \t\r\n\"'=,;:", "\r\n", "\"'"); *ends != NULL; ends++) {
        g_auto(GStrv) words = g_strsplit_set(start, *ends, -1);
        for (char **word = words; ok && *word != NULL; word++) {
            ok = add_named(data, *word, files);
        }
    }
    return ok;
}

static bool add_named_under(const FolderData *data, const Node *map, Files *files) {
    bool ok = true;
    for (const char *const *key = WORDS("args", "stdin"); *key != NULL; key++) {
        const Node *node = node_get(map, *key);
        for (size_t i = 0; ok && i < node_item_count(node); i++) {
            ok = add_named_in(data, node_item(node, i)->text, files);
        }
    }
    return ok;
}

/* "map%d.txt", "%s.dat" and ".dat" stand for every file that they can make. */
static bool add_fitting(FolderData *data, const char *string) {
    g_autoptr(GRegex) gap = g_regex_new("%[0-9]*l*[sdiuc]|^(?=\\.\\w)", G_REGEX_RAW, 0, NULL);
    g_autofree char *pattern = g_regex_replace_literal(gap, string, -1, 0, "*", 0, NULL);
    bool ok = add_named(data, string, &data->common);
    if (strcmp(pattern, string) == 0 || !g_ascii_isalpha(pattern[strlen(pattern) - 1])) {
        return ok;
    }
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(data->offered), (GCompareFunc)strcmp);
    for (GList *name = names; ok && name != NULL; name = name->next) {
        ok = !g_pattern_match_simple(pattern, name->data) ||
             add_named(data, name->data, &data->common);
    }
    return ok;
}

static bool add_named_by_source(FolderData *data, Bytes source) {
    Tokens tokens = tokenize_all(data->assignment->arena, source);
    bool ok = true;
    for (const Token *token = tokens.items; ok && token < tokens.items + tokens.count; token++) {
        Bytes text = token->text;
        if (text.size > 2 && *text.data == '"') {
            g_autofree char *string = g_strndup(text.data + 1, text.size - 2);
            ok = is_header(string) || add_fitting(data, string);
        }
    }
    return ok;
}

bool folder_data_begin(FolderData *data) {
    const Files *sets[] = {&data->assignment->reference, &data->assignment->provided};
    bool ok = add_named_under(data, data->group, &data->common);
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        for (size_t j = 0; ok && j < sets[i]->count; j++) {
            ok = add_named_by_source(data, sets[i]->items[j].content);
        }
    }
    return ok;
}

bool folder_data_of_case(const FolderData *data, const Node *item, Files *files) {
    for (size_t i = 0; i < data->common.count; i++) {
        *ARENA_PUSH(data->assignment->arena, files->items, files->count) = data->common.items[i];
    }
    return add_named_under(data, item, files);
}
