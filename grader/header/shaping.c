/* Applies shapes such as "out [rows][cols]" to types. Each parameter, result and field has Type
 * objects of its own, so a shape is written straight into them. Its lengths go, outermost first, to
 * the levels of pointer or array whose length C does not give. What the lengths refer to is checked
 * last, once all siblings have their shapes. */
#include "header/shaping.h"

#include "header/element_type.h"
#include "header/field_shapes.h"
#include "value/nodes.h"
#include "value/shape.h"

/* How many levels have a length that C does not give. */
static size_t open_levels(const Type *type) {
    size_t count = 0;
    for (; type->element != NULL; type = type->element) {
        count += type->kind == TYPE_POINTER || !type->length.is_given;
    }
    return count;
}

static bool restate_length(const Type *array, const Extent *length, const Shape *shape,
                           GError **error) {
    if (extent_is_constant(length) && length->constant == array->length.constant) {
        return true;
    }
    return node_fail(shape->node, error, "%s always has %zu elements%s", array->name,
                     (size_t)array->length.constant,
                     !extent_is_constant(length) ? ". If fewer count, write \"filled [count]\""
                                                 : "");
}

/* `extent` is the length of `array`, or how much of it is filled. */
static bool set_extent(const Type *array, const Length *length, Extent *extent, const Node *node,
                       GError **error) {
    *extent = length->extent;
    if (!extent->has_sentinel) {
        return true;
    }
    const Type *end = array->element;
    if (length->sentinel_field != NULL) {
        extent->sentinel_field = field_named(end, length->sentinel_field);
        if (extent->sentinel_field == NO_FIELD) {
            return node_fail(node, error, "%s has no field '%s'", end->name,
                             length->sentinel_field);
        }
        end = end->fields[extent->sentinel_field].type;
    }
    return (type_is_integral(end) ? type_holds(end, extent->constant)
                                  : type_can_be_null(end) && extent->constant == 0) ||
           node_fail(node, error,
                     "a %s cannot be this sentinel. For structs, write as in [until name is NULL]",
                     end->name);
}

static bool apply_lengths(Type *whole, const Shape *shape, GError **error) {
    size_t used = 0;
    for (Type *type = whole; type->element != NULL && used < shape->length_count;
         type = (Type *)type->element) {
        if (type->kind == TYPE_POINTER || !type->length.is_given) {
            type->is_string = false;
            if (!set_extent(type, &shape->lengths[used++], &type->length, shape->node, error)) {
                return false;
            }
        } else if (shape->length_count - used > open_levels(type) &&
                   !restate_length(type, &shape->lengths[used++].extent, shape, error)) {
            return false;
        }
    }
    if (used < shape->length_count) {
        return node_fail(
            shape->node, error, "this shape has more lengths than %s has%s", whole->name,
            whole->kind == TYPE_HANDLE ? ": it is a handle. For a void *, add as in \"of int\""
                                       : " levels of pointer");
    }
    return true;
}

/* The array or pointer that holds the characters, or NULL. */
static Type *holder_of_chars(Type *type) {
    while (type->element != NULL && type->element->kind != TYPE_CHAR) {
        type = (Type *)type->element;
    }
    return type->element != NULL ? type : NULL;
}

static bool leads_to_own_kind(const Type *record) {
    bool does = false;
    for (size_t i = 0; i < record->field_count; i++) {
        does |= is_self_link(record, i);
    }
    return does;
}

/* Both words speak of the innermost list, or else the innermost array: a hash table's chains. */
static bool apply_order(Type *whole, const Shape *shape, GError **error) {
    Type *list = NULL;
    Type *array = NULL;
    for (Type *type = whole; type->element != NULL; type = (Type *)type->element) {
        bool is_list = type->kind == TYPE_POINTER && !type->length.is_given &&
                       type->element->kind == TYPE_STRUCT;
        list = is_list && leads_to_own_kind(type->element) ? type : list;
        array = type_is_array(type) ? type : array;
        type->is_zeroed = shape->is_zeroed;
    }
    if (shape->is_circular && list == NULL) {
        return node_fail(shape->node, error, "only a linked list can be circular");
    }
    if (shape->is_unordered && list == NULL && array == NULL) {
        return node_fail(shape->node, error, "only an array or a list can be in any order");
    }
    if (list != NULL || array != NULL) {
        (list != NULL ? list : array)->is_unordered = shape->is_unordered;
        (list != NULL ? list : array)->is_circular = shape->is_circular;
    }
    return true;
}

