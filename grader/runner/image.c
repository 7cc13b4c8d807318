#include "runner/image.h"

#include "runner/fault.h"
#include "runner/scratch.h"

#include <dlfcn.h>
#include <link.h>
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

void image_finish(void) {
    struct link_map *map = NULL;
    Code **destructors = NULL;
    size_t count = 0;
    dlinfo(job.image, RTLD_DI_LINKMAP, &map);
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == DT_FINI_ARRAY) {
            destructors = (Code **)(map->l_addr + entry->d_un.d_ptr);
        } else if (entry->d_tag == DT_FINI_ARRAYSZ) {
            count = entry->d_un.d_val / sizeof *destructors;
        }
    }
    while (destructors != NULL && count > 0) {
        destructors[--count]();
    }
}
