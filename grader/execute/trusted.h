/* Runs the instructor's code, in processes of its own: the reference, checks, filters, generators.
 */
#pragma once

#include "case/reply.h"
#include "execute/batch.h"

typedef struct TrustedRunner TrustedRunner;

/* It starts a runner when it is first asked. What it is given must outlive it. */
TrustedRunner *trusted_new(const Assignment *assignment, Sandbox *sandbox, Bytes executable,
                           Bytes image);
void trusted_free(TrustedRunner *trusted);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TrustedRunner, trusted_free)

/* Starts the runner now, and not at the first request. */
bool trusted_start(TrustedRunner *trusted, GError **error);

/* As runner_dismiss(). */
void trusted_dismiss(const TrustedRunner *trusted);

/* Runs a batch under generous limits. It needs only its requests, their range and `on_reply`. */
bool trusted_run(TrustedRunner *trusted, Batch batch, Arena *arena, Stop *stop, GError **error);

/* Gives the result of each request, which calls a check or filter; one that fails is a fault.
 * `results` has room for them all, and comes to point into the arena. So does `stop`, whose kind is
 * STOP_FINISHED unless a request failed. */
bool trusted_ask(TrustedRunner *trusted, const Records *requests, Arena *arena, Value *results,
                 Stop *stop, GError **error);

/* Why a request stopped, as in "crashed at checks.c:12". It starts a tool, so it is for the main
 * thread. */
const char *trusted_explain(const TrustedRunner *trusted, const Stop *stop, Arena *arena);
