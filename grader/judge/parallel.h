/* Runs heats ahead of their turn on two cores. It changes no mark: a trial that met any limit or
 * fault here is dropped, and is run in its turn as if it had never been tried. */
#pragma once

#include "judge/grading.h"

typedef struct HeadStart HeadStart;

/* Starts its runners, which get ready while the submission is compiled. NULL if it cannot help. */
HeadStart *head_start_new(const Prepared *prepared, Sandbox *sandbox);

/* The trials that it gave point into it. */
void head_start_free(HeadStart *start);

/* Sets `trial` and `is_early` in the heats that it settles. `server` holds the same image. */
void head_start_run(HeadStart *start, Runner *runner, Bytes image, Heat **heats, size_t count);
