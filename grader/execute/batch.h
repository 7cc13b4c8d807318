/* Sends requests through a runner and holds each one to the limits. It records facts only. */
#pragma once

#include "case/records.h"
#include "execute/runner.h"

/* Takes one reply off the front of untrusted `replies`. False stops the batch. */
typedef bool ReplyHandler(void *context, size_t index, Bytes *replies);

typedef struct {
    const Records *requests;
    size_t first, last;
    bool each_alone;    /* a fresh process for each request */
    bool is_open_ended; /* the one request has any number of replies */
    bool finds_leaks, globals_leak;
    bool keeps_output; /* keep what was printed, and where input was read */
                       /* As in JobSettings. */
    bool is_inspected;
    Moment pause_at;
    uint32_t most_steps, edit, round_limit, failing_allocation;
    const Limits *limits; /* other than of time; NULL keeps those that the runner has */
    double cpu, wall;     /* seconds for each request */
    double allowance;     /* seconds for them all */
    Fills fills;
    bool has_timers;   /* the image has some (source/timers.h) */
    uint64_t stuck;    /* a bit for each timer whose function or loop is cut short */
    double stuck_time; /* seconds for one stay in such a place */
    ReplyHandler *on_reply;
    void *context;
} Batch;

typedef enum {
    STOP_FINISHED,
    STOP_REFUSED, /* `on_reply` returned false */
    STOP_DIED,    /* the process ended before its last reply */
    STOP_CPU,
    STOP_WALL,
    STOP_MEMORY,
    STOP_OUTPUT,
    STOP_FILES,
    STOP_PROCESSES,
    STOP_ALLOWANCE,
} StopKind;

/* Whether cgrade stopped the process for passing a limit. */
static inline bool stop_is_limit(StopKind kind) {
    return kind != STOP_FINISHED && kind != STOP_REFUSED && kind != STOP_DIED;
}

static inline bool stop_is_timeout(StopKind kind) {
    return kind == STOP_CPU || kind == STOP_WALL;
}

/* How a batch ended. */
typedef struct {
    StopKind kind;
    size_t index;         /* of the request that it stopped at */
    int signal, status;   /* of the process */
    JobState state;       /* untrusted, but its strings end and its counts are in range */
    Bytes out, err;       /* the start of its standard output and error */
    const Trail *trail;   /* of an inspected job; untrusted, but its count is in range */
    Bytes unfinished;     /* untrusted: the reply that was begun, up to its last whole call */
    Bytes snapshot;       /* untrusted; empty if there is none */
    double spent;         /* seconds of running and waiting */
    double slowest;       /* of the requests that were answered, in the same terms */
    uint32_t most_rounds; /* of any one request, if the batch has a limit on them */
    uint32_t filled;      /* as in the state, over all of its jobs */
    uint32_t failing_allocation; /* the batch's */

    /* For STOP_CPU and STOP_WALL. */
    bool was_cut_short;
    int timer; /* of the innermost place that took nearly all the time, or -1 */
} Stop;

/* `stop` points into the arena. False only on a fault. */
bool batch_run(Runner *runner, const Batch *batch, Arena *arena, Stop *stop, GError **error);

/* Student code can write anything into its state. This ends the strings and bounds the counts. */
void job_state_sanitize(JobState *state);
