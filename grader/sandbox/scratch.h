/* A sandbox's scratch folder, and the users that confined code runs as. */
#pragma once

#include "sandbox/types.h"

/* Makes the folder and chooses the users, setting the sandbox's `folder` and `first_user`. */
bool scratch_make(Sandbox *sandbox, GError **error);

/* Returns 0 if we cannot switch users. */
uid_t scratch_user(const Sandbox *sandbox, Owner owner);

/* Removes what the student's code may have left in folders that all users share, such as /tmp. */
void scratch_clean_shared_folders(const Sandbox *sandbox);

/* Removes the scratch folder, and cleans the shared folders too. */
void scratch_remove(const Sandbox *sandbox);
