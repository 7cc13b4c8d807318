/* Reads values from nodes, and reports errors at their place in the file. */
#include "yaml/yaml.h"

#include "base/error.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

bool node_fail(const Node *node, GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fail_usage(error, "%s:%zu:%zu: %s", node->file, node->line, node->column, cause);
}

bool node_fail_unknown(const Node *node, const char *what, const char *word,
                       const char *const *known, GError **error) {
    const char *nearest = text_nearest(word, known);
    if (nearest != NULL) {
        return node_fail(node, error, "unknown %s '%s'; did you mean '%s'?", what, word, nearest);
    }
    g_autofree char *choices = g_strjoinv(", ", (char **)known);
    return node_fail(node, error, "unknown %s '%s'%s%s", what, word,
                     *known != NULL ? "; the choices are " : "", choices);
}

bool node_fail_key(const Node *map, size_t index, const char *const *known, GError **error) {
    const Node *key = map->keys[index];
    const Node *value = map->items[index];
    if (node_is_null(value) && value->text.size == 0 && index > 0 &&
        map->items[index - 1]->line == key->line) {
        return node_fail(key, error,
                         "unknown key '%s'; inside { }, quote a text that has a comma, and put a "
                         "space after each key's colon",
                         key->text.data);
    }
    return node_fail_unknown(key, "key", key->text.data, known, error);
}

bool node_fail_wanted(const Node *node, const char *wanted, GError **error) {
    if (node->kind != NODE_SCALAR) {
        return node_fail(node, error, "expected %s, not %s", wanted,
                         node->kind == NODE_LIST ? "a list" : "a map");
    }
    if (node->text.size == 0) {
        return node_fail(node, error, "expected %s, but there is nothing", wanted);
    }
    return node_fail(node, error, "expected %s, not '%.60s'", wanted, node->text.data);
}

const Node *node_get(const Node *map, const char *key) {
    for (size_t i = 0; map != NULL && map->kind == NODE_MAP && i < map->count; i++) {
        if (strcmp(map->keys[i]->text.data, key) == 0) {
            return map->items[i];
        }
    }
    return NULL;
}

bool node_check_keys(const Node *map, const char *const *known, GError **error) {
    if (map->kind != NODE_MAP) {
        return node_fail_wanted(map, "keys with values", error);
    }
    for (size_t i = 0; i < map->count; i++) {
        if (!g_strv_contains(known, map->keys[i]->text.data)) {
            return node_fail_key(map, i, known, error);
        }
    }
    return true;
}

bool node_check_prose_keys(const Node *map, const char *const *known, GError **error) {
    g_autoptr(GError) cause = NULL;
    return node_check_keys(map, known, &cause) ||
           fail_usage(error,
                      "%s (inside { }, a comma ends a value: quote a text that has one, and write "
                      "7.5 with a point)",
                      cause->message);
}

/* Empty for anything but a scalar without a NUL in it. */
static const char *word_of(const Node *node) {
    bool is_word = node->kind == NODE_SCALAR && strlen(node->text.data) == node->text.size;
    return is_word ? node->text.data : "";
}

bool node_is_null(const Node *node) {
    static const char *const SPELLINGS[] = {"", "~", "null", "Null", "NULL", NULL};
    return node->kind == NODE_SCALAR && node->is_plain && g_strv_contains(SPELLINGS, word_of(node));
}

bool node_is_given(const Node *node) {
    return node != NULL && !node_is_null(node);
}

bool node_bool(const Node *node, bool *value, GError **error) {
    static const char *const SPELLINGS[] = {"false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        if (g_ascii_strcasecmp(word_of(node), SPELLINGS[i]) == 0) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return node_fail_wanted(node, "true or false", error);
}

bool node_integer(const Node *node, int64_t least, int64_t most, int64_t *value, GError **error) {
    const char *word = word_of(node);
    const char *digits = word + (*word == '-' || *word == '+' ? 1 : 0);
    char *end = NULL;
    errno = 0;
    int64_t number = g_ascii_strtoll(word, &end, g_ascii_strncasecmp(digits, "0x", 2) ? 10 : 16);
    if (!g_ascii_isdigit(*digits) || *end != '\0') {
        return node_fail_wanted(node, "a whole number", error);
    }
    if (errno != 0 || number < least || number > most) {
        return node_fail(node, error,
                         "%.60s is out of range: it must be from %" PRId64 " to %" PRId64, word,
                         least, most);
    }
    *value = number;
    return true;
}

bool node_number(const Node *node, double *value, GError **error) {
    const char *word = word_of(node);
    const char *digits = word + (*word == '-' || *word == '+' ? 1 : 0);
    if (g_ascii_strcasecmp(digits, ".inf") == 0 || g_ascii_strcasecmp(word, ".nan") == 0) {
        *value = g_ascii_strtod(digits + 1, NULL) * (*word == '-' ? -1 : 1);
        return true;
    }
    char *end = NULL;
    double number = g_ascii_strtod(word, &end);
    if (end == word || *end != '\0' || !(g_ascii_isdigit(*digits) || *digits == '.')) {
        return node_fail_wanted(node, "a number", error);
    }
    if (isinf(number)) {
        return node_fail(node, error, "%.60s is out of range; infinity is written .inf", word);
    }
    *value = number;
    return true;
}
