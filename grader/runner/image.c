#include "runner/image.h"

#include "runner/fault.h"
#include "runner/scratch.h"

#include <dlfcn.h>
#include <stdio.h>

static Code **codes; /* by function; NULL until it is first called */

void image_load(void) {
    codes = scratch_alloc(cgrade_function_count * sizeof *codes);
    job.image = dlopen(job.settings->image, RTLD_NOW | RTLD_LOCAL);
    if (job.image == NULL) {
        snprintf(job.state->fault.detail, sizeof job.state->fault.detail, "%s", dlerror());
        fault_raise(FAULT_LOAD);
    }
}

Code *image_function(const Function *function) {
    Code **code = &codes[function->index];
    if (*code == NULL) {
        *(void **)code = dlsym(job.image, function->name);
    }
    if (*code == NULL) {
        fault_missing(function->name);
    }
    return *code;
}
