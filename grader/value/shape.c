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
    case FORM_ARRAY:
    case FORM_POINTER:
    case FORM_LINKED:
        return type->element;
    case FORM_NONE:
    case FORM_INTEGER:
    case FORM_REAL:
    case FORM_STRING:
    case FORM_HANDLE:
        break;
    }
    g_assert_not_reached();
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

bool type_holds(const Type *type, int64_t integer) {
    if (type->size >= sizeof(int64_t)) {
        return true;
    }
    int64_t span = INT64_C(1) << (type->size * CHAR_BIT);
    int64_t least = type->is_signed ? -span / 2 : 0;
    return integer >= least && integer < least + span;
}
