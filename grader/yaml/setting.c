#include "yaml/setting.h"

const Node *setting(const Node *map, const char *key) {
    const Node *node = node_get(map, key);
    return node != NULL && node_is_null(node) && node->text.size == 0 ? NULL : node;
}

bool setting_keys(const Node *map, const char *const *known, const char *const *required,
                  GError **error) {
    if (map == NULL || !node_check_keys(map, known, error)) {
        return map == NULL;
    }
    for (; required != NULL && *required != NULL; required++) {
        if (setting(map, *required) == NULL) {
            return node_fail(map, error, "'%s' is missing", *required);
        }
    }
    return true;
}

bool node_text(const Node *node, const char **text, GError **error) {
    if (node->kind != NODE_SCALAR) {
        return node_fail_wanted(node, "a text (quote one that starts with [ or {)", error);
    }
    *text = node->text.data;
    return strlen(*text) == node->text.size || node_fail(node, error, "this cannot hold a NUL");
}

bool node_file_name(const Node *node, GError **error) {
    const char *name = "";
    return node_text(node, &name, error) &&
           ((strpbrk(name, "/\\") == NULL && !g_strv_contains(WORDS("", ".", ".."), name)) ||
            node_fail_wanted(node, "a file name without a folder", error));
}

bool node_filled_list(const Node *node, const char *what, GError **error) {
    if (node->kind != NODE_LIST) {
        g_autofree char *wanted = g_strdup_printf("a list of %s, each after a '- '", what);
        return node_fail_wanted(node, wanted, error);
    }
    return node->count > 0 || node_fail(node, error, "the list of %s is empty", what);
}

bool setting_text(const Node *map, const char *key, const char **text, GError **error) {
    const Node *node = setting(map, key);
    return node == NULL || node_text(node, text, error);
}

bool setting_id(const Node *map, const char *key, const char **id, GError **error) {
    const Node *node = setting(map, key);
    if (node == NULL) {
        return true;
    }
    size_t length = strspn(node->text.data, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");
    *id = node->text.data;
    return (length > 0 && length == node->text.size) ||
           node_fail_wanted(node, "an id of letters, digits, _ and -", error);
}

bool setting_bool(const Node *map, const char *key, bool *value, GError **error) {
    const Node *node = setting(map, key);
    return node == NULL || node_bool(node, value, error);
}

bool setting_integer(const Node *map, const char *key, int64_t least, int64_t most, int64_t *value,
                     GError **error) {
    const Node *node = setting(map, key);
    return node == NULL || node_integer(node, least, most, value, error);
}

bool setting_choice(const Node *map, const char *key, const char *const *choices, size_t *index,
                    GError **error) {
    const char *word = NULL;
    if (!setting_text(map, key, &word, error)) {
        return false;
    }
    for (size_t i = 0; word != NULL && choices[i] != NULL; i++) {
        if (g_ascii_strcasecmp(word, choices[i]) == 0) {
            *index = i;
            return true;
        }
    }
    return word == NULL || node_fail_unknown(setting(map, key), "value", word, choices, error);
}

bool setting_points(const Node *map, const char *key, Points *points, GError **error) {
    const Node *node = setting(map, key);
    return node == NULL || (points_parse(node->text.data, points) && *points >= 0) ||
           node_fail_wanted(node, "points such as 2 or 0.25, from 0 with at most two decimals",
                            error);
}

static bool read_texts(Arena *arena, const Node *node, const char ***texts, GError **error) {
    *texts = ARENA_NEW(arena, const char *, node_item_count(node) + 1);
    for (size_t i = 0; i < node_item_count(node); i++) {
        if (!node_text(node_item(node, i), &(*texts)[i], error)) {
            return false;
        }
    }
    return true;
}

bool setting_names(Arena *arena, const Node *map, const char *key, const char ***names,
                   GError **error) {
    const Node *node = setting(map, key);
    for (size_t i = 0; i < node_item_count(node); i++) {
        const Node *name = node_item(node, i);
        bool looks_like_several = name == node && strpbrk(name->text.data, ", ") != NULL;
        if (name->text.size == 0 || *name->text.data == '-' || looks_like_several) {
            return node_fail_wanted(name, "a name, or several as [one, two]", error);
        }
    }
    return read_texts(arena, node, names, error);
}

bool node_arguments(Arena *arena, const Node *node, const char ***arguments, GError **error) {
    if (!read_texts(arena, node, arguments, error)) {
        return false;
    }
    if (node == NULL || node->kind == NODE_LIST) {
        return true;
    }
    char **words = NULL;
    g_autoptr(GError) cause = NULL;
    if (g_shell_parse_argv(node->text.data, NULL, &words, &cause)) {
        *arguments = arena_own(arena, words, (GDestroyNotify)g_strfreev);
        return true;
    }
    (*arguments)[0] = NULL;
    return cause->code == G_SHELL_ERROR_EMPTY_STRING ||
           node_fail(node, error, "cannot split the arguments: a quote is not closed");
}
