#include "value/shape.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

bool type_can_be_null(const Type *type) {
    switch (type_form(type)) {
    case FORM_STRING:
    case FORM_ARRAY:
        return type->kind == TYPE_POINTER;
    case FORM_POINTER:
    case FORM_LINKED:
    case FORM_HANDLE:
    case FORM_FUNCTION:
        return true;
    case FORM_NONE:
    case FORM_INTEGER:
    case FORM_REAL:
    case FORM_STRUCT:
        break;
    }
    return false;
}

const Type *type_of_item(const Type *type, size_t index) {
    switch (type_form(type)) {
    case FORM_STRUCT:
        return type->fields[index].type;
    case FORM_LINKED:
        return type->element->fields[index].type;
    case FORM_ARRAY:
    case FORM_POINTER:
        return type->element;
    case FORM_NONE:
    case FORM_INTEGER:
    case FORM_REAL:
    case FORM_STRING:
    case FORM_HANDLE:
    case FORM_FUNCTION:
        break;
    }
    g_assert_not_reached();
}

int param_index(const Function *function, const char *name) {
    for (size_t i = 0; function != NULL && i < function->param_count; i++) {
        const Param *param = &function->params[i];
        if (strcmp(param->name, name) == 0 || g_strcmp0(param->other_name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

int field_named(const Type *record, const char *name) {
    for (size_t i = 0; record->kind == TYPE_STRUCT && i < record->field_count; i++) {
        if (strcmp(record->fields[i].name, name) == 0) {
            return (int)i;
        }
    }
    return NO_FIELD;
}

bool type_is_grid(const Type *type) {
    return type_is_array(type) && type_is_array(type->element) &&
           type_is_number(type->element->element);
}

PicturePlace picture_size(const GridStyle *style, GridIndex lengths) {
    return style->columns_first ? (PicturePlace){lengths.inner, lengths.outer}
                                : (PicturePlace){lengths.outer, lengths.inner};
}

GridIndex grid_lengths(const GridStyle *style, PicturePlace size) {
    return style->columns_first ? (GridIndex){size.column, size.row}
                                : (GridIndex){size.row, size.column};
}

GridIndex grid_index(const GridStyle *style, PicturePlace size, PicturePlace place) {
    size_t row = style->bottom_up ? size.row - 1 - place.row : place.row;
    return grid_lengths(style, (PicturePlace){row, place.column});
}

/* A struct may point to itself, so fields are compared only this many structs deep. Deeper structs
 * are compared by their size and number of fields. */
enum { STRUCTS_COMPARED = 3 };

static bool agree(const Type *a, const Type *b, int structs_left);

static bool fields_agree(const Type *a, const Type *b, int structs_left) {
    if (a->size != b->size || a->field_count != b->field_count) {
        return false;
    }
    for (size_t i = 0; i < a->field_count && structs_left > 0; i++) {
        if (strcmp(a->fields[i].name, b->fields[i].name) != 0 ||
            !agree(a->fields[i].type, b->fields[i].type, structs_left - 1)) {
            return false;
        }
    }
    return true;
}

static bool agree(const Type *a, const Type *b, int structs_left) {
    if (a->kind != b->kind) {
        bool is_enum_as_int = (a->kind == TYPE_ENUM && b->kind == TYPE_INT) ||
                              (a->kind == TYPE_INT && b->kind == TYPE_ENUM);
        return is_enum_as_int && a->size == b->size;
    }
    switch (a->kind) {
    case TYPE_ARRAY:
        return (a->size == b->size || a->size == 0 || b->size == 0) &&
               agree(a->element, b->element, structs_left);
    case TYPE_POINTER:
        return agree(a->element, b->element, structs_left);
    case TYPE_STRUCT:
        return fields_agree(a, b, structs_left);
    case TYPE_HANDLE:
        return a->tag == NULL || b->tag == NULL || strcmp(a->tag, b->tag) == 0;
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_INT:
    case TYPE_ENUM:
    case TYPE_FLOAT:
    case TYPE_CALLBACK:
    case TYPE_UNSUPPORTED:
        break;
    }
    return a->size == b->size && a->is_signed == b->is_signed;
}

bool types_agree(const Type *a, const Type *b) {
    return agree(a, b, STRUCTS_COMPARED);
}

static bool is_void_pointer(const Type *type) {
    return type->kind == TYPE_HANDLE && type->tag == NULL;
}

bool type_passes_as(const Type *a, const Type *b) {
    return types_agree(a, b) || (is_void_pointer(a) && b->kind == TYPE_POINTER) ||
           (a->kind == TYPE_POINTER && is_void_pointer(b)) ||
           (a->kind == TYPE_HANDLE && b->is_void_pointer);
}

bool function_fits(const Function *function, const Type *callback) {
    bool fits = function->param_count == callback->field_count &&
                type_passes_as(function->result, callback->result);
    for (size_t i = 0; fits && i < function->param_count; i++) {
        fits = type_passes_as(function->params[i].type, callback->fields[i].type);
    }
    return fits;
}

void type_mark_strings(Type *type) {
    for (; type->element != NULL; type = (Type *)type->element) {
        type->is_string = type->element->kind == TYPE_CHAR;
    }
}

Type *type_copy(Arena *arena, const Type *type) {
    Type *copy = ARENA_NEW(arena, Type, 1);
    *copy = *type;
    copy->element = type->element != NULL ? type_copy(arena, type->element) : NULL;
    return copy;
}

bool type_holds(const Type *type, int64_t integer) {
    if (type->size >= sizeof(int64_t)) {
        return true;
    }
    int64_t span = INT64_C(1) << (type->size * CHAR_BIT);
    int64_t least = type->is_signed ? -span / 2 : 0;
    return integer >= least && integer < least + span;
}
