/* A table of the live blocks that student code allocated or was given, for finding leaks and for
 * naming the block at a fault. Student code reaches it through libc/, so what libc keeps for
 * itself is never in it. */
#pragma once

#include "value/type.h"

/* A block that holds an argument, or a part of one. */
typedef struct ArgumentBlock ArgumentBlock;
struct ArgumentBlock {
    ArgumentBlock *next;
    char *address; /* NULL once it is freed */
    size_t size, element_size;
    const char *original; /* a copy, for a read-only parameter */
    const Function *function;
    size_t call, param;
    ptrdiff_t row; /* -1 for the parameter's own block */
};

static inline ParamMode argument_mode(const ArgumentBlock *argument) {
    return argument->function->params[argument->param].mode;
}

typedef struct {
    char *address;
    size_t size;
    uintptr_t site;          /* the code that allocated it; 0 for an argument */
    ArgumentBlock *argument; /* or NULL */
    uint32_t case_number;
    bool is_file;  /* a FILE, which is released with fclose() */
    uint64_t walk; /* the latest that heap_visit() saw it in */
} Block;

/* Whether student code must free it, because it allocated the block or was handed it to keep. */
bool block_is_students(const Block *block);

void heap_add(Block block);

/* The size of the live block that starts here, or 0. */
size_t heap_block_size(const void *address);

/* The same, but only the first time that it is asked for this block with this number. */
size_t heap_visit(const void *address, uint64_t walk);
uint64_t heap_new_walk(void);

/* The argument that the live block at `address` holds, or NULL. */
const ArgumentBlock *heap_argument(const void *address);

/* A vast block is larger than the memory limit, so most of it will never be touched. It is mapped
 * by heap_map_vast(), which may return NULL, since ASan would touch an eighth as much for itself.
 */
bool heap_is_vast(size_t size);
void *heap_map_vast(size_t size);

/* Both take a block out of the table, and heap_free() also frees it. `site` is the address of the
 * code that freed it, or 0 for the runner. heap_remove() returns the size that it had: 0 for NULL,
 * and SIZE_MAX for a block that is not in the table. */
size_t heap_remove(void *address, uintptr_t site);
void heap_free(void *address, uintptr_t site);

void heap_begin_case(void);

/* Whether any student's block of this case is still live. If none is, nothing can have leaked. */
bool heap_has_new_blocks(void);
bool heap_has_open_files(void);

/* A copy of every block, in scratch memory. */
Block *heap_blocks(size_t *count);

/* Records the array or block beside `address` in the job's fault. It needs AddressSanitizer. */
void heap_locate(const void *address);
