/* One case: its calls, and the keys that are about the whole of it. */
#include "header/callable.h"
#include "spec/loader.h"

static bool read_note(const Keys *keys, const char *key, const char **text, GError **error) {
    const Node *node = keys_get(keys, key);
    return node == NULL || (node->kind == NODE_SCALAR && node->text.size == 0) ||
           node_text(node, text, error);
}

static bool read_case_keys(const Keys *keys, Case *out, GError **error) {
    out->comparison.tolerance = -1;
    return read_note(keys, "title", &out->title, error) &&
           read_note(keys, "hint", &out->hint, error) &&
           comparison_read(setting(keys->group, "compare"), &out->comparison, error) &&
           comparison_read(keys_get(keys, "compare"), &out->comparison, error);
}

/* The function that the group names, if any. */
static bool read_group_function(const Loader *loader, Keys *keys) {
    bool has_folder = setting(keys->group, "folder") != NULL;
    bool is_program = has_folder;
    if (!setting_bool(keys->group, "program", &is_program, loader->error)) {
        return false;
    }
    if (has_folder && !is_program) {
        return node_fail(setting(keys->group, "program"), loader->error,
                         "a folder holds cases for a program");
    }
    const Node *name = setting(keys->group, "call");
    if (is_program) {
        keys->function = catalog_program(loader->catalog);
    } else if (name != NULL) {
        keys->function = catalog_find(loader->catalog, name, loader->error);
        return keys->function != NULL;
    }
    return true;
}

static bool refuse_in_program(const Keys *keys, const char *key, GError **error) {
    const Node *node = keys_get(keys, key);
    return node == NULL || keys->function == NULL || keys->function->role != ROLE_PROGRAM ||
           node_fail(node, error, "a program is run from main, so it has no '%s'", key);
}

static bool read_look(const Loader *loader, Keys *keys, const Node *name, const Call *calls,
                      size_t count) {
    Named named;
    if (!named_find(name, calls, count, &named)) {
        return node_fail_wanted(name, "a name that an earlier call has given with 'as'",
                                loader->error);
    }
    keys->function = catalog_look(
        loader->catalog, type_of_part(calls[named.call].function, named.part), name, loader->error);
    return keys->function != NULL;
}

static bool read_shapes(const Loader *loader, Keys *keys, Call *call) {
    g_assert(keys->function != NULL);
    call->shapes = keys->function->role == ROLE_GRADED ? keys_get(keys, "shapes") : NULL;
    if (call->shapes != NULL) {
        keys->function =
            catalog_variant(loader->catalog, keys->function, call->shapes, loader->error);
    }
    const Node *name = keys_get(keys, "call");
    return keys->function != NULL &&
           (keys->function->role != ROLE_GRADED ||
            check_callable(keys->function, name != NULL ? name : keys->group, loader->error));
}

static bool read_function(const Loader *loader, Keys *keys) {
    const Node *name = keys_get(keys, "call");
    if (!refuse_in_program(keys, "call", loader->error)) {
        return false;
    }
    if (name != NULL) {
        keys->function = catalog_find(loader->catalog, name, loader->error);
        return keys->function != NULL;
    }
    return keys->function != NULL ||
           node_fail(keys->own != NULL ? keys->own : keys->group, loader->error,
                     "'call' is missing: name the function, or give the group 'program: true'");
}

bool call_read(const Loader *loader, Keys *keys, Call *calls, size_t count) {
    const char *const *in_sequence = WORDS(CALL_KEYS, "as");
    const char *const *alone = WORDS(CALL_KEYS, CASE_KEYS, "calls");
    const char *const *in_look = WORDS("is", "check", "expect");
    Call *call = &calls[count - 1];
    if (keys->own != NULL && keys->own->kind != NODE_MAP) {
        return node_fail_wanted(keys->own, "keys with values", loader->error);
    }
    const Node *look = keys->sequence != NULL && node_get(keys->own, "call") == NULL
                           ? node_get(keys->own, "look_at")
                           : NULL;
    if (!(look != NULL ? read_look(loader, keys, look, calls, count - 1)
                       : read_function(loader, keys)) ||
        !refuse_in_program(keys, "shapes", loader->error) || !read_shapes(loader, keys, call)) {
        return false;
    }
    call->function = keys->function;
    const char *const *known = look != NULL             ? in_look
                               : keys->sequence != NULL ? in_sequence
                                                        : alone;
    return (keys->own == NULL || keys_check(keys, known, loader->error)) &&
           arguments_read(loader, keys, calls, count) && call_names_read(loader, keys, call);
}

