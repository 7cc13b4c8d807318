#include "execute/runner.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

enum { START_MILLISECONDS = 60000, LAST_WORDS_MILLISECONDS = 1000, STREAM_SLACK = 64 << 10 };

/* Where addresses are random in 32 bits and that cannot be turned off, an older sanitizer finds its
 * own taken at about one start in four. */
enum { MAX_STARTS = 20 };

/* A lower limit on a user's tasks may be why a thread or a process could not start. */
enum { AMPLE_TASKS = 4096 };

/* The runner handles signals, leaks and reports itself. New blocks are filled with the same garbage
 * on every run, and the quarantine is small so that a sweep touches few pages. */
static const char *const ENVIRONMENT[] = {
    "ASAN_OPTIONS=detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
    "use_sigaltstack=0:malloc_context_size=0:allocator_may_return_null=1:quarantine_size_mb=1:"
    "thread_local_quarantine_size_kb=64:max_malloc_fill_size=1048576:malloc_fill_byte=190:"
    "detect_odr_violation=0:detect_stack_use_after_return=0:verify_asan_link_order=0:"
    "strict_memcmp=0:print_legend=0:print_summary=0",
    "UBSAN_OPTIONS=symbolize=0", "MALLOC_PERTURB_=65", "TZ=UTC", NULL};

/* The sanitizers make a frame many times as large, and what fits in the usual 8 MB should fit here.
 * Endless recursion must still run out of stack before it runs out of memory. */
static size_t stack_size(const Limits *limits) {
    return CLAMP(limits->memory / 4, USUAL_STACK, LARGEST_STACK);
}

/* The standard streams are files too, and must have room to pass their own limit. */
static size_t largest_file(const Limits *limits) {
    return MAX(limits->file_size, limits->output + STREAM_SLACK);
}

static bool start(Runner *runner, GError **error) {
    const Limits *limits = runner->limits;
    size_t file_size = largest_file(limits);
    if (!inherited_require(RLIMIT_FSIZE, file_size, error)) {
        return false;
    }
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair) != 0) {
        return fail_fault(error, "cannot make a channel to the runner: %s", g_strerror(errno));
    }
    g_autofree char *path = g_build_filename(work_dir_path(runner->library), "runner", NULL);
    g_autofree char *options =
        g_strconcat(*ENVIRONMENT, runner->has_wide_guards ? ":redzone=256" : "", NULL);
    const char *environment[G_N_ELEMENTS(ENVIRONMENT)];
    memcpy(environment, ENVIRONMENT, sizeof environment);
    environment[0] = options;
    Launch launch = {(const char *[]){path, NULL},
                     environment,
                     runner->work_dir,
                     runner->library,
                     .file_size = file_size,
                     .stack = stack_size(limits),
                     .is_server = true,
                     .channel = pair[1],
                     .processes = limits->processes};
    runner->process = process_start(runner->sandbox, &launch, error);
    runner->channel = pair[0];

    close(pair[1]);
    return runner->process != NULL;
}

static void stop(Runner *runner) {
    g_clear_pointer(&runner->process, process_free);
    if (runner->channel >= 0) {
        close(runner->channel);
        runner->channel = -1;
    }
}

Runner *runner_new(Sandbox *sandbox, Owner owner, Bytes executable, const Limits *limits,
                   GError **error) {
    g_autoptr(Runner) runner = g_new(Runner, 1);
    *runner = (Runner){sandbox, limits, .channel = -1,
                       .filter = sandbox_child_filter(sandbox, limits->processes > 0)};
    bool started = (runner->library = work_dir_new(sandbox, owner, error)) != NULL &&
                   (runner->work_dir = work_dir_new(sandbox, owner, error)) != NULL &&
                   work_dir_put(runner->library, "runner", executable, error) &&
                   start(runner, error);
    return started ? g_steal_pointer(&runner) : NULL;
}

