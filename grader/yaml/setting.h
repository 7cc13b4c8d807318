/* Typed values under a map's keys. Each reader leaves its output alone if `map` is NULL, lacks the
 * key, or has nothing after it. Strings point into the tree. */
#pragma once

#include "base/points.h"
#include "yaml/yaml.h"

/* A NULL-terminated list of strings. */
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

const Node *setting(const Node *map, const char *key);

/* Like node_check_keys(), and each of `required` (or NULL) must be there. A NULL map passes. */
bool setting_keys(const Node *map, const char *const *known, const char *const *required,
                  GError **error);

bool setting_text(const Node *map, const char *key, const char **text, GError **error);
bool setting_id(const Node *map, const char *key, const char **id, GError **error);
bool setting_bool(const Node *map, const char *key, bool *value, GError **error);
bool setting_integer(const Node *map, const char *key, int64_t least, int64_t most, int64_t *value,
                     GError **error);
bool setting_choice(const Node *map, const char *key, const char *const *choices, size_t *index,
                    GError **error);
bool setting_points(const Node *map, const char *key, Points *points, GError **error);

/* A list of names, or one name. It is always set, and ends with NULL. */
bool setting_names(Arena *arena, const Node *map, const char *key, const char ***names,
                   GError **error);

/* A list of strings, or one string to split as a shell would. Always set; `node` may be NULL. */
bool node_arguments(Arena *arena, const Node *node, const char ***arguments, GError **error);

/* A scalar without a NUL in it. */
bool node_text(const Node *node, const char **text, GError **error);

/* A name that stays in its folder. */
bool node_file_name(const Node *node, GError **error);

/* A list with at least one of `what` in it. */
bool node_filled_list(const Node *node, const char *what, GError **error);

/* These treat a single node as a list of one, and NULL as an empty list. */
static inline size_t node_item_count(const Node *node) {
    return node == NULL ? 0 : node->kind == NODE_LIST ? node->count : 1;
}

static inline const Node *node_item(const Node *node, size_t index) {
    return node->kind == NODE_LIST ? node->items[index] : node;
}
