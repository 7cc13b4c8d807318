/* A job runs many requests in one process, yet each request has its own time limit. Timing each
 * call would cost more than most calls do. So cgrade wakes every tick, takes the replies that are
 * new, and measures from the tick at which it last saw one. It counts CPU time and time asleep, and
 * never time spent waiting for a core, so a busy machine changes no mark. */
#include "execute/batch.h"

#include <stddef.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 10, SHOWN_OUTPUT = 64 << 10, DISK_SLACK = 256 << 10, MAX_THREADS = 256 };

/* One stay in a function or loop that has a timer. */
typedef struct {
    uint64_t entry;     /* 0 while the code is elsewhere */
    double cpu, waited; /* the job's clocks when it was first seen */
} Stay;

/* Looks after one job. */
typedef struct {
    Runner *runner;
    const Batch *batch;
    Stop *stop;
    RunnerJob job;
    size_t request_size, taken; /* bytes */
    gint64 last_tick;
    double cpu, waited;           /* since the job began */
    double cpu_mark, waited_mark; /* when the latest reply was seen */
    Stay stays[MAX_TIMERS];
} Supervisor;

static size_t file_size(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
}

static StopKind sample_usage(Supervisor *supervisor) {
    const Limits *limits = supervisor->runner->limits;
    Process *process = supervisor->runner->process;
    Usage usage = limits->processes > 0 ? process_usage(process)
                                        : process_member_usage(process, supervisor->job.pid);
    gint64 now = g_get_monotonic_time();
    /* A late tick says that we were kept from running, not that the job slept all that time. */
    double interval = (double)MIN(now - supervisor->last_tick, 5000 * TICK_MILLISECONDS) / 1e6;
    supervisor->waited += usage.is_runnable || supervisor->job.has_ended ? 0 : interval;
    supervisor->last_tick = now;
    supervisor->cpu = MAX(supervisor->cpu, usage.cpu);
    /* The runner and the job count as two. Many processes also use much memory, so this is first.
     */
    if (usage.processes > limits->processes + 2 || usage.threads > MAX_THREADS) {
        return STOP_PROCESSES;
    }
    if (usage.memory > limits->memory) {
        return STOP_MEMORY;
    }
    if (usage.disk > limits->file_size + supervisor->request_size + DISK_SLACK) {
        return STOP_FILES;
    }
    return STOP_FINISHED;
}

/* Passes on the replies that are new, up to `last`. False if `on_reply` refuses one. */
static bool take_replies(Supervisor *supervisor, size_t last) {
    uint64_t replied = 0;
    if (pread(supervisor->job.files[JOB_STATE], &replied, sizeof replied, 0) != sizeof replied ||
        replied <= supervisor->taken || replied > REPLY_ROOM) {
        return true;
    }
    g_autoptr(Arena) arena = arena_new();
    Bytes replies = job_read(&supervisor->job, JOB_STATE, sizeof(JobState) + supervisor->taken,
                             replied - supervisor->taken, arena);
    supervisor->taken = replied;
    Stop *stop = supervisor->stop;
    for (; replies.size > 0 && stop->index < last; stop->index++) {
        if (!supervisor->batch->on_reply(supervisor->batch->context, stop->index, &replies)) {
            return false;
        }
    }
    stop->slowest = MAX(stop->slowest, supervisor->cpu - supervisor->cpu_mark + supervisor->waited -
                                           supervisor->waited_mark);
    supervisor->cpu_mark = supervisor->cpu;
    supervisor->waited_mark = supervisor->waited;
    return true;
}

static void follow_timers(Supervisor *supervisor) {
    Timer timers[MAX_TIMERS];
    if (pread(supervisor->job.files[JOB_STATE], timers, sizeof timers,
              offsetof(JobState, timers)) != sizeof timers) {
        return;
    }
    for (size_t i = 0; i < MAX_TIMERS; i++) {
        uint64_t entry = timers[i].depth > 0 ? timers[i].entry : 0;
        Stay *stay = &supervisor->stays[i];
        /* A stay ends with its call, even if longjmp kept the runner from seeing that. */
        if (entry != stay->entry || stay->cpu < supervisor->cpu_mark ||
            stay->waited < supervisor->waited_mark) {
            *stay = (Stay){entry, supervisor->cpu, supervisor->waited};
        }
    }
}

/* Of the timers in `mask` whose present stay has lasted this long, the one that was entered last.
 */
