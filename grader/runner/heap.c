/* The table is a hash table with linear probing. Its memory comes from mmap(), so that it does not
 * disturb the heap that it describes, and a spin lock guards it against a student's threads. The
 * latest frees are kept in a ring, so that a use after free can name the line of the free. */
#include "runner/heap.h"

#include "runner/job.h"
#include "runner/sanitizers.h"
#include "runner/scratch.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { FIRST_SLOTS = 64, REMEMBERED_FREES = 64 };

/* Bytes on each side of a vast block, which nothing may touch. */
enum { MARGIN = 1 << 16 };

static struct {
    atomic_flag lock;
    Block first_slots[FIRST_SLOTS];
    Block *slots; /* open addressing; the count is a power of two */
    size_t slot_count, live;
    size_t new_blocks; /* live blocks of this case that student code must free */
    size_t new_files;  /* those of them that are files */
    uint32_t case_number;
    struct {
        Block block;
        uintptr_t freed_at;
    } frees[REMEMBERED_FREES];
    size_t free_count;
} heap = {.lock = ATOMIC_FLAG_INIT, .slots = heap.first_slots, .slot_count = FIRST_SLOTS};

static void lock_heap(void) {
    while (atomic_flag_test_and_set_explicit(&heap.lock, memory_order_acquire)) {
    }
}

static void unlock_heap(void) {
    atomic_flag_clear_explicit(&heap.lock, memory_order_release);
}

static size_t home_slot(const void *address) {
    return ((uintptr_t)address * 0x9e3779b97f4a7c15U >> 32) & (heap.slot_count - 1);
}

/* Returns the block's slot, or the empty slot where it would go. */
static Block *find_slot(const void *address) {
    size_t i = home_slot(address);
    while (heap.slots[i].address != NULL && heap.slots[i].address != address) {
        i = (i + 1) & (heap.slot_count - 1);
    }
    return &heap.slots[i];
}

static void grow_table(void) {
    Block *old = heap.slots;
    size_t old_count = heap.slot_count;
    heap.slot_count *= 2;
    heap.slots = job_map(heap.slot_count * sizeof *old);
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].address != NULL) {
            *find_slot(old[i].address) = old[i];
        }
    }
    if (old != heap.first_slots) {
        munmap(old, old_count * sizeof *old);
    }
}

bool block_is_students(const Block *block) {
    return block->argument == NULL || argument_mode(block->argument) == PARAM_INOUT ||
           argument_mode(block->argument) == PARAM_TAKEN;
}

static bool is_new_block(const Block *block) {
    return block->case_number == heap.case_number && block_is_students(block);
}

/* Inlined, so that the block is written straight into its slot. */
extern inline __attribute__((always_inline)) void heap_add(Block block) {
    /* An empty block is given one byte, which nothing may touch. */
    if (block.size == 0 && __asan_poison_memory_region != NULL) {
        __asan_poison_memory_region(block.address, 1);
    }
    lock_heap();
    if (++heap.live * 2 > heap.slot_count) {
        grow_table();
    }
    block.case_number = heap.case_number;
    *find_slot(block.address) = block;
    heap.new_blocks += is_new_block(&block);
    heap.new_files += block.is_file;
    unlock_heap();
}

size_t heap_block_size(const void *address) {
    lock_heap();
    const Block *block = find_slot(address);
    size_t size = block->address != NULL ? block->size : 0;
    unlock_heap();
    return size;
}

size_t heap_visit(const void *address, uint64_t walk) {
    lock_heap();
    Block *block = find_slot(address);
    size_t size = block->address != NULL && block->walk != walk ? block->size : 0;
    block->walk = walk;
    unlock_heap();
    return size;
}

uint64_t heap_new_walk(void) {
    static uint64_t walk;
    return ++walk;
}

const ArgumentBlock *heap_argument(const void *address) {
    lock_heap();
    const Block *block = find_slot(address);
    const ArgumentBlock *argument = block->address != NULL ? block->argument : NULL;
    unlock_heap();
    return argument;
}

bool heap_is_vast(size_t size) {
    return size > job.settings->memory_limit;
}

static void mark_margins(char *address, size_t size, void (*mark)(const volatile void *, size_t)) {
    if (mark != NULL) {
        mark(address - MARGIN, MARGIN);
        mark(address + size, MARGIN - size % 8);
    }
}

