/* Applies shapes such as "out [rows][cols]" to types. Each parameter, result and field has Type
 * objects of its own, so a shape is written straight into them. Its lengths go, outermost first, to
 * the levels of pointer or array whose length C does not give. What the lengths refer to is checked
 * last, once all siblings have their shapes. */
#include "header/shaping.h"

#include "header/shape_text.h"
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
    if (length->factor_count == 0 && length->constant == array->length.constant) {
        return true;
    }
    return node_fail(shape->node, error, "%s always has %zu elements%s", array->name,
                     (size_t)array->length.constant,
                     length->factor_count > 0 ? ". If fewer count, write \"filled [count]\"" : "");
}

static bool apply_lengths(Type *whole, const Shape *shape, GError **error) {
    size_t used = 0;
    for (Type *type = whole; type->element != NULL && used < shape->length_count;
         type = (Type *)type->element) {
        if (type->kind == TYPE_POINTER || !type->length.is_given) {
            type->length = shape->lengths[used++];
            type->is_string = false;
        } else if (shape->length_count - used > open_levels(type) &&
                   !restate_length(type, &shape->lengths[used++], shape, error)) {
            return false;
        }
    }
    if (used < shape->length_count) {
        return node_fail(shape->node, error, "this shape has more lengths than %s has%s",
                         whole->name,
                         whole->kind == TYPE_HANDLE ? ": it is a handle" : " levels of pointer");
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
    if (shape->filled.is_given && !type_is_array(type)) {
        return node_fail(shape->node, error,
                         "'filled' needs an array, as in \"out [n] filled [returns]\"");
    }
    type->filled = shape->filled;
    return true;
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
        break;
    }
    return false;
}

static bool apply_mode(Param *param, const Shape *shape, GError **error) {
    const Type *type = param->type;
    param->mode = shape->mode;
    bool is_written = param->mode == PARAM_OUT || param->mode == PARAM_INOUT;
    if (shape->filled.is_given && !is_written) {
        return node_fail(shape->node, error, "'filled' is for an out or inout parameter");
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

static bool check_factors(const Extent *extent, const Siblings *siblings, bool is_needed_first,
                          const Node *node, GError **error) {
    for (size_t i = 0; i < extent->factor_count; i++) {
        int factor = extent->factors[i];
        const char *name = sibling_name(siblings, factor);
        const Type *type = sibling_type(siblings, factor);
        if ((factor != EXTENT_RESULT ? type_dereferenced(type) : type)->kind != TYPE_INT) {
            return node_fail(node, error, "'%s' cannot be a length: its type is %s", name,
                             type->name);
        }
        if (is_needed_first &&
            (factor == EXTENT_RESULT || siblings->function->params[factor].mode == PARAM_OUT)) {
            return node_fail(node, error,
                             "'%s' is not known before the call. Give the room first, as in "
                             "\"out [size] filled [%s]\"",
                             name, name);
        }
    }
    return true;
}

/* Call this after all siblings are shaped: an `int *` can be a length only if it is no array. */
static bool check_lengths(const Siblings *siblings, int index, const Node *node, GError **error) {
    const Type *whole = sibling_type(siblings, index);
    bool is_param = siblings->function != NULL && index != EXTENT_RESULT;
    bool is_out = is_param && siblings->function->params[index].mode == PARAM_OUT;
    for (const Type *type = whole; type->element != NULL; type = type->element) {
        bool is_needed_first = is_param && (type == whole || !is_out);
        if (!check_factors(&type->length, siblings, is_needed_first, node, error)) {
            return false;
        }
    }
    return check_factors(&whole->filled, siblings, false, node, error);
}

/* `params` is NULL for a struct's fields. */
static bool shape_sibling(Arena *arena, const Siblings *siblings, Param *params, int index,
                          const Node *node, GError **error) {
    Shape shape;
    if (!shape_parse(arena, node, siblings, &shape, error) ||
        !apply_shape((Type *)sibling_type(siblings, index), &shape, error)) {
        return false;
    }
    if (params != NULL && index != EXTENT_RESULT) {
        return apply_mode(&params[index], &shape, error);
    }
    return shape.mode == PARAM_IN ||
           node_fail(node, error, "only a parameter can be out, inout or taken");
}

static const Node *shape_of(const Siblings *siblings, const Node *shapes, int index) {
    return index == EXTENT_RESULT ? shapes_key(siblings->function, shapes, ".returns")
                                  : node_get(shapes, sibling_name(siblings, index));
}

static bool check_keys(Arena *arena, const Siblings *siblings, const Node *shapes, GError **error) {
    static const char *const OWN[] = {"returns", "free", ".returns", ".free"};
    size_t count = sibling_count(siblings);
    const char **known = ARENA_NEW(arena, const char *, count + G_N_ELEMENTS(OWN) + 1);
    size_t used = 0;
    for (int i = 0; i < (int)count && strcmp(sibling_name(siblings, i), "...") != 0; i++) {
        known[used++] = sibling_name(siblings, i);
    }
    for (size_t i = 0; siblings->record == NULL && i < G_N_ELEMENTS(OWN); i++) {
        if (*OWN[i] != '.' || node_get(shapes, OWN[i]) != NULL) {
            known[used++] = OWN[i];
        }
    }
    return node_check_keys(shapes, known, error);
}

static bool shape_all(Arena *arena, const Siblings *siblings, Param *params, const Node *shapes,
                      GError **error) {
    if (!check_keys(arena, siblings, shapes, error)) {
        return false;
    }
    int first = params != NULL ? EXTENT_RESULT : 0;
    int count = (int)sibling_count(siblings);
    for (int i = first; i < count; i++) {
        const Node *node = shape_of(siblings, shapes, i);
        if (node != NULL && !shape_sibling(arena, siblings, params, i, node, error)) {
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
    bool is_taken = node_get(shapes, key) != NULL;
    for (size_t i = 0; i < function->param_count; i++) {
        is_taken |= strcmp(function->params[i].name, key + 1) == 0;
    }
    return node_get(shapes, is_taken ? key : key + 1);
}

bool shape_function(Arena *arena, DebugFunction *definition, const Node *shapes, GError **error) {
    Siblings siblings = {.function = &definition->function};
    return shape_all(arena, &siblings, definition->params, shapes, error);
}

bool shape_struct(Arena *arena, const Type *record, const Node *shapes, GError **error) {
    Siblings siblings = {.record = record};
    return shape_all(arena, &siblings, NULL, shapes, error);
}
