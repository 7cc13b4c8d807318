/* Runs the instructor's code, in processes of its own: the reference, checks, filters, generators.
 */
#pragma once

#include "judge/play.h"
#include "judge/reply.h"

typedef struct Oracle Oracle;

/* It starts a runner when it is first asked. What it is given must outlive it. */
Oracle *oracle_new(const Assignment *assignment, Sandbox *sandbox, Bytes runner, Bytes image);
void oracle_free(Oracle *oracle);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Oracle, oracle_free)

/* Starts it now. */
bool oracle_start(Oracle *oracle, GError **error);

void oracle_dismiss(const Oracle *oracle);

/* Plays with generous limits. `play` needs only its requests, their range and the listener. */
bool oracle_play(Oracle *oracle, Play play, Arena *arena, Stop *stop, GError **error);

/* Gives the result of each request, which calls a check or filter; one that fails is a fault.
 * `results` has room for them all, and comes to point into the arena. */
bool oracle_ask(Oracle *oracle, const Records *requests, Arena *arena, Value *results,
                GError **error);

/* Records a call of `check` about the case's last call. A filter has no reply. */
void oracle_record_check(Recorder *requests, Arena *scratch, const Check *check, const Case *test,
                         const Reply *reply);
