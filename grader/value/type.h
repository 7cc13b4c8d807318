/* C types as the debug information gives them, plus what the spec adds: lengths and directions.
 * Shared with the runner, so it needs only libc. */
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

/* An extent's factor that means the function's return value. */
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

/* The constant for a program's arguments: any number of them, and in memory a NULL after those. */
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

typedef enum {
    PARAM_IN,    /* must be unchanged after the call */
    PARAM_OUT,   /* starts poisoned */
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

/* What a call leaves behind is an array of values: these parts, then each parameter afterwards. */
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
