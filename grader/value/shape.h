/* Questions about types that reading, comparing and drawing values share, and the layout of
 * grids. */
#pragma once

#include "base/arena.h"
#include "value/type.h"

bool type_can_be_null(const Type *type);

/* The type of item number `index` in a value of this type. */
const Type *type_of_item(const Type *type, size_t index);

/* The index of the parameter with this name, or -1. `function` may be NULL. */
int param_index(const Function *function, const char *name);

/* The index of a struct's field, or NO_FIELD. */
int field_named(const Type *record, const char *name);

/* Whether it is an array of arrays of characters or numbers. */
bool type_is_grid(const Type *type);

/* How the assignment draws a grid. */
typedef struct {
    bool columns_first; /* a square is grid[column][row] */
    bool bottom_up;     /* row 0 is drawn last */
    bool ruled;         /* lines between the squares */
    const char *marks;  /* integers that are these characters are shown as them; "" for none */
    char blank;         /* stands for ' ' in pictures; '\0' for none */
} GridStyle;

/* A place in a picture, counted from its top left; or the size of a picture. */
typedef struct {
    size_t row, column;
} PicturePlace;

/* The square `grid[outer][inner]`; or the two lengths of a grid. */
typedef struct {
    size_t outer, inner;
} GridIndex;

PicturePlace picture_size(const GridStyle *style, GridIndex lengths);
GridIndex grid_lengths(const GridStyle *style, PicturePlace size);

/* The square that is drawn at `place`, in a picture of `size`. */
GridIndex grid_index(const GridStyle *style, PicturePlace size, PicturePlace place);

/* Whether a value of one type can be passed as the other. Names, const and shapes do not count. */
bool types_agree(const Type *a, const Type *b);

/* The same, but any pointer may stand for a `void *`. */
bool type_passes_as(const Type *a, const Type *b);

/* Whether a pointer of the type `callback` can call it. */
bool function_fits(const Function *function, const Type *callback);

/* In a struct or a global variable, characters in place are a string unless a shape says otherwise.
 */
void type_mark_strings(Type *type);

/* A copy that can be given another shape. It shares the fields of structs. */
Type *type_copy(Arena *arena, const Type *type);

/* Whether an integral type can hold this VALUE_INT. Any bit pattern fits in 64 bits. */
bool type_holds(const Type *type, int64_t integer);
