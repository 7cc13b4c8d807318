/* The child's life: confine itself, load the code, answer each request. */
#include "runner/runner.h"

#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { SCRATCH_ROOM = 1 << 30 };

Job job;
static Code **codes;
static char *scratch;
static size_t scratch_used;

static void *map_or_exit(size_t size, int flags, int file) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags | MAP_NORESERVE, file, 0);
    if (memory == MAP_FAILED) {
        _exit(1);
    }
    return memory;
}

void *job_map(size_t size) {
    return map_or_exit(size, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

void *job_scratch(size_t size) {
    if (size >= SCRATCH_ROOM - scratch_used) {
        fault_raise(FAULT_MEMORY, 0);
    }
    void *memory = scratch + scratch_used;
    scratch_used += (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    return memory;
}

Code *job_code(const Function *function) {
    Code **code = &codes[function->index];
    if (*code == NULL) {
        *(void **)code = dlsym(job.image, function->name);
    }
    if (*code == NULL) {
        fault_missing(function->name);
    }
    return *code;
}

static void load_filter(struct sock_filter *filter) {
    struct sock_fprog program = {(unsigned short)(job.settings->filter_size / sizeof *filter),
                                 filter};
    for (size_t i = 0; i < program.len; i++) {
        if (filter[i].k == job.settings->own_pid_mark) {
            filter[i].k = (uint32_t)job.pid;
        }
    }
    if (program.len > 0 && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) {
        _exit(1);
    }
}

/* Any failure here ends the child before NOTICE_STARTED, which the judge takes as a fault of ours.
 */
static Cursor set_up(const int files[JOB_FILES]) {
    size_t settings_size = (size_t)lseek(files[JOB_SETTINGS], 0, SEEK_END);
    JobSettings *settings = map_or_exit(settings_size, MAP_PRIVATE, files[JOB_SETTINGS]);
    job.settings = settings;
    job.state = map_or_exit(sizeof(JobState) + REPLY_ROOM, MAP_SHARED, files[JOB_STATE]);
    job.pid = getpid();
    close(files[JOB_SETTINGS]);
    close(files[JOB_STATE]);
    streams_open(files);
    faults_silence_reports();
    load_filter((struct sock_filter *)(settings + 1));
    JobNotice notice = {.kind = NOTICE_STARTED, .pid = job.pid};
    if (write(CHANNEL, &notice, sizeof notice) != sizeof notice || close(CHANNEL) != 0) {
        _exit(1);
    }
    const char *requests = (const char *)(settings + 1) + settings->filter_size;
    return (Cursor){requests, requests + settings->requests_size};
}

static void on_any_exit(int status, void *unused) {
    (void)unused;
    call_exited(status);
}

void job_prepare(void) {
    scratch = job_map(SCRATCH_ROOM);
    codes = job_scratch(cgrade_function_count * sizeof *codes);
    streams_prepare();
    faults_catch();
    on_exit(on_any_exit, NULL);
}

void job_run(const int files[JOB_FILES]) {
    Cursor requests = set_up(files);
    job.image = dlopen(job.settings->image, RTLD_NOW | RTLD_LOCAL);
    if (job.image == NULL) {
        snprintf(job.state->fault.detail, sizeof job.state->fault.detail, "%s", dlerror());
        fault_raise(FAULT_LOAD, 0);
    }
    size_t scratch_kept = scratch_used;
    while (requests.at < requests.end && job.state->replied < REPLY_ROOM / 2) {
        run_case(&requests);
        scratch_used = scratch_kept;
    }
    job.state->phase = PHASE_DONE;
    _exit(0);
}
