/* Runs a function of cgrade's own that hands untrusted bytes to a library, in a forked copy of the
 * process. If the library crashes or hangs, only that function's output is lost. */
#pragma once

#include "sandbox/types.h"

typedef void IsolatedWork(const void *data, GString *out);

/* The function can use memory and nothing else: no file, process or socket. Returns what it wrote,
 * in the arena; that is untrusted, and is empty if the function did not finish. */
Bytes isolated_run(Sandbox *sandbox, Arena *arena, IsolatedWork *work, const void *data);
