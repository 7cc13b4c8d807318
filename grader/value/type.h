/* C types as the debug information gives them, plus what the spec's shapes add: lengths and
 * directions. A type's TypeKind says how C lays it out, and its Form says what its values are. The
 * runner includes this file, so it may use only libc. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_CHAR, /* plain char; signed and unsigned char are integers */
    TYPE_INT,
    TYPE_ENUM,
    TYPE_FLOAT, /* float or double */
    TYPE_ARRAY, /* elements in place, as in `char[3]` */
    TYPE_POINTER,
    TYPE_STRUCT,
    TYPE_HANDLE,   /* `void *`, or a pointer to a struct that the header leaves incomplete */
    TYPE_CALLBACK, /* a function pointer: `fields` are its parameters. Only generators take one. */
    TYPE_UNSUPPORTED,
} TypeKind;

/* In place of a sibling's index, this stands for the function's return value. */
enum { EXTENT_RESULT = -1 };

/* A length: the product of the factors (0 when there are none) plus the constant. A factor is the
 * index of a sibling: a field of the nearest enclosing struct, else a parameter. That sibling is an
 * integer, or a pointer to one integer. */
typedef struct {
    bool is_given;
    size_t factor_count;
    int factors[2];
    int64_t constant;
} Extent;

/* As an Extent's constant, this means any number of elements followed by a NULL, as in argv. */
enum { ANY_LENGTH = -1 };

static inline bool extent_is_any(const Extent *extent) {
    return extent->factor_count == 0 && extent->constant == ANY_LENGTH;
}

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *type;
    size_t offset;
} Field;

typedef struct {
    const char *name;
    int64_t value;
} Enumerator;

/* Types form a graph: a struct may point to itself. */
struct Type {
    TypeKind kind;
    const char *name; /* as a cast would spell it: "const int *", "Board", "struct point" */
    size_t size;
    bool is_signed;
    bool is_const;
    bool is_const_handle; /* a handle that points to something const */

    /* Arrays and pointers. A pointer with no length that is no string points to one element. */
    const Type *element;
    bool is_string; /* the chars up to a NUL; a length is then the room for them */
    Extent length;
    Extent filled; /* how many elements count after the call, where that is fewer than `length` */

    const Field *fields;
    size_t field_count;
    const Enumerator *enumerators;
    size_t enumerator_count;
    const char *tag; /* of the struct that a handle points to; NULL for `void *` */
};

/* What kind of thing a value of some type is, once the spec's shapes have been applied. One C type
 * can have several forms: `char *` may be a string, an array, or a pointer to one char.
 *
 * type_form() alone decides this. Code that treats the forms differently switches on it with no
 * `default`, so that the compiler lists every place that a new form needs. */
typedef enum {
    FORM_NONE,    /* void, or a type that a case cannot hold */
    FORM_INTEGER, /* a bool, a char, an integer or an enum */
    FORM_REAL,
    FORM_STRING,  /* chars up to a NUL, in place or behind a pointer */
    FORM_ARRAY,   /* counted elements, in place or behind a pointer */
    FORM_POINTER, /* a pointer to one value, other than a linked list */
    FORM_LINKED,  /* a pointer to a struct that has exactly one pointer to its own type */
    FORM_STRUCT,
    FORM_HANDLE, /* a pointer that is never followed */
} Form;

static inline bool points_to_one_struct(const Type *type) {
    return type->kind == TYPE_POINTER && !type->length.is_given &&
           type->element->kind == TYPE_STRUCT;
}

