/* Each block is recorded with the call that made it. Only memory that is touched counts towards the
 * limit, so a block may be larger than that; up to LARGEST_BLOCK it is granted on every machine. */
#include "runner/libc/allocation.h"

#include "runner/heap.h"
#include "runner/libc/wrap.h"
#include "runner/reads.h"
#include "runner/unwritten.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

static const size_t LARGEST_BLOCK = (size_t)16 << 30;

static struct {
    uint32_t count;
    bool is_counting, has_failed;
} allocations;

void allocations_begin_case(void) {
    allocations.count = 0;
}

void allocations_count(bool is_on) {
    allocations.is_counting = is_on && job.settings->failing_allocation > 0;
    allocations.has_failed = false;
}

bool allocations_end_call(void) {
    allocations.is_counting = false;
    return allocations.has_failed;
}

/* A right program cannot tell NULL for no bytes from a failure, so that is never refused. */
static bool is_made_to_fail(size_t size, uintptr_t site) {
    if (!allocations.is_counting || size == 0 ||
        ++allocations.count != job.settings->failing_allocation) {
        return false;
    }
    refuse(REFUSED_ON_PURPOSE, "", site)->size = size;
    errno = ENOMEM;
    return allocations.has_failed = true;
}

static size_t total_size(size_t count, size_t size) {
    size_t total = 0;
    return __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total;
}

static void *allocate_vast(size_t size, uintptr_t site) {
    void *block = size <= LARGEST_BLOCK ? heap_map_vast(size) : NULL;
    if (block == NULL) {
        refuse(REFUSED_MEMORY, "", site)->size = size;
        errno = ENOMEM;
    } else {
        job.state->vast_size = size;
    }
    return block;
}

static void *recorded(void *address, size_t size, uintptr_t site) {
    if (address != NULL) {
        heap_add((Block){.address = address, .size = size, .site = site - 1});
    }
    return address;
}

static void *unwritten(void *address, size_t size, uintptr_t site) {
    unwritten_fill_block(site - 1, address, size);
    return recorded(address, size, site);
}

static void *allocate(size_t size, uintptr_t site) {
    return unwritten(heap_is_vast(size) ? allocate_vast(size, site) : malloc(size), size, site);
}

/* realloc() knows nothing of vast blocks, so one is moved by hand. */
static void *move_vast(void *address, size_t known, size_t size, uintptr_t site) {
    void *block = allocate(size, site);
    if (block != NULL && address != NULL) {
        memcpy(block, address, known < size ? known : size);
        heap_free(address, site - 1);
    }
    return block;
}

static void *reallocate(void *address, size_t size, uintptr_t site) {
    if (is_made_to_fail(size, site)) {
        return NULL;
    }
    size_t had = heap_block_size(address);
    if (heap_is_vast(size) || heap_is_vast(had)) {
        return move_vast(address, had > 0 ? had : malloc_usable_size(address), size, site);
    }
    size_t known = heap_remove(address, site - 1);
    char *block = realloc(address, size);
    if (block != NULL && size > known) {
        unwritten_fill_block(site - 1, block + known, size - known);
    }
    return recorded(block, size, site);
}

static char *recorded_string(char *text, uintptr_t site) {
    return recorded(text, text != NULL ? strlen(text) + 1 : 0, site);
}

static ssize_t read_until(char **line, size_t *room, int end, FILE *stream, uintptr_t site) {
    heap_remove(*line, 0);
    reads_note(stream);
    ssize_t size = getdelim(line, room, end, stream);
    recorded(*line, *room, site);
    return size;
}

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(void *, malloc, (size_t size)) {
    return is_made_to_fail(size, CALLER) ? NULL : allocate(size, CALLER);
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    size_t total = total_size(count, size);
    if (is_made_to_fail(total, CALLER)) {
        return NULL;
    }
    return recorded(heap_is_vast(total) ? allocate_vast(total, CALLER) : calloc(total, 1), total,
                    CALLER);
}

/* Unlike glibc's, ASan's aligned_alloc() refuses a size that is no multiple of the alignment. */
WRAP(void *, aligned_alloc, (size_t alignment, size_t size)) {
    if (is_made_to_fail(size, CALLER)) {
        return NULL;
    }
    return heap_is_vast(size) ? allocate(size, CALLER)
                              : unwritten(memalign(alignment, size), size, CALLER);
}

WRAP(void *, realloc, (void *address, size_t size)) {
    return reallocate(address, size, CALLER);
}

WRAP(void *, reallocarray, (void *address, size_t count, size_t size)) {
    return reallocate(address, total_size(count, size), CALLER);
}

WRAP(char *, strdup, (const char *text)) {
    return is_made_to_fail(1, CALLER) ? NULL : recorded_string(strdup(text), CALLER);
}

WRAP(char *, strndup, (const char *text, size_t size)) {
    return is_made_to_fail(1, CALLER) ? NULL : recorded_string(strndup(text, size), CALLER);
}

WRAP(ssize_t, getline, (char **line, size_t *room, FILE *stream)) {
    return read_until(line, room, '\n', stream, CALLER);
}

WRAP(ssize_t, getdelim, (char **line, size_t *room, int end, FILE *stream)) {
    return read_until(line, room, end, stream, CALLER);
}

WRAP(void, free, (void *address)) {
    heap_free(address, CALLER - 1);
}

WRAP_ALSO(_strdup, strdup);
// NOLINTEND(bugprone-reserved-identifier)
