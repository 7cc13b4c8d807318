/* Sends requests through a runner and holds each one to the limits. It records facts only. */
#pragma once

#include "case/records.h"
#include "execute/runner.h"

/* Takes one reply off the front of untrusted `replies`. False stops the play. */
typedef bool ReplyHandler(void *context, size_t index, Bytes *replies);

typedef struct {
    const Records *requests;
    size_t first, last;
    bool each_alone;    /* a fresh process for each request */
    bool is_open_ended; /* the one request has any number of replies */
    bool finds_leaks;
    bool narrates;    /* keep what was printed, and where input was read */
    double cpu, wall; /* seconds for each request */
    double allowance; /* seconds for them all */
    ReplyHandler *on_reply;
    void *context;
} Batch;

typedef enum {
    STOP_FINISHED,
    STOP_REFUSED, /* by the listener */
    STOP_DIED,
    STOP_CPU,
    STOP_WALL,
    STOP_MEMORY,
    STOP_OUTPUT,
    STOP_FILES,
    STOP_PROCESSES,
    STOP_ALLOWANCE,
} StopKind;

typedef struct {
    StopKind kind;
    size_t index;       /* of the request that it stopped at */
    int signal, status; /* of the process */
    JobState state;     /* untrusted, but its strings end and its counts are in range */
    Bytes out, err;     /* their start */
    double spent;       /* seconds of running and waiting */
    double slowest;     /* of the requests that were answered, in the same terms */
} Stop;

/* `stop` points into the arena. False only on a fault. */
bool batch_run(Runner *runner, const Batch *batch, Arena *arena, Stop *stop, GError **error);

/* Makes a ledger of any bytes safe to read. */
void job_state_sanitize(JobState *state);