static bool apply_shape(Type *type, const Shape *shape, GError **error) {
    if (!apply_lengths(type, shape, error)) {
        return false;
    }
    if (shape->chars != CHARS_BY_DEFAULT) {
        Type *holder = holder_of_chars(type);
        if (holder == NULL) {
            return node_fail(shape->node, error, "%s holds no plain char", type->name);
        }
        holder->is_string = shape->chars == CHARS_AS_STRING;
    }
    if (shape->filled.extent.is_given && !type_is_array(type)) {
        return node_fail(shape->node, error,
                         "'filled' needs an array, as in \"out [n] filled [returns]\"");
    }
    return set_extent(type, &shape->filled, &type->filled, shape->node, error) &&
           apply_order(type, shape, error);
}

/* Whether a case can give a parameter this mode, which is not PARAM_IN. */
static bool allows_mode(const Type *type, ParamMode mode) {
    switch (type_form(type)) {
    case FORM_STRING:
    case FORM_ARRAY:
    case FORM_POINTER:
    case FORM_LINKED:
        return type->kind == TYPE_POINTER && (mode == PARAM_TAKEN || !type->element->is_const);
    case FORM_STRUCT:
        return mode == PARAM_TAKEN;
    case FORM_HANDLE:
        return mode != PARAM_OUT;
    case FORM_NONE:
    case FORM_INTEGER:
    case FORM_REAL:
    case FORM_FUNCTION:
        break;
    }
    return false;
}

static bool apply_mode(Param *param, const Shape *shape, GError **error) {
    const Type *type = param->type;
    param->mode = shape->mode;
    bool is_written = param->mode == PARAM_OUT || param->mode == PARAM_INOUT;
    if (shape->filled.extent.is_given && !is_written && !param->is_global) {
        return node_fail(shape->node, error, "'filled' is for an out or inout parameter");
    }
    ((Type *)type)->is_emptied = shape->is_emptied;
    if (shape->is_zeroed && (param->mode != PARAM_OUT || param->is_global)) {
        return node_fail(shape->node, error, "'zeroed' is for an out parameter");
    }
    if (shape->is_emptied && (type->kind != TYPE_POINTER || type->length.is_given)) {
        return node_fail(shape->node, error, "'emptied' is for a pointer to one struct or pointer");
    }
    ((Type *)type)->is_copied = shape->is_copied;
    if (shape->is_copied &&
        (param->is_global || !allows_mode(type, PARAM_TAKEN) || type_form(type) == FORM_HANDLE)) {
        return node_fail(shape->node, error,
                         "'copied' is for a parameter that is a pointer to data");
    }
    if (param->is_global) {
        return true;
    }
    if (param->mode == PARAM_OUT && type->length.has_sentinel) {
        return node_fail(shape->node, error,
                         "give the room first, as in \"out [size] filled [until 0]\"");
    }
    if (param->mode != PARAM_IN && !allows_mode(type, param->mode)) {
        return node_fail(shape->node, error, "a case cannot see '%s' change: its type is %s",
                         param->name, type->name);
    }
    if (param->mode == PARAM_OUT && type_form(type) == FORM_STRING && !type->length.is_given) {
        return node_fail(shape->node, error,
                         "say how much room '%s' has, as in \"out string [size]\", or write "
                         "\"out chars\" for one character",
                         param->name);
    }
    return true;
}

static bool check_operand(const Term *term, bool is_factor, const Siblings *siblings,
                          const Node *node, GError **error) {
    const char *name = sibling_name(siblings, term->sibling);
    const Type *type = sibling_type(siblings, term->sibling);
    bool is_param = siblings->function != NULL && term->sibling != EXTENT_RESULT;
    if (is_param && siblings->function->params[term->sibling].mode == PARAM_TAKEN) {
        return node_fail(node, error, "'%s' is taken, so no length can be read from it", name);
    }
    const Type *read = term->field != NO_FIELD          ? record_of(type)->fields[term->field].type
                       : term->sibling != EXTENT_RESULT ? type_dereferenced(type)
                                                        : type;
    bool fits = term->kind == TERM_STRLEN ? type_form(read) == FORM_STRING
                : is_factor               ? read->kind == TYPE_INT
                                          : type_is_integral(read);
    return fits ||
           node_fail(node, error, "'%s' cannot be a length: its type is %s", name, type->name);
}