static int lasting_timer(const Supervisor *supervisor, uint64_t mask, double seconds) {
    int found = -1;
    for (int i = 0; i < MAX_TIMERS; i++) {
        const Stay *stay = &supervisor->stays[i];
        if ((mask >> i & 1) != 0 &&
            stay->entry > (found >= 0 ? supervisor->stays[found].entry : 0) &&
            supervisor->cpu - stay->cpu + supervisor->waited - stay->waited > seconds) {
            found = i;
        }
    }
    return found;
}

static StopKind exceeded_time(const Supervisor *supervisor) {
    const double nearly_all = 0.8;
    const Batch *batch = supervisor->batch;
    Stop *stop = supervisor->stop;
    double cpu = supervisor->cpu - supervisor->cpu_mark;
    double waited = supervisor->waited - supervisor->waited_mark;
    if (cpu > batch->cpu || waited > batch->wall) {
        stop->timer = lasting_timer(supervisor, UINT64_MAX, nearly_all * (cpu + waited));
        return cpu > batch->cpu ? STOP_CPU : STOP_WALL;
    }
    stop->timer = lasting_timer(supervisor, batch->stuck, batch->stuck_time);
    stop->was_cut_short = stop->timer >= 0;
    if (stop->was_cut_short) {
        return cpu >= waited ? STOP_CPU : STOP_WALL;
    }
    bool is_late = stop->spent + supervisor->cpu + supervisor->waited > batch->allowance;
    return is_late ? STOP_ALLOWANCE : STOP_FINISHED;
}

static StopKind exceeded_limit(Supervisor *supervisor) {
    const int *files = supervisor->job.files;
    if (MAX(file_size(files[JOB_STDOUT]), file_size(files[JOB_STDERR])) >
        supervisor->runner->limits->output) {
        return STOP_OUTPUT;
    }
    if (supervisor->batch->has_timers) {
        follow_timers(supervisor);
    }
    return exceeded_time(supervisor);
}

static StopKind supervise(Supervisor *supervisor, size_t last) {
    for (;;) {
        bool has_ended = job_wait(supervisor->runner, &supervisor->job, TICK_MILLISECONDS);
        StopKind kind = sample_usage(supervisor);
        if (kind != STOP_FINISHED) {
            return kind;
        }
        if (!take_replies(supervisor, last)) {
            return STOP_REFUSED;
        }
        if (supervisor->stop->index == last) {
            return STOP_FINISHED;
        }
        kind = exceeded_limit(supervisor);
        if (kind == STOP_OUTPUT && !has_ended) {
            /* The flood may belong to a request after the last one that was answered. */
            job_stop(supervisor->runner, &supervisor->job, true);
            return take_replies(supervisor, last - 1) ? kind : STOP_REFUSED;
        }
        if (kind != STOP_FINISHED || has_ended) {
            return kind != STOP_FINISHED ? kind : STOP_DIED;
        }
    }
}

#define TERMINATE(text) ((text)[sizeof(text) - 1] = '\0')

void job_state_sanitize(JobState *state) {
    TERMINATE(state->fault.function);
    TERMINATE(state->fault.check);
    TERMINATE(state->fault.detail);
    TERMINATE(state->fault.region.kind);
    TERMINATE(state->fault.region.name);
    state->fault.frame_count = MIN(state->fault.frame_count, MAX_FRAMES);
    state->input_mark_count = MIN(state->input_mark_count, MAX_INPUT_MARKS);
}

static void read_inspection(const RunnerJob *job, Arena *arena, Stop *stop) {
    Trail *trail = ARENA_NEW(arena, Trail, 1);
    stop->trail =
        pread(job->files[JOB_STATE], trail, sizeof *trail, TRAIL_START) > 0 ? trail : NULL;
    trail->print_count = MIN(trail->print_count, MAX_PRINTS);
    stop->snapshot = job_read(job, JOB_STATE, SNAPSHOT_START,
                              MIN(stop->state.snapshot_size, SNAPSHOT_ROOM), arena);
}

