/* Spreads numbered items over forked workers, each of which takes the next when it is free. */
#pragma once

#include "sandbox/sandbox.h"

typedef struct {
    size_t item_count;
    size_t worker_count; /* 0 for one on each core */

    /* Each worker opens its own sandbox with `trust`. Unless `secrets` is NULL, it first checks
     * with sandbox_prove() that confined code cannot read those paths. */
    bool trust;
    const char *const *secrets;

    /* Runs in a worker, which sees the parent's memory as it was at the fork. What it appends to
     * `answer` goes to collect(). */
    void (*work)(size_t item, Sandbox *sandbox, GString *answer, void *context);

    /* Runs in the parent, once for each item, in no fixed order. If the worker died or has no
     * sandbox, `failure` says so and `answer` is empty; otherwise it is NULL. A NUL follows the
     * answer, which lasts for this call. Failing ends the whole run. */
    bool (*collect)(size_t item, Bytes answer, const char *failure, void *context, GError **error);
    void *context;
} Workers;

/* A worker that dies is replaced. None outlives this call, or this process. */
bool workers_run(const Workers *workers, GError **error);

/* The cores that this process may use, which under a batch scheduler are not all of the machine's.
 */
size_t workers_cores(void);
