/* A call's arguments. */
#include "literal/literal.h"
#include "literal/path.h"
#include "spec/loader.h"
#include "value/shape.h"

static bool fail_handle(const Param *param, const Node *node, const Call *calls, size_t count,
                        GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t i = 0; i < count; i++) {
        if (calls[i].name != NULL) {
            g_ptr_array_add(names, (void *)calls[i].name);
        }
    }
    if (names->len > 0 && node->kind == NODE_SCALAR) {
        return node_fail_unknown(node, "result", node->text.data, (const char **)names->pdata,
                                 error);
    }
    return node_fail(node, error,
                     "%s is a handle: give null, or a result that an earlier one of 'calls' has "
                     "named with 'as'. A void * can be given a shape such as \"of int\"",
                     param->name);
}

static bool read_argument(const Loader *loader, const Param *param, const Node *node,
                          const Call *earlier, size_t count, Value *value) {
    Named named;
    if (named_find(node, earlier, count, &named)) {
        const Type *given = type_of_part(earlier[named.call].function, named.part);
        if (named_passes(earlier, named, param->type, value)) {
            return true;
        }
        /* Otherwise it may be a character or a string that happens to equal a name. */
        if (type_can_be_null(param->type) && type_can_be_null(given)) {
            return node_fail(node, loader->error, "%s is a %s, but %s takes a %s", node->text.data,
                             given->name, param->name, param->type->name);
        }
    }
    if (type_form(param->type) == FORM_HANDLE) {
        value->kind = VALUE_NULL;
        return node_is_null(node) || fail_handle(param, node, earlier, count, loader->error);
    }
    return literal_read(loader->arena, &loader->assignment->grid, param->type, node, value,
                        loader->error);
}

static bool read_program_arguments(const Loader *loader, const Keys *keys, Value *value) {
    const Node *node = node_get(keys->own, "args");
    node = node != NULL ? node : node_get(setting(keys->group, "given"), "args");
    node = node != NULL ? node : node_get(keys->group, "args");
    const char **words = NULL;
    if (node == NULL && keys->own == NULL) {
        return true;
    }
    if (!node_arguments(loader->arena, node, &words, loader->error)) {
        return false;
    }
    size_t count = g_strv_length((char **)words);
    Value *items = ARENA_NEW(loader->arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = value_string(bytes_of(words[i]));
    }
    *value = value_list(items, count);
    return true;
}

static bool check_given(const Function *function, const Node *given, GError **error) {
    if (given != NULL && given->kind != NODE_MAP) {
        return node_fail_wanted(given, "parameters with values", error);
    }
    for (size_t i = 0; given != NULL && i < given->count; i++) {
        int index = param_named(function, given->keys[i], error);
        if (index < 0) {
            return false;
        }
        if (function->params[index].mode == PARAM_OUT) {
            return node_fail(given->keys[i], error, "%s is an out parameter: put it under 'after'",
                             function->params[index].name);
        }
    }
    return true;
}

static bool check_complete(const Function *function, const Value *args, const Node *where,
                           GError **error) {
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        if (args[i].kind == VALUE_UNSET && param->mode != PARAM_OUT && !param->is_global) {
            return node_fail(where, error, "the argument '%s' is missing for %s",
                             function->params[i].name, function->declaration);
        }
    }
    return true;
}

static bool read_parameters(const Loader *loader, const Keys *keys, const Call *earlier,
                            size_t count, Value *args) {
    const Function *function = keys->function;
    if (node_get(keys->group, "args") != NULL) {
        return node_fail(node_get(keys->group, "args"), loader->error,
                         "'args' needs 'program: true'; a function's go under 'given'");
    }
    /* A path leads into another argument, so those come first. */
    for (size_t i = 0; i < 2 * function->param_count; i++) {
        size_t index = i % function->param_count;
        const Param *param = &function->params[index];
        const Node *node = param_node(keys->own, param);
        node = node != NULL ? node : param_node(setting(keys->group, "given"), param);
        if (node == NULL || param->mode == PARAM_OUT) {
            continue;
        }
        bool is_path = path_is_written(function, param->type, node) &&
                       !named_find(node, earlier, count, &(Named){0});
        if (is_path == (i > index) &&
            !(is_path ? path_follow(function, args, param->type, node, &args[index], loader->error)
                      : read_argument(loader, param, node, earlier, count, &args[index]))) {
            return false;
        }
    }
    const Node *where = keys->own != NULL ? keys->own : keys->group;
    return literal_infer_lengths(loader->arena, function, args, where, loader->error) &&
           (keys->own == NULL || keys->is_open ||
            check_complete(function, args, where, loader->error));
}

bool arguments_read(const Loader *loader, const Keys *keys, Call *calls, size_t count) {
    Call *call = &calls[count - 1];
    Value *args = ARENA_NEW(loader->arena, Value, call->function->param_count);
    call->args = args;
    return check_given(call->function, setting(keys->group, "given"), loader->error) &&
           (call->function->role == ROLE_PROGRAM
                ? read_program_arguments(loader, keys, args)
                : read_parameters(loader, keys, calls, count - 1, args)) &&
           streams_read(loader, keys, call);
}