static void record_end(const Supervisor *supervisor, Arena *arena) {
    Stop *stop = supervisor->stop;
    stop->spent += supervisor->cpu + supervisor->waited;

    stop->signal = supervisor->job.end.signal;
    stop->status = supervisor->job.end.status;
    uint32_t filled = 0;
    if (supervisor->batch->fills.is_on && pread(supervisor->job.files[JOB_STATE], &filled,
                                                sizeof filled, offsetof(JobState, filled)) > 0) {
        stop->filled |= filled;
    }
    uint32_t rounds = 0;
    if (supervisor->batch->round_limit > 0 &&
        pread(supervisor->job.files[JOB_STATE], &rounds, sizeof rounds,
              offsetof(JobState, most_rounds)) > 0) {
        stop->most_rounds = MAX(stop->most_rounds, MIN(rounds, supervisor->batch->round_limit));
    }
    if (stop->kind == STOP_FINISHED && !supervisor->batch->keeps_output) {
        return;
    }
    stop->state = (JobState){0};
    if (pread(supervisor->job.files[JOB_STATE], &stop->state, sizeof stop->state, 0) > 0) {
        job_state_sanitize(&stop->state);
    }
    bool ended_well = stop->state.phase == PHASE_DONE && stop->state.fault.kind == FAULT_NONE;
    if (stop->kind == STOP_DIED && ended_well && supervisor->batch->is_open_ended) {
        stop->kind = STOP_FINISHED;
    }
    size_t called = MIN(stop->state.called, REPLY_ROOM);
    stop->unfinished = job_read(&supervisor->job, JOB_STATE, sizeof(JobState) + supervisor->taken,
                                called - MIN(called, supervisor->taken), arena);
    if (supervisor->batch->is_inspected) {
        read_inspection(&supervisor->job, arena, stop);
    }
    const int *files = supervisor->job.files;
    stop->out = job_read(&supervisor->job, JOB_STDOUT, 0,
                         MIN(file_size(files[JOB_STDOUT]), SHOWN_OUTPUT), arena);
    stop->err = job_read(&supervisor->job, JOB_STDERR, 0,
                         MIN(file_size(files[JOB_STDERR]), SHOWN_OUTPUT), arena);
}

static bool run_job(Supervisor *supervisor, Arena *arena, GError **error) {
    const Batch *batch = supervisor->batch;
    Stop *stop = supervisor->stop;
    size_t last = batch->each_alone ? stop->index + 1 : batch->last;
    Bytes requests = records_slice(batch->requests, stop->index, last);
    JobSettings settings = {.finds_leaks = batch->finds_leaks,
                            .globals_leak = batch->globals_leak,
                            .marks_input = batch->keeps_output,
                            .is_inspected = batch->is_inspected,
                            .pause_at = batch->pause_at,
                            .most_steps = batch->most_steps,
                            .edit = batch->edit,
                            .round_limit = batch->round_limit,
                            .failing_allocation = batch->failing_allocation,
                            .fills = batch->fills};
    if (!job_start(supervisor->runner, settings, requests, &supervisor->job, error)) {
        return false;
    }
    supervisor->request_size = requests.size;
    supervisor->last_tick = g_get_monotonic_time();
    stop->kind = supervise(supervisor, batch->is_open_ended ? SIZE_MAX : last);
    job_stop(supervisor->runner, &supervisor->job, stop_is_limit(stop->kind));
    record_end(supervisor, arena);
    return job_close(supervisor->runner, &supervisor->job, error);
}

/* Limits are for one request. If earlier ones used up the memory, the disk or the room for replies,
 * the rest go on in a fresh process. */
static bool deserves_restart(const Stop *stop) {
    return stop->kind == STOP_MEMORY || stop->kind == STOP_FILES ||
           (stop->kind == STOP_DIED && stop->state.phase == PHASE_DONE);
}

bool batch_run(Runner *runner, const Batch *batch, Arena *arena, Stop *stop, GError **error) {
    *stop = (Stop){.index = batch->first,
                   .out = bytes_of(""),
                   .err = bytes_of(""),
                   .failing_allocation = batch->failing_allocation,
                   .timer = -1};
    if (batch->limits != NULL) {
        runner_set_limits(runner, batch->limits);
    }
    for (bool goes_on = batch->first < batch->last; goes_on;) {
        size_t first = stop->index;
        Supervisor supervisor = {runner, batch, stop, .taken = 0};
        if (!run_job(&supervisor, arena, error)) {
            return false;
        }
        goes_on = stop->index > first && !batch->is_open_ended && stop->index < batch->last &&
                  (stop->kind == STOP_FINISHED || deserves_restart(stop));
        if (goes_on && stop->spent > batch->allowance) {
            stop->kind = STOP_ALLOWANCE;
            goes_on = false;
        }
    }
    return true;
}
