/* The functions and variables that a shared object defines, with their types as C alone gives them.
 */
#pragma once

#include "header/origin.h"
#include "value/type.h"

typedef struct {
    /* Arguments that are variable or past MAX_PARAMS are one TYPE_UNSUPPORTED parameter, "...". */
    Function function;
    Param *params; /* the same array as function.params, but writable, for header_names.c */
    Origin origin;
    bool is_external;
    int line;
} DebugFunction;

/* One entry for a struct's tag and for each typedef of it, in each source file that uses it. */
typedef struct {
    const char *name;
    const Type *type;
} StructName;

/* A global variable, or a type that has a name. */
typedef struct {
    const char *name;
    const char *declaration; /* of a variable */
    const Type *type;
    Origin origin;
} DebugName;

typedef struct {
    DebugName *items;
    size_t count;
} DebugNames;

typedef struct {
    DebugNames globals;         /* those that are not static */
    DebugNames types;           /* the assignment's own, if its code uses them */
    DebugFunction *definitions; /* in the order of the source */
    size_t definition_count;
    StructName *structs;
    size_t struct_count;
} DebugInfo;
