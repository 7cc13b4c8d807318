/* A case's map mixes the function's parameters with our own keys, such as `stdin`. If a parameter
 * has the name of a key, the key is written with a dot: `.stdin`. A key that a call lacks is
 * inherited from its sequence, and then from its group. */
#include "literal/literal.h"
#include "spec/loader.h"

static GPtrArray *param_names(const Function *function) {
    GPtrArray *names = g_ptr_array_new_null_terminated(MAX_PARAMS, NULL, TRUE);
    for (size_t i = 0; function != NULL && i < function->param_count; i++) {
        g_ptr_array_add(names, (void *)function->params[i].name);
    }
    return names;
}

int param_named(const Function *function, const Node *name, GError **error) {
    int index = param_index(function, name->text.data);
    if (index < 0) {
        g_autoptr(GPtrArray) names = param_names(function);
        node_fail_unknown(name, "parameter", name->text.data, (const char **)names->pdata, error);
    }
    return index;
}

static const Node *get_either(const Node *map, const char *key, const Function *function) {
    char dotted[32];
    g_snprintf(dotted, sizeof dotted, ".%s", key);
    const Node *node = node_get(map, dotted);
    return node != NULL || param_index(function, key) >= 0 ? node : node_get(map, key);
}

const Node *keys_get(const Keys *keys, const char *key) {
    const Node *node = get_either(keys->own, key, keys->function);
    node = node != NULL ? node : get_either(keys->sequence, key, NULL);
    return node != NULL ? node : node_get(keys->group, key);
}

bool keys_check(const Keys *keys, const char *const *known, GError **error) {
    const Node *map = keys->own;
    if (map->kind != NODE_MAP) {
        return node_fail_wanted(map, "keys with values", error);
    }
    for (size_t i = 0; i < map->count; i++) {
        const char *written = map->keys[i]->text.data;
        const char *key = written + (*written == '.' ? 1 : 0);
        bool names_param = param_index(keys->function, key) >= 0;
        if (key != written && !names_param && node_get(map, key) != NULL) {
            return node_fail(map->keys[i], error, "'%s' is given twice", key);
        }
        int index = key == written ? param_index(keys->function, key) : -1;
        if (index >= 0 && param_node(map, &keys->function->params[index]) != map->items[i]) {
            return node_fail(map->keys[i], error,
                             "'%s' is another name for '%s', which is given too", key,
                             keys->function->params[index].name);
        }
        if (!g_strv_contains(known, key) && !(names_param && key == written)) {
            g_autoptr(GPtrArray) names = param_names(keys->function);
            for (const char *const *name = known; *name != NULL; name++) {
                g_ptr_array_add(names, (void *)*name);
            }
            return node_fail_key(map, i, (const char **)names->pdata, error);
        }
    }
    return true;
}
