/* The heap blocks that hold a case's arguments. Each is recorded with its call and parameter, so
 * that the runner can tell whether a read-only argument was changed or freed, and whether a result
 * points into one. Calls are numbered within their case. */
#pragma once

#include "runner/heap.h"
#include "runner/values/memory.h"

/* `origin` says whose it is. */
char *argument_block_new(const ArgumentBlock *origin, size_t count, size_t element_size);

/* Gives the blocks of one parameter of the latest call to another. */
void argument_blocks_move(size_t call, size_t from, size_t to);

/* Remembers what the call's read-only arguments hold. `named` has a bit for each parameter that is
 * given something of an earlier call. */
void arguments_watch(const LiveSiblings *call, size_t number, uint32_t named);

/* Whether the latest call changed or freed this read-only parameter. */
bool argument_changed(size_t call, size_t param);

/* Frees the latest call's `copied` arguments, so that whatever kept a pointer to one is caught. */
void arguments_take_back(const LiveSiblings *call, size_t number);

/* The argument of the latest call that `address` points into or just past, or NULL. */
const ArgumentBlock *argument_holding(size_t call, const void *address);

/* Returns a block of a read-only argument that has been freed, or NULL. */
const ArgumentBlock *argument_freed(void);

/* Frees what is left of the case's arguments. */
void arguments_free(void);