void *heap_map_vast(size_t size) {
    char *start = mmap(NULL, size + 2 * (size_t)MARGIN, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    mark_margins(start + MARGIN, size, __asan_poison_memory_region);
    return start + MARGIN;
}

/* Linear probing stops at an empty slot. So each later block that would be cut off from its home
 * slot by the gap is moved back into it. */
static void empty_slot(size_t gap) {
    size_t mask = heap.slot_count - 1;
    for (size_t i = (gap + 1) & mask; heap.slots[i].address != NULL; i = (i + 1) & mask) {
        if (((i - home_slot(heap.slots[i].address)) & mask) >= ((i - gap) & mask)) {
            heap.slots[gap] = heap.slots[i];
            gap = i;
        }
    }
    heap.slots[gap].address = NULL;
}

size_t heap_remove(void *address, uintptr_t site) {
    lock_heap();
    Block *block = find_slot(address);
    size_t size = address != NULL ? SIZE_MAX : 0;
    if (block->address != NULL) {
        size = block->size;
        if (site != 0) {
            size_t i = heap.free_count++ % REMEMBERED_FREES;
            heap.frees[i].block = *block;
            heap.frees[i].freed_at = site;
        }
        if (block->argument != NULL) {
            block->argument->address = NULL;
        }
        heap.new_blocks -= is_new_block(block);
        heap.new_files -= block->is_file && is_new_block(block);
        heap.live--;
        empty_slot((size_t)(block - heap.slots));
    }
    unlock_heap();
    return size;
}

void heap_free(void *address, uintptr_t site) {
    size_t size = heap_remove(address, site);
    if (size == SIZE_MAX || !heap_is_vast(size)) {
        free(address);
        return;
    }
    mark_margins(address, size, __asan_unpoison_memory_region);
    munmap((char *)address - MARGIN, size + 2 * (size_t)MARGIN);
}

void heap_begin_case(void) {
    heap.case_number++;
    heap.new_blocks = heap.new_files = 0;
}

bool heap_has_new_blocks(void) {
    return heap.new_blocks > 0;
}

bool heap_has_open_files(void) {
    return heap.new_files > 0;
}

Block *heap_blocks(size_t *count) {
    Block *blocks = scratch_alloc(heap.live * sizeof *blocks);
    *count = 0;
    for (size_t i = 0; i < heap.slot_count; i++) {
        if (heap.slots[i].address != NULL) {
            blocks[(*count)++] = heap.slots[i];
        }
    }
    return blocks;
}

static void describe_block(const void *address, Region *region) {
    const Block *block = find_slot(address);
    for (size_t i = 0; i < REMEMBERED_FREES && block->address == NULL; i++) {
        if (heap.frees[i].block.address == address) {
            block = &heap.frees[i].block;
            region->freed_at = image_offset(heap.frees[i].freed_at);
        }
    }
    if (block->address == NULL) {
        return;
    }
    region->size = block->size;
    region->allocated_at = image_offset(block->site);
    const ArgumentBlock *argument = block->argument;
    if (argument != NULL && block->case_number == heap.case_number) {
        const Param *param = &argument->function->params[argument->param];
        const Type *rows = param->type->element;
        bool is_row =
            argument->row >= 0 && rows != NULL && rows->kind == TYPE_POINTER && !rows->has_nodes;
        region->element_size = argument->element_size;
        if (argument->row < 0 || is_row) {
            snprintf(region->name, sizeof region->name, is_row ? "%s[%td]" : "%s", param->name,
                     argument->row);
        }
    }
}

static bool is_guarded(const char *address) {
    return __asan_region_is_poisoned((void *)address, 1) != NULL;
}

/* ASan keeps no record of an array of variable length, and would search the whole stack for one.
 * The array's guards show where it lies. */
static void locate_variable_array(const char *address, void **start, size_t *size) {
    enum { WIDEST_GUARD = 32 };
    for (ptrdiff_t distance = 1; distance < WIDEST_GUARD && *start == NULL; distance++) {
        ptrdiff_t step = !is_guarded(address - distance) ? -1 : !is_guarded(address + distance);
        const char *near = address + step * distance;
        const char *far = near;
        while (step != 0 && !is_guarded(far + step)) {
            far += step;
        }
        *start = step < 0 ? (void *)far : step > 0 ? (void *)near : NULL;
        *size = (size_t)((far - near) * step + 1);
    }
}

void heap_locate(const void *address) {
    Region *region = &job.state->fault.region;
    void *start = NULL;
    size_t size = 0;
    const char *kind = "stack";
    if (strcmp(job.state->fault.check, "dynamic-stack-buffer-overflow") == 0) {
        locate_variable_array(address, &start, &size);
    } else {
        kind = __asan_locate_address((void *)address, region->name, sizeof region->name, &start,
                                     &size);
    }
    if (kind == NULL || start == NULL) {
        return;
    }
    snprintf(region->kind, sizeof region->kind, "%s", kind);
    region->offset = (int64_t)((uintptr_t)address - (uintptr_t)start);
    region->size = size;
    describe_block(start, region);
}