/* For a linked list, the index of the field that leads to the next node. Otherwise -1. */
static inline int type_link_field(const Type *pointer) {
    if (!points_to_one_struct(pointer)) {
        return -1;
    }
    /* A struct has a Type for each use of it, but they all share one array of fields. */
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

static inline Form type_form(const Type *type) {
    switch (type->kind) {
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_INT:
    case TYPE_ENUM:
        return FORM_INTEGER;
    case TYPE_FLOAT:
        return FORM_REAL;
    case TYPE_ARRAY:
        return type->is_string ? FORM_STRING : FORM_ARRAY;
    case TYPE_POINTER:
        if (type->is_string || type->length.is_given) {
            return type->is_string ? FORM_STRING : FORM_ARRAY;
        }
        return type_link_field(type) >= 0 ? FORM_LINKED : FORM_POINTER;
    case TYPE_STRUCT:
        return FORM_STRUCT;
    case TYPE_HANDLE:
        return FORM_HANDLE;
    case TYPE_VOID:
    case TYPE_CALLBACK:
    case TYPE_UNSUPPORTED:
        break;
    }
    return FORM_NONE;
}

static inline bool type_is_integral(const Type *type) {
    return type_form(type) == FORM_INTEGER;
}

static inline bool type_is_number(const Type *type) {
    return type_form(type) == FORM_INTEGER || type_form(type) == FORM_REAL;
}

static inline bool type_is_array(const Type *type) {
    return type_form(type) == FORM_ARRAY;
}

/* What a FORM_POINTER points to, or else the type itself. A length may be kept behind a pointer. */
static inline const Type *type_dereferenced(const Type *type) {
    return type_form(type) == FORM_POINTER ? type->element : type;
}

/* Whether an `out` parameter of this type is tried with several values in it. A single byte is not,
 * since one that the reference leaves unwritten cannot be told from its answer. */
static inline bool is_varied_output(const Type *type) {
    return type_form(type) == FORM_POINTER && type_is_number(type->element) &&
           type->element->size > 1;
}

typedef enum {
    PARAM_IN,    /* must be unchanged after the call */
    PARAM_OUT,   /* starts filled with GARBAGE */
    PARAM_INOUT, /* given, and read again after the call */
    PARAM_TAKEN, /* the function may free or relink it, so it is not read again */
} ParamMode;

typedef struct {
    const char *name;
    const Type *type;
    ParamMode mode;
} Param;

typedef enum {
    ROLE_GRADED,    /* the student writes it */
    ROLE_PROGRAM,   /* `main`: its one parameter is the list of arguments after the program name */
    ROLE_CHECK,     /* a check or a filter: its arguments are not read back */
    ROLE_GENERATOR, /* calls its one parameter with each input that it makes for `target` */
    ROLE_SUITE,     /* runs the one test of a cmocka suite that its argument names */
} FunctionRole;

typedef enum {
    RELEASE_NONE,     /* the caller does not own the result */
    RELEASE_FREE,     /* one call of free() */
    RELEASE_FUNCTION, /* a call of `releaser` */
} Release;

enum { MAX_PARAMS = 16 };

typedef struct Function Function;
struct Function {
    const char *name;
    const char *declaration; /* "int sum(const int *list, int length)" */
    size_t index;            /* in the assignment's list of functions */
    FunctionRole role;
    /* A header or the spec names it. Otherwise it is just a helper of the reference, and a student
     * may use its name for something else. */
    bool has_fixed_heading;
    const Type *result;
    const Param *params;
    size_t param_count;

    Release release;
    const Function *releaser;
    /* For each parameter of the releaser: EXTENT_RESULT, or the parameter of ours that it gets. */
    int releaser_args[MAX_PARAMS];

    /* A generator's callback takes the target's parameters in order, without the PARAM_OUT ones,
     * and then, if `emits_input`, a string for standard input. */
    const Function *target;
    bool emits_input;
};

/* The outcome of a call is an array of values, called its parts. The first four have these indexes.
 * From PART_PARAMS on, there is one for the value of each parameter after the call. */
typedef enum {
    PART_RESULT, /* or a program's exit status */
    PART_STDOUT,
    PART_STDERR,
    PART_FILES, /* a string for each of the call's `output_files`; VALUE_NULL if it is absent */
    PART_PARAMS,
} Part;

static inline size_t part_count(const Function *function) {
    return PART_PARAMS + function->param_count;
}

/* The parameter that a part stands for, or NULL if the part is the result or some output. */
static inline const Param *part_param(const Function *function, size_t part) {
    return part >= PART_PARAMS ? &function->params[part - PART_PARAMS] : NULL;
}

/* The type of a part that is a parameter or the result. */
static inline const Type *type_of_part(const Function *function, size_t part) {
    const Param *param = part_param(function, part);
    return param != NULL ? param->type : function->result;
}
