#include "runner/leaks.h"

#include "runner/heap.h"
#include "runner/job.h"
#include "runner/message.h"
#include "runner/scratch.h"

#include <link.h>
#include <stdio.h>
#include <stdlib.h>

/* How many more words this process may search. Past that no leak is reported, so that a program
 * with large tables does not lose its time to the search. */
static int64_t search_budget = 50000000;

/* A block is KEPT if a global variable leads to it, and else the CALLERS if their values do. */
typedef enum { UNREACHED, KEPT, CALLERS } Reachability;

typedef struct {
    Block *blocks; /* by address */
    size_t count;
    unsigned char *reach;
    size_t *pending, pending_count;
} LeakSearch;

static int by_address(const void *a, const void *b) {
    const char *left = ((const Block *)a)->address;
    const char *right = ((const Block *)b)->address;
    return (left > right) - (left < right);
}

static int by_containment(const void *key, const void *item) {
    uintptr_t word = *(const uintptr_t *)key;
    const Block *block = item;
    if (word < (uintptr_t)block->address) {
        return -1;
    }
    return word - (uintptr_t)block->address >= block->size && word != (uintptr_t)block->address;
}

static void scan_words(LeakSearch *search, Bytes memory, Reachability reach) {
    const uintptr_t *word = (const uintptr_t *)(((uintptr_t)memory.data + 7) & ~(uintptr_t)7);
    search_budget -= (int64_t)(memory.size / sizeof *word) + 20;
    for (; search_budget > 0 && (const char *)(word + 1) <= memory.data + memory.size; word++) {
        uintptr_t value = *word;
        if (value < (uintptr_t)search->blocks[0].address) {
            continue;
        }
        Block *block =
            bsearch(&value, search->blocks, search->count, sizeof *block, by_containment);
        if (block != NULL && search->reach[block - search->blocks] == UNREACHED) {
            search->reach[block - search->blocks] = (unsigned char)reach;
            search->pending[search->pending_count++] = (size_t)(block - search->blocks);
        }
    }
}

static void reach_from(LeakSearch *search, Bytes root, Reachability reach) {
    scan_words(search, root, reach);
    while (search->pending_count > 0) {
        const Block *block = &search->blocks[search->pending[--search->pending_count]];
        scan_words(search, (Bytes){block->address, block->size}, reach);
    }
}

static int reach_from_globals(struct dl_phdr_info *object, size_t size, void *search) {
    (void)size;
    for (size_t i = 0; i < object->dlpi_phnum && is_image(object); i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        const char *start = (const char *)(object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && (segment->p_flags & PF_W) != 0) {
            reach_from(search, (Bytes){start, segment->p_memsz}, KEPT);
        } else if (segment->p_type == PT_TLS && object->dlpi_tls_data != NULL) {
            reach_from(search, (Bytes){object->dlpi_tls_data, segment->p_memsz}, KEPT);
        }
    }
    return 0;
}

/* The site that is named is the first in the code, and a file's if there is one. */
static void count_leak(const Block *block, uint64_t leak[LEAK_ITEMS]) {
    uint64_t site = image_offset(block->site);
    if (block->is_file && leak[LEAK_FILES]++ == 0) {
        leak[LEAK_SITE] = 0;
    }
    if (block->is_file == (leak[LEAK_FILES] > 0) && site - 1 < leak[LEAK_SITE] - 1) {
        leak[LEAK_SITE] = site;
    }
    leak[LEAK_BLOCKS]++;
    leak[LEAK_BYTES] += block->is_file ? 0 : block->size;
}

/* Where globals do not excuse a block, the caller's come first, and a global may lead to those too.
 */
static bool may_release(const LeakSearch *search, size_t index) {
    return search->reach[index] == UNREACHED ||
           (search->reach[index] == CALLERS && !job.settings->globals_leak);
}

/* Releases all but the kept blocks, so that the next case starts clean. Files are closed even if
 * leaks are ignored, or a sweep would run out of them. */
static void count_and_free_leaks(const LeakSearch *search, uint64_t leak[LEAK_ITEMS]) {
    for (size_t i = 0; i < search->count; i++) {
        const Block *block = &search->blocks[i];
        bool is_lost = search->reach[i] == UNREACHED ||
                       (search->reach[i] == KEPT && job.settings->globals_leak);
        if (job.settings->finds_leaks && is_lost && block_is_students(block)) {
            count_leak(block, leak);
        }
        if (may_release(search, i) && block->is_file) {
            heap_remove(block->address, 0);
            fclose((FILE *)block->address);
        }
    }
    for (size_t i = 0; i < search->count && job.settings->finds_leaks; i++) {
        if (may_release(search, i) && !search->blocks[i].is_file) {
            heap_free(search->blocks[i].address, 0);
        }
    }
}

void leaks_put(const Bytes *roots, size_t root_count) {
    uint64_t leak[LEAK_ITEMS] = {0};
    if (search_budget > 0) {
        LeakSearch search = {0};
        search.blocks = heap_blocks(&search.count);
        search.reach = memset(scratch_alloc(search.count), UNREACHED, search.count);
        search.pending = scratch_alloc(search.count * sizeof *search.pending);
        qsort(search.blocks, search.count, sizeof *search.blocks, by_address);
        for (size_t i = 0; i < root_count && job.settings->globals_leak; i++) {
            reach_from(&search, roots[i], CALLERS);
        }
        FILE *standard[] = {stdin, stdout, stderr};
        reach_from(&search, (Bytes){(const char *)standard, sizeof standard},
                   job.settings->globals_leak ? CALLERS : KEPT);
        dl_iterate_phdr(reach_from_globals, &search);
        for (size_t i = 0; i < root_count; i++) {
            reach_from(&search, roots[i], CALLERS);
        }
        if (search_budget > 0) {
            count_and_free_leaks(&search, leak);
        }
    }
    if (leak[LEAK_BLOCKS] == 0) {
        put_head(VALUE_NULL, 0);
        return;
    }
    put_head(VALUE_LIST, LEAK_ITEMS);
    for (size_t i = 0; i < LEAK_ITEMS; i++) {
        put_head(VALUE_INT, leak[i]);
    }
}
