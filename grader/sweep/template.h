/* A sweep over a program's input: a template such as "{n}\n{numbers}\n", and a description of
 * each name in it. The names are swept like the parameters of a function. */
#pragma once

#include "sweep/sweep.h"

typedef struct InputSweep {
    const Sweep *sweep;
    const Node *input, *args; /* the templates; either may be NULL */
} InputSweep;

/* Whether a program's `every` or `sample` has a template. */
bool input_sweep_is_meant(const Node *description);

/* The result is in the arena. NULL on error. */
const InputSweep *input_sweep_read(Arena *arena, const GridStyle *grid, const Node *group,
                                   GError **error);

/* Appends the template with `values`, one for each name, put in. */
void input_sweep_fill(const InputSweep *sweep, Bytes template, const Value *values, GString *out);
