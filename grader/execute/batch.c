#include "execute/batch.h"

#include <sys/stat.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 10, SHOWN_OUTPUT = 64 << 10, DISK_SLACK = 256 << 10, MAX_THREADS = 256 };

/* One job under watch. Its clocks are sampled each tick, so no call pays for them. */
typedef struct {
    Runner *runner;
    const Batch *batch;
    Stop *stop;
    RunnerJob job;
    size_t request_size, heard; /* bytes */
    gint64 last_tick;
    double cpu, waited;           /* since the job began */
    double cpu_mark, waited_mark; /* when the latest reply was seen */
} Watch;

static size_t file_size(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? (size_t)status.st_size : 0;
}

static StopKind sample(Watch *watch) {
    const Limits *limits = watch->runner->limits;
    Process *process = watch->runner->process;
    Usage usage = limits->processes > 0 ? process_usage(process)
                                        : process_member_usage(process, watch->job.pid);
    gint64 now = g_get_monotonic_time();
    /* A late tick says that we were kept from running, not that the job slept all that time. */
    double interval = (double)MIN(now - watch->last_tick, 5000 * TICK_MILLISECONDS) / 1e6;
    watch->waited += usage.is_runnable || watch->job.has_ended ? 0 : interval;
    watch->last_tick = now;
    watch->cpu = MAX(watch->cpu, usage.cpu);
    /* The runner and the job are two. A crowd uses much memory too, so it is looked for first. */
    if (usage.processes > limits->processes + 2 || usage.threads > MAX_THREADS) {
        return STOP_PROCESSES;
    }
    if (usage.memory > limits->memory) {
        return STOP_MEMORY;
    }
    if (usage.disk > limits->file_size + watch->request_size + DISK_SLACK) {
        return STOP_FILES;
    }
    return STOP_FINISHED;
}

/* Passes on the replies that are new, up to `last`. False if the listener refuses one. */
static bool hear(Watch *watch, size_t last) {
    uint64_t replied = 0;
    if (pread(watch->job.files[JOB_STATE], &replied, sizeof replied, 0) != sizeof replied ||
        replied <= watch->heard || replied > REPLY_ROOM) {
        return true;
    }
    g_autoptr(Arena) arena = arena_new();
    Bytes replies = job_read(&watch->job, JOB_STATE, sizeof(JobState) + watch->heard,
                             replied - watch->heard, arena);
    watch->heard = replied;
    Stop *stop = watch->stop;
    for (; replies.size > 0 && stop->index < last; stop->index++) {
        if (!watch->batch->on_reply(watch->batch->context, stop->index, &replies)) {
            return false;
        }
    }
    stop->slowest =
        MAX(stop->slowest, watch->cpu - watch->cpu_mark + watch->waited - watch->waited_mark);
    watch->cpu_mark = watch->cpu;
    watch->waited_mark = watch->waited;
    return true;
}

static StopKind overstayed(const Watch *watch) {
    const Batch *batch = watch->batch;
    const int *files = watch->job.files;
    if (MAX(file_size(files[JOB_STDOUT]), file_size(files[JOB_STDERR])) >
        watch->runner->limits->output) {
        return STOP_OUTPUT;
    }
    if (watch->cpu - watch->cpu_mark > batch->cpu) {
        return STOP_CPU;
    }
    if (watch->waited - watch->waited_mark > batch->wall) {
        return STOP_WALL;
    }
    bool is_late = watch->stop->spent + watch->cpu + watch->waited > batch->allowance;
    return is_late ? STOP_ALLOWANCE : STOP_FINISHED;
}

static StopKind supervise(Watch *watch, size_t last) {
    for (;;) {
        bool has_ended = job_wait(watch->runner, &watch->job, TICK_MILLISECONDS);
        StopKind kind = sample(watch);
        if (kind != STOP_FINISHED) {
            return kind;
        }
        if (!hear(watch, last)) {
            return STOP_REFUSED;
        }
        if (watch->stop->index == last) {
            return STOP_FINISHED;
        }
        kind = overstayed(watch);
        if (kind == STOP_OUTPUT && !has_ended) {
            /* The flood may belong to a request after the last one that we heard of. */
            job_stop(watch->runner, &watch->job, true);
            return hear(watch, last - 1) ? kind : STOP_REFUSED;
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

static void record_end(const Watch *watch, Arena *arena) {
    Stop *stop = watch->stop;
    stop->spent += watch->cpu + watch->waited;

    stop->signal = watch->job.end.signal;
    stop->status = watch->job.end.status;
    if (stop->kind == STOP_FINISHED && !watch->batch->narrates) {
        return;
    }
    stop->state = (JobState){0};
    if (pread(watch->job.files[JOB_STATE], &stop->state, sizeof stop->state, 0) > 0) {
        job_state_sanitize(&stop->state);
    }
    bool ended_well = stop->state.phase == PHASE_DONE && stop->state.fault.kind == FAULT_NONE;
    if (stop->kind == STOP_DIED && ended_well && watch->batch->is_open_ended) {
        stop->kind = STOP_FINISHED;
    }
    const int *files = watch->job.files;
    stop->out = job_read(&watch->job, JOB_STDOUT, 0,
                         MIN(file_size(files[JOB_STDOUT]), SHOWN_OUTPUT), arena);
    stop->err = job_read(&watch->job, JOB_STDERR, 0,
                         MIN(file_size(files[JOB_STDERR]), SHOWN_OUTPUT), arena);
}

static bool run_job(Watch *watch, Arena *arena, GError **error) {
    const Batch *batch = watch->batch;
    Stop *stop = watch->stop;
    size_t last = batch->each_alone ? stop->index + 1 : batch->last;
    Bytes requests = records_slice(batch->requests, stop->index, last);
    JobSettings settings = {.finds_leaks = batch->finds_leaks, .marks_input = batch->narrates};
    if (!job_start(watch->runner, settings, requests, &watch->job, error)) {
        return false;
    }
    watch->request_size = requests.size;
    watch->last_tick = g_get_monotonic_time();
    stop->kind = supervise(watch, batch->is_open_ended ? SIZE_MAX : last);
    job_stop(watch->runner, &watch->job, stop->kind > STOP_DIED);
    record_end(watch, arena);
    return job_close(watch->runner, &watch->job, error);
}

/* Limits hold for each request, so what earlier ones used up earns a fresh process. */
static bool deserves_restart(const Stop *stop) {
    return stop->kind == STOP_MEMORY || stop->kind == STOP_FILES ||
           (stop->kind == STOP_DIED && stop->state.phase == PHASE_DONE);
}

bool batch_run(Runner *runner, const Batch *batch, Arena *arena, Stop *stop, GError **error) {
    *stop = (Stop){.index = batch->first, .out = bytes_of(""), .err = bytes_of("")};
    for (bool goes_on = batch->first < batch->last; goes_on;) {
        size_t first = stop->index;
        Watch watch = {runner, batch, stop, .heard = 0};
        if (!run_job(&watch, arena, error)) {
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
