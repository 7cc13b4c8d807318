/* The values of a student's variables where an inspected job was stopped. */
#pragma once

#include "inspect/statements.h"
#include "inspect/variable.h"
#include "sandbox/sandbox.h"

typedef struct {
    const char *function, *file;
    size_t line;
    Variable *arguments; /* as they are now, which is after any assignment to them */
    size_t argument_count;
} CallFrame;

typedef struct {
    Variable *variables; /* that the innermost line names, and the loops around it */
    size_t count;
    CallFrame *calls; /* of the student's functions, innermost first */
    size_t call_count;
} Values;

/* "n = 3, list = {1, 2}", with ... for a long one. It is in the arena. */
const char *call_arguments(Arena *arena, const CallFrame *call);

/* Neither `image` nor `snapshot` is trusted, and what cannot be read is left out. `is_paused` says
 * that the statement had not begun. `marks` are the spec's, or NULL. The result is printable, and
 * in the arena. */
Values values_read(Arena *arena, Sandbox *sandbox, Bytes image, Bytes snapshot,
                   const Statements *statements, const char *marks, bool is_paused);
