/* The names that a sequence gives to results and arguments, so that later calls can take them. */
#include "literal/literal.h"
#include "spec/loader.h"

static bool read_name(const Node *node, const char **name, GError **error) {
    return node_text(node, name, error) &&
           (!node_is_null(node) || node_fail_wanted(node, "a name", error));
}

static bool name_result(const Node *node, Call *call, GError **error) {
    return call->function->result->kind != TYPE_VOID
               ? read_name(node, &call->name, error)
               : node_fail(node, error,
                           "%s returns nothing. To name an argument, write as: { PARAMETER: NAME }",
                           call->function->name);
}

bool call_names_read(const Loader *loader, const Keys *keys, Call *call) {
    const Node *node = keys_get(keys, "as");
    if (node == NULL || node->kind != NODE_MAP) {
        return node == NULL || name_result(node, call, loader->error);
    }
    const Function *function = call->function;
    call->argument_names = ARENA_NEW(loader->arena, const char *, function->param_count);
    bool ok = true;
    for (size_t i = 0; ok && i < node->count; i++) {
        if (strcmp(node->keys[i]->text.data, "returns") == 0) {
            ok = name_result(node->items[i], call, loader->error);
            continue;
        }
        int index = param_named(function, node->keys[i], loader->error);
        ok = index >= 0 &&
             (function->params[index].type->kind == TYPE_POINTER ||
              node_fail(node->keys[i], loader->error,
                        "only an argument that is a pointer can be named")) &&
             read_name(node->items[i], &call->argument_names[index], loader->error);
    }
    return ok;
}

bool named_find(const Node *name, const Call *calls, size_t count, Named *named) {
    for (size_t i = name->kind == NODE_SCALAR ? count : 0; i-- > 0;) {
        for (size_t part = 0; part < part_count(calls[i].function);
             part = MAX(part + 1, PART_PARAMS)) {
            if (g_strcmp0(call_name(&calls[i], part), name->text.data) == 0) {
                *named = (Named){i, part, PASS_ITSELF};
                return true;
            }
        }
    }
    return false;
}

bool named_passes(const Call *calls, Named named, const Type *type, Value *value) {
    const Type *given = type_of_part(calls[named.call].function, named.part);
    bool fits = type_passes_as(given, type);
    if (!fits && type->kind == TYPE_POINTER && !type->length.is_given &&
        types_agree(given, type->element)) {
        named.passing = PASS_ADDRESS;
    } else if (!fits && named.part != PART_RESULT && type_form(given) == FORM_POINTER &&
               types_agree(given->element, type)) {
        named.passing = PASS_TARGET;
    }
    *value = (Value){.kind = VALUE_NAMED, .integer = named_pack(named)};
    return fits || named.passing != PASS_ITSELF;
}
