/* A leak is a block that neither the caller nor any global variable can still reach, so a table
 * that is kept on purpose is none. LeakSanitizer would need ptrace, which the sandbox denies. */
#pragma once

#include "base/bytes.h"

/* Puts the LEAK_ items, or VALUE_NULL, in the reply. `roots` are the caller's own values. */
void leaks_put(const Bytes *roots, size_t root_count);