void runner_set_limits(Runner *runner, const Limits *limits) {
    const Limits *old = runner->limits;
    if (largest_file(old) != largest_file(limits) || stack_size(old) != stack_size(limits) ||
        old->processes != limits->processes) {
        stop(runner);
        runner->filter = sandbox_child_filter(runner->sandbox, limits->processes > 0);
    }
    runner->limits = limits;
}

void runner_set_wide_guards(Runner *runner, bool are_wide) {
    stop(runner);
    runner->has_wide_guards = are_wide;
}

void runner_dismiss(const Runner *runner) {
    if (runner != NULL) {
        shutdown(runner->channel, SHUT_RDWR);
    }
}

void runner_free(Runner *runner) {
    stop(runner);
    g_clear_pointer(&runner->work_dir, work_dir_free);
    g_clear_pointer(&runner->library, work_dir_free);
    g_free(runner);
}

bool runner_install(Runner *runner, Bytes image, GError **error) {
    return work_dir_put(runner->library, "image.so", image, error);
}

static bool make_files(Runner *runner, JobSettings *settings, Bytes requests,
                       int files[JOB_FILES]) {
    Bytes filter = runner->filter;
    g_snprintf(settings->image, sizeof settings->image, "%s/image.so",
               work_dir_path(runner->library));
    settings->memory_limit = runner->limits->memory;
    settings->output_limit = runner->limits->output;
    settings->filter_size = filter.size;
    settings->requests_size = requests.size;
    settings->own_pid_mark = FILTER_OWN_PID;
    settings->may_fork = runner->limits->processes > 0;
    bool made = true;
    for (size_t i = 0; i < JOB_FILES; i++) {
        made &= (files[i] = memfd_create("cgrade", MFD_CLOEXEC)) >= 0;
    }
    struct iovec parts[] = {{settings, sizeof *settings},
                            {(char *)filter.data, filter.size},
                            {(char *)requests.data, requests.size}};
    return made && ftruncate(files[JOB_STATE], sizeof(JobState) + REPLY_ROOM) == 0 &&
           writev(files[JOB_SETTINGS], parts, 3) ==
               (ssize_t)(sizeof *settings + filter.size + requests.size);
}

