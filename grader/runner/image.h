/* The functions of the loaded code, and the generated thunks that call them. */
#pragma once

#include "value/type.h"

#include "runner/glue.h"

/* Loads the job's image, or raises a fault. */
void image_load(void);

/* Raises a fault if the image lacks it. */
Code *image_function(const Function *function);

/* Runs its functions that have the `destructor` attribute. exit() would, but after the reply. */
void image_finish(void);
