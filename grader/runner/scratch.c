#include "runner/scratch.h"

#include "runner/fault.h"

#include <stdalign.h>

enum { SCRATCH_ROOM = 1 << 30 };

static char *scratch;
static size_t scratch_used, scratch_kept;

void scratch_prepare(void) {
    scratch = job_map(SCRATCH_ROOM);
}

void *scratch_alloc(size_t size) {
    if (size >= SCRATCH_ROOM - scratch_used) {
        fault_raise(FAULT_MEMORY);
    }
    void *memory = scratch + scratch_used;
    scratch_used += (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    return memory;
}

void scratch_keep(void) {
    scratch_kept = scratch_used;
}

void scratch_release(void) {
    scratch_used = scratch_kept;
}
