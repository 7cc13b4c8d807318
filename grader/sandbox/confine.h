/* Starts a process with every protection applied. */
#pragma once

#include "sandbox/types.h"

/* Runs in the confined process, which still shares our memory, so it may only make system calls.
 * It calls execve, returns true to end the process, or returns false with errno set. */
typedef bool ConfinedMain(void *data);

typedef struct {
    const Launch *launch;
    const char *program; /* an absolute path, or NULL if `entry` executes nothing */
    int output;          /* becomes standard output and error; -1 discards them */
    ConfinedMain *entry;
    void *data;
} Confined;

/* Returns once the process has called execve or ended. The result is the janitor's slot that holds
 * the new process group's id, to be passed to janitor_end_group(), or NULL on a fault. */
pid_t *confine_start(Sandbox *sandbox, const Confined *confined, GError **error);
