/* Kills a sandbox's programs and removes its folder, however the process that opened it ends. */
#pragma once

#include "sandbox/types.h"

bool janitor_start(Sandbox *sandbox, GError **error);

/* Does the clean-up now, in the calling process, and then ends the janitor. */
void janitor_stop(Sandbox *sandbox);

/* Returns an unused slot in the janitor's list of process groups, or NULL if the list is full.
 * Writing a group's id there claims the slot. */
pid_t *janitor_find_slot(const Sandbox *sandbox);

/* Kills and reaps the process group in a slot, and frees the slot. Returns the wait status of the
 * group's leader. */
int janitor_end_group(pid_t *group);
