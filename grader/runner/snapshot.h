/* Writes an inspected job's snapshot (snapshot_format.h), while its fault is being raised. */
#pragma once

#include <stdint.h>
#include <unwind.h>

/* Call it for every frame, innermost first. `code` is 0 for one that is not in the image. */
void snapshot_add_frame(struct _Unwind_Context *context, uintptr_t code);

/* It may crash on wrecked memory. What it has copied by then still counts. */
void snapshot_add_memory(void);
