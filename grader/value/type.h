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
    TYPE_CALLBACK, /* a function pointer: `fields` are its parameters */
    TYPE_UNSUPPORTED,
} TypeKind;

/* In place of a sibling's index, this stands for the function's return value. */
enum { EXTENT_RESULT = -1 };

typedef enum {
    TERM_NUMBER,
    TERM_SIBLING,
    TERM_STRLEN,
    /* These take the two values before them. */
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_REMAINDER,
    TERM_MIN,
    TERM_MAX,
} TermKind;

enum { NO_FIELD = -1, MAX_TERMS = 32 };

/* One step of a formula, in postfix order. */
typedef struct {
    TermKind kind;
    int sibling;
    int field; /* of the struct that the sibling is or points to, or NO_FIELD */
    int64_t number;
} Term;

/* A length: the product of the factors (0 when there are none) plus the constant. A factor is the
 * index of a sibling: a field of the nearest enclosing struct, else a parameter. That sibling is an
 * integer, or a pointer to one integer. An array shows what the factors of such a length are.
 *
 * Any other length is a formula, or is marked by a sentinel. Then there are no factors. */
typedef struct {
    bool is_given;
    size_t factor_count;
    int factors[2];
    int64_t constant;

    const Term *terms;
    size_t term_count;
    const char *text; /* of the formula */

    /* The elements end before one that holds `constant`; 0 is also NULL. */
    bool has_sentinel;
    int sentinel_field; /* of an element that is a struct, or NO_FIELD */
} Extent;

/* The length of an array that ends with NULL, as argv does. */
#define UNTIL_NULL                                                                                 \
    { .is_given = true, .has_sentinel = true, .sentinel_field = NO_FIELD }

static inline bool extent_is_constant(const Extent *extent) {
    return extent->is_given && extent->factor_count == 0 && extent->term_count == 0 &&
           !extent->has_sentinel;
}

/* What a field of linked data holds, where that follows from the other fields. */
typedef enum {
    LINK_PLAIN,
    LINK_BACK,  /* the node that points to this one, as `prev` or `parent` does */
    LINK_LAST,  /* the last node of the list in the sibling `link_source` */
    LINK_COUNT, /* the number of nodes that `link_source` leads to */
} LinkRole;

/* A field counts only while an integral sibling, the tag, has one of some values. */
typedef struct {
    int tag;
    const int64_t *values;
    size_t count; /* 0 if the field always counts */
} Condition;

static inline bool condition_holds(const Condition *condition, int64_t tag) {
    bool holds = false;
    for (size_t i = 0; i < condition->count; i++) {
        holds = holds || condition->values[i] == tag;
    }
    return holds;
}

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *type;
    size_t offset;
    /* The members of a union are fields of the struct around it, named as in "value.number". This
     * tells one union of a struct from another, from 1. */
    size_t union_number;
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
    bool is_void_pointer; /* in C, though a shape has said what it points to */

    /* Arrays and pointers. A pointer with no length that is no string points to one element. */
    const Type *element;
    bool is_string; /* the chars up to a NUL; a length is then the room for them */
    Extent length;
    Extent filled;   /* how many elements count after the call, where that is fewer than `length` */
    bool is_zeroed;  /* as an `out` parameter, it starts as zeros */
    bool is_emptied; /* as a parameter: the function releases all that its target leads to */
    bool is_copied;  /* as a parameter: the caller frees it as soon as the call returns */
    bool is_owned;   /* as a part: each pointer in it is a block that the caller frees */
    bool is_unordered; /* the elements or nodes may come in any order */

    /* For a field. */
    Condition when;
    bool is_ignored; /* it is given, but is never read or compared */
    LinkRole link;
    int link_source;

    /* Linked data. A node is a struct that can lead to another of its kind. */
    bool is_node;
    bool has_nodes;   /* it is a node, or leads to one */
    bool is_circular; /* as a list, its last node points to its first */

    const Field *fields;
    size_t field_count;
    const Type *result;            /* of a callback */
    const Enumerator *enumerators; /* for a callback, the functions that fit it */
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
    FORM_POINTER, /* a pointer to one value, other than a node */
    FORM_LINKED,  /* a pointer to one node */
    FORM_STRUCT,
    FORM_HANDLE, /* a pointer that is never followed */
    FORM_FUNCTION,
} Form;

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
        return type->element->is_node ? FORM_LINKED : FORM_POINTER;
    case TYPE_STRUCT:
        return FORM_STRUCT;
    case TYPE_HANDLE:
        return FORM_HANDLE;
    case TYPE_CALLBACK:
        return FORM_FUNCTION;
    case TYPE_VOID:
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

