/* A table of live blocks, for leaks and for explanations. Student code reaches it through the
 * wrappers in wrappers.c, so what libc keeps for itself is never in it. */
#include "runner/runner.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { FIRST_SLOTS = 64, REMEMBERED_FREES = 64 };

static struct {
    atomic_flag lock;
    Block first_slots[FIRST_SLOTS];
    Block *slots; /* open addressing; the count is a power of two */
    size_t slot_count, live;
    size_t new_blocks; /* of this case, that student code must free */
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

/* Where it is, or else where it would go. */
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

static bool is_new_block(const Block *block) {
    const Given *given = block->given;
    return block->case_number == heap.case_number &&
           (given == NULL || given->function->params[given->param].mode >= PARAM_INOUT);
}

void heap_add(Block block) {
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
    unlock_heap();
}

/* Closes the gap by moving back each later block of the run that could not be found across it. */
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

void heap_remove(void *address, uintptr_t site) {
    lock_heap();
    Block *block = find_slot(address);
    if (block->address != NULL) {
        if (site != 0) {
            size_t i = heap.free_count++ % REMEMBERED_FREES;
            heap.frees[i].block = *block;
            heap.frees[i].freed_at = site;
        }
        if (block->given != NULL) {
            block->given->address = NULL;
        }
        heap.new_blocks -= is_new_block(block);
        heap.live--;
        empty_slot((size_t)(block - heap.slots));
    }
    unlock_heap();
}

void heap_free(void *address, uintptr_t site) {
    heap_remove(address, site);
    free(address);
}

void heap_begin_case(void) {
    heap.case_number++;
    heap.new_blocks = 0;
}

bool heap_has_new_blocks(void) {
    return heap.new_blocks > 0;
}

Block *heap_blocks(size_t *count) {
    Block *blocks = job_scratch(heap.live * sizeof *blocks);
    *count = 0;
    for (size_t i = 0; i < heap.slot_count; i++) {
        if (heap.slots[i].address != NULL) {
            blocks[(*count)++] = heap.slots[i];
        }
    }
    return blocks;
}

void heap_describe(const void *address, Region *region) {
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
    const Given *given = block->given;
    if (given != NULL && block->case_number == heap.case_number) {
        const Param *param = &given->function->params[given->param];
        const Type *rows = param->type->element;
        bool is_row = given->row >= 0 && rows != NULL && rows->kind == TYPE_POINTER;
        region->element_size = given->element_size;
        if (given->row < 0 || is_row) {
            snprintf(region->name, sizeof region->name, is_row ? "%s[%td]" : "%s", param->name,
                     given->row);
        }
    }
}