/* The name of an operand that the call itself gives, or NULL. */
static const char *known_only_afterwards(const Extent *extent, const Siblings *siblings) {
    int used[MAX_TERMS];
    for (size_t i = extent_siblings(extent, used); i-- > 0;) {
        if (used[i] == EXTENT_RESULT || siblings->function->params[used[i]].mode == PARAM_OUT) {
            return sibling_name(siblings, used[i]);
        }
    }
    return NULL;
}

static bool check_factors(const Extent *extent, const Siblings *siblings, bool is_needed_first,
                          const Node *node, GError **error) {
    bool ok = true;
    for (size_t i = 0; ok && i < extent->factor_count; i++) {
        ok = check_operand(&(Term){TERM_SIBLING, extent->factors[i], NO_FIELD, 0}, true, siblings,
                           node, error);
    }
    for (size_t i = 0; ok && i < extent->term_count; i++) {
        const Term *term = &extent->terms[i];
        ok = (term->kind != TERM_SIBLING && term->kind != TERM_STRLEN) ||
             check_operand(term, false, siblings, node, error);
    }
    const char *late = ok && is_needed_first ? known_only_afterwards(extent, siblings) : NULL;
    return ok && (late == NULL ||
                  node_fail(node, error,
                            "'%s' is not known before the call. Give the room first, as in "
                            "\"out [size] filled [%s]\"",
                            late, late));
}

/* Moves each length one level in, if there is a level to spare. */
static bool move_lengths_in(Type *type) {
    Type *inner = (Type *)type->element;
    if (inner->kind != TYPE_POINTER || inner->is_string ||
        (inner->length.is_given && !move_lengths_in(inner))) {
        return false;
    }
    inner->length = type->length;
    inner->is_unordered = type->is_unordered;
    type->length = (Extent){0};
    type->is_unordered = false;
    return true;
}

/* Call this after all siblings are shaped: an `int *` can be a length only if it is no array. */
static bool check_lengths(const Siblings *siblings, int index, const Node *node, GError **error) {
    const Type *whole = sibling_type(siblings, index);
    bool is_param = siblings->function != NULL && index != EXTENT_RESULT;
    bool is_out = is_param && siblings->function->params[index].mode == PARAM_OUT;
    /* In `size_t read_all(int **numbers)`, the function makes the array and leaves its address. */
    if (is_out && !siblings->function->params[index].is_global && !whole->filled.is_given &&
        known_only_afterwards(&whole->length, siblings) != NULL) {
        move_lengths_in((Type *)whole);
    }
    for (const Type *type = whole; type->element != NULL; type = type->element) {
        bool is_needed_first =
            is_param &&
            (!is_out || (type == whole && !siblings->function->params[index].is_global));
        if (!check_factors(&type->length, siblings, is_needed_first, node, error)) {
            return false;
        }
        int used[MAX_TERMS];
        for (size_t i = extent_siblings(&type->length, used); i-- > 0;) {
            if (used[i] == index) {
                return node_fail(node, error, "the length of '%s' cannot depend on itself",
                                 sibling_name(siblings, index));
            }
        }
    }
    return check_factors(&whole->filled, siblings, false, node, error);
}

/* `params` is NULL for a struct's fields. */
static bool shape_sibling(const Shaper *shaper, const Siblings *siblings, Param *params, int index,
                          const Node *node, GError **error) {
    Shape shape;
    Type *type = (Type *)sibling_type(siblings, index);
    if (!shape_parse(shaper->arena, node, siblings, &shape, error) ||
        (shape.element != NULL &&
         !element_type_apply(shaper->arena, shaper->types, shape.element, type, node, error)) ||
        !apply_shape(type, &shape, error)) {
        return false;
    }
    if (params != NULL && (shape.has_link || shape.tag != NULL || shape.is_ignored)) {
        return node_fail(node, error, "this shape is for a struct's field, under 'structs'");
    }
    type->is_owned = shape.is_owned;
    if (shape.is_owned && (params == NULL || (index != EXTENT_RESULT && shape.mode != PARAM_OUT &&
                                              shape.mode != PARAM_INOUT))) {
        return node_fail(node, error, "'owned' is for a result, or an out or inout parameter");
    }
    if (params != NULL && index != EXTENT_RESULT) {
        return apply_mode(&params[index], &shape, error);
    }
    if (shape.has_mode || shape.is_zeroed) {
        return node_fail(node, error, "only a parameter can be out, inout or taken");
    }
    return params != NULL ||
           field_shape_apply(shaper->arena, siblings->record, (size_t)index, &shape, error);
}