static bool read_check(const Loader *loader, const Keys *keys, Case *out) {
    for (size_t i = 0; i + 1 < out->call_count; i++) {
        Keys own = {.own = keys[i].own, .function = keys[i].function};
        if (keys_get(&own, "check") != NULL) {
            return node_fail(keys_get(&own, "check"), loader->error,
                             "only the last call of a sequence can have a check");
        }
    }
    const Keys *last = &keys[out->call_count - 1];
    const Node *name = keys_get(last, "check");
    if (name != NULL) {
        out->check = catalog_check(loader->catalog, name, last->function, loader->error);
    }
    return name == NULL || out->check != NULL;
}

static bool read_answers(const Loader *loader, const Keys *keys, Call *calls, const Case *owner) {
    bool gives_no_answer = owner->check == NULL;
    for (size_t i = 0; i < owner->call_count; i++) {
        gives_no_answer = gives_no_answer && !answers_are_given(&keys[i]);
    }
    for (size_t i = 0; i < owner->call_count; i++) {
        const Check *check = i + 1 == owner->call_count ? owner->check : NULL;
        if (!answers_read(loader, &keys[i], &owner->comparison, &calls[i]) ||
            !answers_complete(loader, &keys[i], owner, check,
                              gives_no_answer || (keys[i].is_swept && check == NULL), &calls[i]) ||
            !failure_read(loader, &keys[i], owner, &calls[i])) {
            return false;
        }
        unread_find(loader->arena, check, &calls[i]);
    }
    return true;
}

static bool check_sequence(const Keys *keys, const Node *list, GError **error) {
    const Node *given = setting(keys->group, "given");
    Keys outer = {.own = keys->own};
    return refuse_in_program(keys, "calls", error) &&
           keys_check(&outer, WORDS("calls", CALL_KEYS, CASE_KEYS), error) &&
           node_filled_list(list, "calls", error) &&
           (given == NULL || node_fail(given, error, "'given' does not go with 'calls'")) &&
           (list->count <= MAX_CALLS ||
            node_fail(list, error, "past the limit of %d calls in a sequence", MAX_CALLS));
}

bool case_complete(const Loader *loader, const Keys *outer, const Keys *keys, Case *out) {
    out->needs_own_process = out->calls->function->role == ROLE_PROGRAM;
    return read_case_keys(outer, out, loader->error) && read_check(loader, keys, out) &&
           read_answers(loader, keys, (Call *)out->calls, out);
}

bool case_read(const Loader *loader, const Node *group, const Node *node, Case *out) {
    Keys outer = {.own = node, .group = group};
    if (!read_group_function(loader, &outer)) {
        return false;
    }
    /* Beside `call`, `calls` may be a parameter's name. */
    const Node *list = keys_get(&outer, "calls");
    list = list != NULL && list->kind == NODE_SCALAR && node_get(node, "call") ? NULL : list;
    if (list != NULL && !check_sequence(&outer, list, loader->error)) {
        return false;
    }
    size_t count = list != NULL ? list->count : 1;
    Call *calls = ARENA_NEW(loader->arena, Call, count);
    *out = (Case){.node = node != NULL ? node : group, .calls = calls, .call_count = count};
    Keys *keys = ARENA_NEW(loader->arena, Keys, count);
    for (size_t i = 0; i < count; i++) {
        keys[i] =
            list != NULL ? (Keys){list->items[i], node, group, .function = outer.function} : outer;
        if (!call_read(loader, &keys[i], calls, i + 1)) {
            return false;
        }
    }
    outer.function = list != NULL ? NULL : calls->function;
    return case_complete(loader, &outer, keys, out);
}
