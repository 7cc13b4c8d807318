#include "spec/shape.h"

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
