#include "value/shape.h"

#include <limits.h>
#include <string.h>

bool type_is_integral(const Type *type) {
    return type->kind == TYPE_BOOL || type->kind == TYPE_CHAR || type->kind == TYPE_INT ||
           type->kind == TYPE_ENUM;
}

bool type_is_array(const Type *type) {
    return !type->is_string &&
           (type->kind == TYPE_ARRAY || (type->kind == TYPE_POINTER && type->length.is_given));
}

bool type_is_grid(const Type *type) {
    if (!type_is_array(type) || !type_is_array(type->element)) {
        return false;
    }
    const Type *square = type->element->element;
    return type_is_integral(square) || square->kind == TYPE_FLOAT;
}

static bool points_to_one_struct(const Type *type) {
    return type->kind == TYPE_POINTER && !type->length.is_given &&
           type->element->kind == TYPE_STRUCT;
}

int type_link_field(const Type *pointer) {
    if (!points_to_one_struct(pointer)) {
        return -1;
    }
    /* Every name for a struct, const or not, shares its fields. */
    const Field *fields = pointer->element->fields;
    int link = -1;
    for (size_t i = 0; i < pointer->element->field_count; i++) {
        if (points_to_one_struct(fields[i].type) && fields[i].type->element->fields == fields) {
            if (link >= 0) {
                return -1;
            }
            link = (int)i;
        }
    }
    return link;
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

/* Structs may point to themselves, so only this many are entered; the rest go by their size. */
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
    default:
        return a->size == b->size && a->is_signed == b->is_signed;
    }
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
