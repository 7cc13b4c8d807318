/* cgrade's end of a runner: starts it, and hands it one job at a time (runner/protocol.h). */
#pragma once

#include "runner/protocol.h"
#include "sandbox/sandbox.h"
#include "spec/assignment.h"

typedef struct {
    Sandbox *sandbox;
    const Limits *limits;
    WorkDir *library;  /* holds the runner and the image, read-only to it */
    WorkDir *work_dir; /* where a job may write */
    Process *process;  /* NULL between a job that may have left processes behind and the next */
    int channel;
    Bytes filter; /* the seccomp filter that each job adds */
    bool has_wide_guards;
} Runner;

/* Returns at once; the process starts up meanwhile. */
Runner *runner_new(Sandbox *sandbox, Owner owner, Bytes executable, const Limits *limits,
                   GError **error);
void runner_free(Runner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)

/* Lets it begin to exit, so that freeing it later need not wait. It may be NULL. */
void runner_dismiss(const Runner *runner);

/* Sets the limits of its later jobs. They must outlive that use. It may have to be started anew,
 * which only the main thread can do. */
void runner_set_limits(Runner *runner, const Limits *limits);

/* Puts far more room between blocks, at a cost in memory. It is started anew, as above. */
void runner_set_wide_guards(Runner *runner, bool are_wide);

/* Gives it the code that its jobs load. */
bool runner_install(Runner *runner, Bytes image, GError **error);

typedef struct {
    int files[JOB_FILES];
    pid_t pid;
    bool has_ended;
    bool was_killed; /* by job_stop() */
    JobNotice end;
} RunnerJob;

/* `settings` needs only its flags. A job that was started must be closed. */
bool job_start(Runner *runner, JobSettings settings, Bytes requests, RunnerJob *job,
               GError **error);

/* Waits up to that long for it to end, and returns whether it has. */
bool job_wait(Runner *runner, RunnerJob *job, int milliseconds);

/* Ends it if need be. With `asks_first` it gets a moment to record where it was. */
void job_stop(Runner *runner, RunnerJob *job, bool asks_first);

/* Reads part of one of its files, which may be shorter. */
Bytes job_read(const RunnerJob *job, int file, size_t start, size_t size, Arena *arena);

/* Leaves nothing of it behind for the next job. It is a fault if the machine ended the job. */
bool job_close(Runner *runner, RunnerJob *job, GError **error);