static const Node *shape_of(const Siblings *siblings, const Node *shapes, int index) {
    if (siblings->function == NULL) {
        return node_get(shapes, sibling_name(siblings, index));
    }
    return index == EXTENT_RESULT ? shapes_key(siblings->function, shapes, ".returns")
                                  : param_node(shapes, &siblings->function->params[index]);
}

static bool check_keys(Arena *arena, const Siblings *siblings, const Node *shapes, GError **error) {
    static const char *const OWN[] = {"returns", "free", ".returns", ".free"};
    size_t count = sibling_count(siblings);
    const char **known = ARENA_NEW(arena, const char *, count + G_N_ELEMENTS(OWN) + 1);
    size_t used = 0;
    for (int i = 0; i < (int)count && strcmp(sibling_name(siblings, i), "...") != 0; i++) {
        const char *other =
            siblings->function != NULL ? siblings->function->params[i].other_name : NULL;
        known[used++] =
            other != NULL && node_get(shapes, other) != NULL ? other : sibling_name(siblings, i);
    }
    for (size_t i = 0; siblings->record == NULL && i < G_N_ELEMENTS(OWN); i++) {
        if (*OWN[i] != '.' || node_get(shapes, OWN[i]) != NULL) {
            known[used++] = OWN[i];
        }
    }
    return node_check_keys(shapes, known, error);
}

static bool shape_all(const Shaper *shaper, const Siblings *siblings, Param *params,
                      const Node *shapes, GError **error) {
    if (!check_keys(shaper->arena, siblings, shapes, error)) {
        return false;
    }
    int first = params != NULL ? EXTENT_RESULT : 0;
    int count = (int)sibling_count(siblings);
    for (int i = first; i < count; i++) {
        const Node *node = shape_of(siblings, shapes, i);
        if (node != NULL && !shape_sibling(shaper, siblings, params, i, node, error)) {
            return false;
        }
    }
    for (int i = first; i < count; i++) {
        if (!check_lengths(siblings, i, shape_of(siblings, shapes, i), error)) {
            return false;
        }
    }
    return true;
}

const Node *shapes_key(const Function *function, const Node *shapes, const char *key) {
    bool is_taken = node_get(shapes, key) != NULL || param_index(function, key + 1) >= 0;
    return node_get(shapes, is_taken ? key : key + 1);
}

/* Each key that names a global variable adds it to the parameters. */
static bool add_globals(const Shaper *shaper, Function *function, Param *params, const Node *shapes,
                        GError **error) {
    for (size_t i = 0; i < shaper->globals->count; i++) {
        const DebugName *global = &shaper->globals->items[i];
        const Node *node = node_get(shapes, global->name);
        if (node == NULL || param_index(function, global->name) >= 0) {
            continue;
        }
        if (function->param_count == MAX_PARAMS) {
            return node_fail(node, error, "past the limit of %d parameters and global variables",
                             MAX_PARAMS);
        }
        params[function->param_count++] =
            (Param){global->name, type_copy(shaper->arena, global->type), .is_global = true};
    }
    return true;
}

bool shape_function(const Shaper *shaper, Function *function, const Node *shapes, GError **error) {
    Param *params = ARENA_NEW(shaper->arena, Param, MAX_PARAMS);
    for (size_t i = 0; i < function->param_count; i++) {
        params[i] = function->params[i];
        params[i].type = type_copy(shaper->arena, params[i].type);
    }
    function->params = params;
    function->result = type_copy(shaper->arena, function->result);
    return add_globals(shaper, function, params, shapes, error) &&
           shape_all(shaper, &(Siblings){.function = function}, params, shapes, error);
}

bool shape_struct(const Shaper *shaper, const Type *record, const Node *shapes, GError **error) {
    return shape_all(shaper, &(Siblings){.record = record}, NULL, shapes, error);
}