/* The last field of a struct if it is a flexible array member, or NULL. */
static inline const Field *flexible_member(const Type *type) {
    const Field *last = type->kind == TYPE_STRUCT && type->field_count > 0
                            ? &type->fields[type->field_count - 1]
                            : NULL;
    return last != NULL && last->type->kind == TYPE_ARRAY && last->type->size == 0 ? last : NULL;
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
    const char *other_name; /* the reference's, where `name` is the header's; or NULL */
    /* A global variable that a function uses is listed after its parameters, as if it were one. As
     * an argument it is VALUE_UNSET if it is to be left as it is. */
    bool is_global;
} Param;

/* Whether what it holds after the call is one of the call's answers. */
static inline bool param_is_written(const Param *param) {
    return (param->mode == PARAM_OUT || param->mode == PARAM_INOUT) && !param->type->is_emptied;
}

typedef enum {
    ROLE_GRADED,    /* the student writes it */
    ROLE_PROGRAM,   /* `main`: its one parameter is the list of arguments after the program name */
    ROLE_CHECK,     /* a check or a filter: its arguments are not read back */
    ROLE_GENERATOR, /* calls its one parameter with each input that it makes for `target` */
    ROLE_SUITE,     /* runs the one test of a cmocka suite that its argument names */
    ROLE_LOOK,      /* stands for `look_at`: it has no code, and its result is its argument */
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

    /* A case may give a function other shapes. It then calls a variant: a copy with the same index,
     * which is this far along the original's chain. */
    size_t variant;
    const Function *next_variant;

    Release release;
    const Function *releaser;
    /* For each parameter of the releaser: EXTENT_RESULT, or the parameter of ours that it gets. */
    int releaser_args[MAX_PARAMS];
    bool is_released_by_address; /* as in `list_destroy(&list)` */

    /* A generator's callback takes the target's parameters in order, without the PARAM_OUT ones,
     * and then, if `emits_input`, a string for standard input. */
    const Function *target;
    bool emits_input;
};

/* The outcome of a call is an array of values, called its parts. The first five have these indexes.
 * From PART_PARAMS on, there is one for the value of each parameter after the call. */
typedef enum {
    PART_RESULT, /* or a program's exit status */
    PART_STDOUT,
    PART_STDERR,
    PART_FILES, /* a string for each of the call's `output_files`; VALUE_NULL if it is absent */
    PART_ERRNO,
    PART_PARAMS,
} Part;

static inline size_t part_count(const Function *function) {
    return PART_PARAMS + function->param_count;
}

/* The parameter that a part stands for, or NULL if the part is the result or some output. */
static inline const Param *part_param(const Function *function, size_t part) {
    return part >= PART_PARAMS ? &function->params[part - PART_PARAMS] : NULL;
}

/* An enum of the names in <errno.h>. */
extern const Type ERRNO_TYPE;

/* The type of a part that is no text. */
static inline const Type *type_of_part(const Function *function, size_t part) {
    const Param *param = part_param(function, part);
    return param != NULL ? param->type : part == PART_ERRNO ? &ERRNO_TYPE : function->result;
}
