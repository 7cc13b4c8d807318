#pragma once

#include "sandbox/sandbox.h"
#include "source/functions.h"
#include "value/shape.h"
typedef struct {
    const char *name, *text;
    bool is_unwritten;
    bool lacks_terminator;
} Variable;
typedef struct {
    const char *function, *file;
    size_t line;
    Variable *arguments;
    size_t argument_count;
} CallFrame;
typedef struct {
    Variable *variables;
    size_t count;
    CallFrame *calls;
    size_t call_count;
} Values;
static inline Values values_at_fault(Arena *a G_GNUC_UNUSED, Sandbox *s G_GNUC_UNUSED,
                                     Bytes image G_GNUC_UNUSED, Bytes snapshot G_GNUC_UNUSED,
                                     const Functions *sources G_GNUC_UNUSED,
                                     const GridStyle *g G_GNUC_UNUSED) {
    return (Values){0};
}
