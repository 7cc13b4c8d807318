/* Landlock is the kernel feature that decides which files confined code can open. */
#pragma once

#include "sandbox/types.h"

/* Returns 0 if the kernel has no Landlock. */
int landlock_version(void);

/* Returns a descriptor of the ruleset for `program`, which is an absolute path or NULL. The caller
 * closes it. Returns -1 with errno set on failure. */
int landlock_rules(const Sandbox *sandbox, const Launch *launch, const char *program);

/* Confines the calling process. It allocates nothing, so it is safe after vfork. */
bool landlock_enter(int rules);
