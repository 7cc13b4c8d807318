#include "runner/image.h"

#include "runner/fault.h"
#include "runner/heap.h"
#include "runner/scratch.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <strings.h>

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

/* The public checks have a prefix (compile/callbacks.h), so that no student's name clashes. */
static void *find_symbol(Bytes name) {
    enum { KEPT_SYMBOLS = 64, NAME_ROOM = 256 };
    static const char PREFIX[] = "cgrade_public_";
    static struct {
        char name[NAME_ROOM];
        void *address;
    } known[KEPT_SYMBOLS];
    static size_t count;
    for (size_t i = 0; i < count && i < KEPT_SYMBOLS; i++) {
        if (bytes_equal(bytes_of(known[i].name + strlen(PREFIX)), name)) {
            return known[i].address;
        }
    }
    size_t i = count++ % KEPT_SYMBOLS;
    snprintf(known[i].name, NAME_ROOM, "%s%.*s", PREFIX, (int)name.size, name.data);
    void *public = dlsym(job.image, known[i].name);
    return known[i].address =
               public != NULL ? public : dlsym(job.image, known[i].name + strlen(PREFIX));
}

void *image_global(const char *name) {
    void *address = find_symbol(bytes_of(name));
    if (address == NULL) {
        fault_missing(name);
    }
    return address;
}

static void free_for_image(void *address) {
    heap_free(address, (uintptr_t)__builtin_return_address(0) - 1);
}

static void trap(void) {
    __builtin_trap();
}

void *image_callback(Bytes name) {
    void *code = bytes_equal(name, bytes_of("free"))         ? (void *)free_for_image
                 : bytes_equal(name, bytes_of("strcmp"))     ? (void *)strcmp
                 : bytes_equal(name, bytes_of("strcasecmp")) ? (void *)strcasecmp
                                                             : find_symbol(name);
    return code != NULL ? code : (void *)trap;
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
