#include "runner/child.h"

#include "runner/call.h"
#include "runner/fault.h"
#include "runner/handlers.h"
#include "runner/image.h"
#include "runner/job.h"
#include "runner/scratch.h"
#include "runner/snapshot.h"
#include "runner/streams.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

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

/* Any failure here ends the child before NOTICE_STARTED, which cgrade takes as a fault of ours.
 */
static Cursor set_up(const int files[JOB_FILES]) {
    size_t settings_size = (size_t)lseek(files[JOB_SETTINGS], 0, SEEK_END);
    JobSettings *settings = job_map_file(settings_size, MAP_PRIVATE, files[JOB_SETTINGS]);
    job.settings = settings;
    job.state = job_map_file(sizeof(JobState) + REPLY_ROOM, MAP_SHARED, files[JOB_STATE]);
    job.pid = getpid();
    close(files[JOB_SETTINGS]);
    close(files[JOB_STATE]);
    streams_open(files);
    handlers_silence_reports();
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
    call_finish_program();
    call_exited(status);
}

void child_prepare(void) {
    scratch_prepare();
    streams_prepare();
    handlers_install();
    on_exit(on_any_exit, NULL);
}

void child_run(const int files[JOB_FILES]) {
    Cursor requests = set_up(files);
    if (job.settings->is_inspected) {
        fault_witness = (FaultWitness){snapshot_add_frame, snapshot_add_memory};
    }
    image_load();
    scratch_keep();
    while (requests.at < requests.end && job.state->replied < REPLY_ROOM / 2) {
        run_case(&requests);
        scratch_release();
    }
    job.state->phase = PHASE_DONE;
    _exit(0);
}
