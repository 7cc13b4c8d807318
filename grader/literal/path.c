#include "literal/path.h"

#include "value/nodes.h"
#include "value/place.h"
#include "value/shape.h"

#include <stdlib.h>

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

static int first_param(const Function *function, const Node *node) {
    const char *text = node->text.data + strspn(node->text.data, "&*(");
    g_autofree char *name = g_strndup(text, strspn(text, NAME_CHARACTERS));
    return param_index(function, name);
}

bool path_is_written(const Function *function, const Type *type, const Node *node) {
    int param = node->kind == NODE_SCALAR && type_form(type) == FORM_LINKED
                    ? first_param(function, node)
                    : -1;
    return param >= 0 && function->params[param].type != type &&
           function->params[param].type->has_nodes;
}

typedef struct {
    const Type *type;
    const Value *value;
} PathEnd;

/* A path need not say where it follows a pointer. */
static PathEnd through_pointers(PathEnd at) {
    while (type_form(at.type) == FORM_POINTER && at.value->kind == VALUE_LIST) {
        at = (PathEnd){at.type->element, at.value->items};
    }
    return at;
}

/* `step` is a field's name or an index. */
static bool take_step(PathEnd *at, const char *step) {
    if (!value_has_data(at->value)) {
        return false;
    }
    bool is_index = g_ascii_isdigit(*step) && type_is_array(at->type);
    long index = is_index                  ? strtol(step, NULL, 10)
                 : type_is_array(at->type) ? NO_FIELD
                                           : field_named(record_of(at->type), step);
    if (index < 0 || (size_t)index >= at->value->count) {
        return false;
    }
    *at = through_pointers(
        (PathEnd){type_of_item(at->type, (size_t)index), &at->value->items[index]});
    return true;
}

bool path_follow(const Function *function, const Value *args, const Type *type, const Node *node,
                 Value *value, GError **error) {
    int param = first_param(function, node);
    PathEnd at = through_pointers((PathEnd){function->params[param].type, &args[param]});
    g_auto(GStrv) steps = g_regex_split_simple(
        "\\W+", node->text.data + strspn(node->text.data, "&*("), G_REGEX_RAW, 0);
    for (char **step = steps + 1; *step != NULL; step++) {
        if (**step != '\0' && !take_step(&at, *step)) {
            return node_fail(node, error, "this path has no '%s' to go on to", *step);
        }
    }
    *value = *at.value;
    value->kind = value->kind == VALUE_NODE ? VALUE_LINK : value->kind;
    return ((value->kind == VALUE_LINK || value->kind == VALUE_NULL) &&
            types_agree(record_of(at.type), type->element)) ||
           node_fail(node, error, "this path does not lead to a %s that the case spells out",
                     type->element->name);
}

/* Searches breadth first, and follows no back link. A Place's value is its `expected`. */
static const Place *find_place(Arena *arena, const Place *whole, const Value *fields) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (void *)whole);
    for (guint next = 0; next < queue->len; next++) {
        const Place *place = queue->pdata[next];
        const Value *value = place->expected;
        if (value_is_node(value) && value->items == fields) {
            return place;
        }
        bool is_new = value_is_node(value) && g_hash_table_add(seen, (void *)value->items);
        for (size_t i = 0; (is_new || value->kind == VALUE_LIST) && i < value->count; i++) {
            const Type *type = type_of_item(place->type, i);
            bool is_field = is_new || place->type->kind == TYPE_STRUCT;
            if (type->has_nodes && type->link != LINK_BACK) {
                Place *inner = ARENA_NEW(arena, Place, 1);
                *inner = (Place){type,
                                 &value->items[i],
                                 NULL,
                                 place,
                                 is_field ? record_of(place->type)->fields[i].name : NULL,
                                 i};
                g_ptr_array_add(queue, inner);
            }
        }
    }
    return NULL;
}

static const Place *find_in_argument(Arena *arena, const Param *param, const char *name,
                                     const Value *argument, const Value *node) {
    Place *whole = ARENA_NEW(arena, Place, 1);
    *whole = (Place){param->type, argument, .name = name};
    return node->kind == VALUE_LINK && param->type->has_nodes
               ? find_place(arena, whole, node->items)
               : NULL;
}

const char *path_to_argument(Arena *arena, const Function *function, const Value *args,
                             const char *const *names, size_t index) {
    const Param *params = function->params;
    for (size_t i = 0; i < function->param_count; i++) {
        const char *name = names != NULL ? names[i] : params[i].name;
        const Place *place =
            i != index ? find_in_argument(arena, &params[i], name, &args[i], &args[index]) : NULL;
        /* Of two that lead to each other, the first is spelt out. */
        if (place != NULL &&
            (i < index || !find_in_argument(arena, &params[index], "", &args[index], &args[i]))) {
            return arena_printf(arena, "%s%s", place->expected->kind == VALUE_NODE ? "&" : "",
                                place_code(arena, place));
        }
    }
    return NULL;
}