static bool send_files(int channel, const int files[JOB_FILES]) {
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(JOB_FILES * sizeof(int))];
    } control = {.space = {0}};
    control.header = (struct cmsghdr){.cmsg_len = CMSG_LEN(JOB_FILES * sizeof(int)),
                                      .cmsg_level = SOL_SOCKET,
                                      .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&control.header), files, JOB_FILES * sizeof(int));
    struct msghdr message = {.msg_iov = &(struct iovec){"j", 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    return sendmsg(channel, &message, MSG_NOSIGNAL) == 1;
}

/* A runner that has gone counts as a job that was killed. */
static bool receive_notice(Runner *runner, int milliseconds, JobNotice *notice) {
    struct pollfd channel = {runner->channel, POLLIN, 0};
    if (TEMP_FAILURE_RETRY(poll(&channel, 1, milliseconds)) <= 0) {
        return false;
    }
    if (read(runner->channel, notice, sizeof *notice) != sizeof *notice) {
        *notice = (JobNotice){.kind = NOTICE_ENDED, .signal = SIGKILL};
    }
    return true;
}

static void close_files(const RunnerJob *job) {
    for (size_t i = 0; i < JOB_FILES; i++) {
        close(job->files[i]);
    }
}

/* If the runner does not take the job, it is ended, and `said` is its output. */
static bool hand_over(Runner *runner, RunnerJob *job, Arena *arena, Bytes *said) {
    JobNotice notice;
    if (send_files(runner->channel, job->files) &&
        receive_notice(runner, START_MILLISECONDS, &notice) && notice.kind == NOTICE_STARTED) {
        job->pid = notice.pid;
        return true;
    }
    *said = process_finish(runner->process, 0.1, SIZE_MAX, arena).output;
    stop(runner);
    return false;
}

/* Only the main thread may start a runner, which dies with the thread that started it. One that
 * hung is not tried again. */
static bool start_and_hand_over(Runner *runner, RunnerJob *job, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    Bytes said = bytes_of("");
    gint64 end = g_get_monotonic_time() + (gint64)START_MILLISECONDS * 1000;
    for (int starts = 0; starts < MAX_STARTS && g_get_monotonic_time() < end; starts++) {
        if (runner->process == NULL && gettid() == getpid() && !start(runner, error)) {
            return false;
        }
        if (runner->process != NULL && hand_over(runner, job, arena, &said)) {
            return true;
        }
    }
    return inherited_require(RLIMIT_NPROC, AMPLE_TASKS, error) &&
           fail_fault(error,
                      "the runner or its sanitizers cannot start; try 'cgrade doctor'%s%.1000s",
                      said.size > 0 ? "\n" : "", said.data);
}

bool job_start(Runner *runner, JobSettings settings, Bytes requests, RunnerJob *job,
               GError **error) {
    *job = (RunnerJob){0};
    bool started = (make_files(runner, &settings, requests, job->files) ||
                    fail_fault(error, "cannot make a job: %s", g_strerror(errno))) &&
                   start_and_hand_over(runner, job, error);
    if (!started) {
        close_files(job);
    }
    return started;
}

bool job_wait(Runner *runner, RunnerJob *job, int milliseconds) {
    job->has_ended = job->has_ended || receive_notice(runner, milliseconds, &job->end);
    return job->has_ended;
}

void job_stop(Runner *runner, RunnerJob *job, bool asks_first) {
    if (asks_first && !job_wait(runner, job, 0)) {
        kill(job->pid, SIGXCPU);
    }
    if (!job_wait(runner, job, asks_first ? LAST_WORDS_MILLISECONDS : 0)) {
        job->was_killed = true;
        kill(job->pid, SIGKILL);
    }
    /* Code that may start processes may also signal them, so it could have stopped the runner. Do
     * not wait for that one: it is replaced anyway. */
    job_wait(runner, job, runner->limits->processes > 0 ? 0 : START_MILLISECONDS);
}

Bytes job_read(const RunnerJob *job, int file, size_t start, size_t size, Arena *arena) {
    char *data = arena_own(arena, g_malloc(size + 1), g_free);
    ssize_t got = pread(job->files[file], data, size, (off_t)start);
    data[MAX(got, 0)] = '\0';
    return (Bytes){data, (size_t)MAX(got, 0)};
}

/* Student code can forge its state, but all that it gains here is to go ungraded. */
static bool machine_was_fair(const Runner *runner, const RunnerJob *job, GError **error) {
    JobState state = {0};
    (void)!pread(job->files[JOB_STATE], &state, offsetof(JobState, input_marks), 0);
    bool has_runner = job->end.pid == job->pid;
    /* Unless student code may start processes, it can signal none, so the loss is not its doing. */
    if (!has_runner && runner->limits->processes == 0) {
        return fail_fault(error, "the runner was ended from outside");
    }
    bool is_killed = job->end.signal == SIGKILL || job->end.signal == SIGTERM;
    if (has_runner && is_killed && !job->was_killed && state.sent_kill == 0) {
        return inherited_require(RLIMIT_CPU, RLIM_INFINITY, error) &&
               fail_fault(
                   error,
                   "the code was ended from outside (%s); the machine may have run out of memory",
                   g_strsignal(job->end.signal));
    }
    return (state.fault.kind != FAULT_STACK ||
            inherited_require(RLIMIT_STACK, stack_size(runner->limits), error)) &&
           (state.lacked_tasks == 0 || inherited_require(RLIMIT_NPROC, AMPLE_TASKS, error));
}

bool job_close(Runner *runner, RunnerJob *job, GError **error) {
    bool was_fair = machine_was_fair(runner, job, error);
    close_files(job);
    if (runner->limits->processes > 0) {
        stop(runner);
    }
    if (!was_fair) {
        work_dir_empty(runner->work_dir, NULL);
        return false;
    }
    return work_dir_empty(runner->work_dir, error) &&
           (job->end.status == 0 ||
            work_dir_has_space(runner->work_dir, runner->limits->file_size) ||
            fail_fault(error, "the scratch folder is full"));
}
