/* The functions that a shared object defines, with their types as C alone gives them. */
#pragma once

#include "header/origin.h"
#include "value/type.h"

typedef struct {
    /* Arguments that are variable or past MAX_PARAMS are one TYPE_UNSUPPORTED parameter, "...". */
    Function function;
    Param *params; /* the same array as function.params, but writable, for shaping.c */
    Origin origin;
    bool is_external;
    int line;
} DebugFunction;

/* One entry for a struct's tag and for each typedef of it, in each source file that uses it. */
typedef struct {
    const char *name;
    const Type *type;
} StructName;

typedef struct {
    DebugFunction *definitions; /* in the order of the source */
    size_t definition_count;
    StructName *structs;
    size_t struct_count;
} DebugInfo;
