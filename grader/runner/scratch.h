/* The runner's own memory, apart from the heap so that student code will not stumble on it. */
#pragma once

#include <stddef.h>

void scratch_prepare(void);

/* Not zeroed. It lasts until scratch_release(). */
void *scratch_alloc(size_t size);

/* Keeps what has been allocated so far for good. */
void scratch_keep(void);

/* Releases the rest, as is done after each case. */
void scratch_release(void);
