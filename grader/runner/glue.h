/* What the code that compile/glue.c generates for each assignment gives the runner. That code is
 * compiled outside this tree, so include value/type.h before this file. */
#pragma once

typedef void Code(void);

typedef struct {
    void (*invoke)(Code *code, void **args, void *result);
    Code *emit; /* a generator's callback, which calls cgrade_emit() */
} Thunk;

extern const Function cgrade_functions[];
extern const Thunk cgrade_thunks[];
extern const size_t cgrade_function_count;
extern char cgrade_program_name[]; /* argv[0], which starts with "./" */

void cgrade_emit(size_t generator, void **args);
