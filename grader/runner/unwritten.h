/* Fills memory that the student's code has not written yet, as the job's Fills say. */
#pragma once

#include "runner/protocol.h"

#include <stddef.h>

void unwritten_fill(Unwritten source, void *address, size_t size, MemoryKind kind);

/* For a new block, or the new part of one, that the code at `site` allocated. */
void unwritten_fill_block(uintptr_t site, void *address, size_t size);
