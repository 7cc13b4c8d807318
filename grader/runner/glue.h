/* What the code that is generated for each assignment gives the runner. It follows value/type.h. */
#pragma once

typedef void Code(void);

typedef struct {
    void (*invoke)(Code *code, void **args, void *result);
    Code *emit; /* a generator's callback, which calls cgrade_emit() */
} Thunk;

extern const Function cgrade_functions[];
extern const Thunk cgrade_thunks[];
extern const size_t cgrade_function_count;

void cgrade_emit(size_t generator, void **args);
