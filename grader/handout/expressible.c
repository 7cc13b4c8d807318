/* What the handout's plain tests leave to `make grade`. */
#include "handout/code.h"

/* Nodes are reached by chains of links, which compilers let nest only so deep. */
enum { MOST_NODES = 48 };

/* A test declares each global variable again, which it cannot do from a shaped `void *`. */
static bool has_void_pointer(const Type *type) {
    return type != NULL && (type->is_void_pointer || has_void_pointer(type->element));
}

static bool can_express_value(const Case *item, const Type *type, const Value *value) {
    g_autoptr(Arena) arena = arena_new();
    NodeTable nodes = nodes_find(arena, type, value_content(value));
    bool shares = nodes.count > 0 && nodes_sharing_matters(type, value_content(value));
    bool can = nodes.count <= MOST_NODES && !(shares && item->comparison.any_order);
    for (const LinkedNode *node = nodes.items; node < nodes.items + nodes.count; node++) {
        can = can && flexible_member(node->type) == NULL &&
              (shares ? !node->is_in_place : node->mentions <= 1);
        for (size_t i = 0; i < node->type->field_count; i++) {
            can = can && !(shares && node->type->fields[i].type->is_unordered);
        }
    }
    return can && !(shares && type->is_unordered);
}

static bool can_express_call(const Case *item, const Call *call) {
    const Function *function = call->function;
    bool can = !call->may_lack_memory && function->role != ROLE_PROGRAM;
    for (size_t i = 0; can && i < function->param_count; i++) {
        const Param *param = &function->params[i];
        can = !(param->is_global && has_void_pointer(param->type)) &&
              can_express_value(item, param->type, &call->args[i]);
    }
    for (size_t a = 0; a < call->answer_count; a++) {
        for (size_t part = 0; can && part < part_count(function);
             part = MAX(part + 1, PART_PARAMS)) {
            can = can_express_value(item, type_of_part(function, part), &call->answers[a][part]);
        }
    }
    return can;
}

bool code_can_express(const Case *item) {
    bool can = true;
    for (size_t i = 0; can && i < item->call_count; i++) {
        can = can_express_call(item, &item->calls[i]);
    }
    return can;
}
