/* The functions of the loaded code, and the generated thunks that call them. */
#pragma once

#include "base/bytes.h"
#include "value/type.h"

#include "runner/glue.h"

/* Loads the job's image, or raises a fault. */
void image_load(void);

/* Raises a fault if the image lacks it. */
Code *image_function(const Function *function);

/* The address of a global variable. Raises a fault if the image lacks it. */
void *image_global(const char *name);

/* The address of a function that a case may pass. One that the image lacks traps when called. */
void *image_callback(Bytes name);

/* Runs its functions that have the `destructor` attribute. exit() would, but after the reply. */
void image_finish(void);
