/* Lays a call's arguments out in memory. Each array and row is a heap block of its exact size, so
 * that AddressSanitizer notices any step outside it. Calls are numbered within their case. */
#pragma once

#include "runner/heap.h"
#include "runner/memory.h"
#include "runner/message.h"

/* `results` holds the address of each earlier call's result, which an argument may name. */
void arguments_build(Cursor *cursor, const LiveSiblings *call, size_t number, void *const *results);

/* Whether the latest call changed or freed this read-only parameter. */
bool argument_changed(size_t call, size_t param);

/* The argument of the latest call that `address` points into or just past, or NULL. */
const ArgumentBlock *argument_holding(size_t call, const void *address);

/* Returns a block of a read-only argument that has been freed, or NULL. */
const ArgumentBlock *argument_freed(void);

/* Frees what is left of the case's arguments. */
void arguments_free(void);
