/* Whether a case can hold a function's types. */
#include "header/callable.h"

/* The first part of `type` that a case cannot hold, or NULL. */
static const Type *unsupported_part(const Type *type, GHashTable *seen) {
    const Type *part = NULL;
    switch (type_form(type)) {
    case FORM_NONE:
        return type->kind == TYPE_VOID ? NULL : type;
    case FORM_STRING:
    case FORM_ARRAY:
    case FORM_POINTER:
    case FORM_LINKED:
        return unsupported_part(type->element, seen);
    case FORM_STRUCT:
        if (g_hash_table_add(seen, (void *)type->fields)) {
            for (size_t i = 0; i < type->field_count && part == NULL; i++) {
                part = unsupported_part(type->fields[i].type, seen);
            }
        }
        break;
    case FORM_INTEGER:
    case FORM_REAL:
    case FORM_HANDLE:
        break;
    }
    return part;
}

static size_t usual_alignment(const Type *type);

static size_t struct_alignment(const Type *type) {
    size_t widest = 1;
    size_t end = 0;
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        size_t alignment = usual_alignment(field->type);
        if (alignment == 0 || field->offset % alignment != 0 || field->offset - end >= alignment) {
            return 0;
        }
        widest = MAX(widest, alignment);
        end = field->offset + field->type->size;
    }
    return type->size % widest == 0 && type->size - end < widest ? widest : 0;
}

/* How `type` is aligned by C's usual rules, or 0 if it is packed or padded in some other way. The
 * runner's glue declares each struct afresh from its fields, so it can pass only the usual ones. */
static size_t usual_alignment(const Type *type) {
    switch (type->kind) {
    case TYPE_STRUCT:
        return struct_alignment(type);
    case TYPE_ARRAY:
        return usual_alignment(type->element);
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_INT:
    case TYPE_ENUM:
    case TYPE_FLOAT:
    case TYPE_POINTER:
    case TYPE_HANDLE:
    case TYPE_CALLBACK:
    case TYPE_UNSUPPORTED:
        break;
    }
    return MAX(type->size, 1);
}

static bool check_type(const Function *function, const char *place, const Type *type,
                       const Node *node, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Type *part = unsupported_part(type, seen);
    if (part != NULL) {
        return node_fail(
            node, error,
            "a case cannot call %s, because of the '%s' in '%s'. Cases hold no unions, "
            "bit-fields, long double, function pointers, variable argument lists or "
            "structs that the template's headers do not define. Grade it through a "
            "program ('program: true') or a cmocka suite ('cmocka: tests.c')",
            function->name, part->name, place);
    }
    if (usual_alignment(type) == 0) {
        return node_fail(node, error,
                         "a case cannot call %s, because the %s in '%s' is packed or specially "
                         "aligned. Pass a pointer to it, or use a program or a cmocka suite",
                         function->name, type->name, place);
    }
    for (const Type *level = type; level != NULL; level = level->element) {
        if (level->kind == TYPE_ARRAY && !level->length.is_given) {
            return node_fail(node, error,
                             "'%s' of %s has rows of variable length: give it a shape such as "
                             "\"[rows][cols]\" under 'functions'",
                             place, function->name);
        }
    }
    return true;
}

bool check_callable(const Function *function, const Node *node, GError **error) {
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        if (!check_type(function, param->name, param->type, node, error)) {
            return false;
        }
    }
    return check_type(function, "returns", function->result, node, error);
}
