#include "judge/server.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

enum { START_MILLISECONDS = 60000, LAST_WORDS_MILLISECONDS = 1000, STREAM_SLACK = 64 << 10 };

/* The runner handles signals, leaks and reports itself. New blocks are filled with the same garbage
 * on every run, and the quarantine is small so that a sweep touches few pages. */
static const char *const ENVIRONMENT[] = {
    "ASAN_OPTIONS=detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
    "use_sigaltstack=0:malloc_context_size=0:allocator_may_return_null=1:quarantine_size_mb=1:"
    "thread_local_quarantine_size_kb=64:max_malloc_fill_size=1048576:malloc_fill_byte=190:"
    "detect_odr_violation=0:detect_stack_use_after_return=0:verify_asan_link_order=0:"
    "print_legend=0:print_summary=0",
    "UBSAN_OPTIONS=symbolize=0", "MALLOC_PERTURB_=65", "TZ=UTC", NULL};

static bool start(Server *server, GError **error) {
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, pair) != 0) {
        return fail_fault(error, "cannot make a channel to the runner: %s", g_strerror(errno));
    }
    g_autofree char *path = g_build_filename(room_path(server->library), "runner", NULL);
    const Limits *limits = server->limits;
    /* The standard streams are files too, and must have room to pass their own limit. */
    Launch launch = {(const char *[]){path, NULL},
                     ENVIRONMENT,
                     server->room,
                     server->library,
                     .file_size = MAX(limits->file_size, limits->output + STREAM_SLACK),
                     .is_server = true,
                     .channel = pair[1],
                     .processes = limits->processes};
    server->process = process_start(server->sandbox, &launch, error);
    server->channel = pair[0];

    close(pair[1]);
    return server->process != NULL;
}

static void stop(Server *server) {
    g_clear_pointer(&server->process, process_free);
    if (server->channel >= 0) {
        close(server->channel);
        server->channel = -1;
    }
}

Server *server_new(Sandbox *sandbox, Owner owner, Bytes runner, const Limits *limits,
                   GError **error) {
    g_autoptr(Server) server = g_new(Server, 1);
    *server = (Server){sandbox, limits, .channel = -1,
                       .filter = sandbox_child_filter(sandbox, limits->processes > 0)};
    bool started = (server->library = room_new(sandbox, owner, error)) != NULL &&
                   (server->room = room_new(sandbox, owner, error)) != NULL &&
                   room_put(server->library, "runner", runner, error) && start(server, error);
    return started ? g_steal_pointer(&server) : NULL;
}

void server_dismiss(const Server *server) {
    if (server != NULL) {
        shutdown(server->channel, SHUT_RDWR);
    }
}

void server_free(Server *server) {
    stop(server);
    g_clear_pointer(&server->room, room_free);
    g_clear_pointer(&server->library, room_free);
    g_free(server);
}

bool server_install(Server *server, Bytes image, GError **error) {
    return room_put(server->library, "image.so", image, error);
}

static bool make_files(Server *server, Order *order, Bytes requests, int files[JOB_FILES]) {
    Bytes filter = server->filter;
    g_snprintf(order->image, sizeof order->image, "%s/image.so", room_path(server->library));
    order->memory_limit = server->limits->memory;
    order->output_limit = server->limits->output;
    order->filter_size = filter.size;
    order->requests_size = requests.size;
    order->own_pid_mark = FILTER_OWN_PID;
    order->may_fork = server->limits->processes > 0;
    bool made = true;
    for (size_t i = 0; i < JOB_FILES; i++) {
        made &= (files[i] = memfd_create("cgrade", MFD_CLOEXEC)) >= 0;
    }
    struct iovec parts[] = {{order, sizeof *order},
                            {(char *)filter.data, filter.size},
                            {(char *)requests.data, requests.size}};
    return made && ftruncate(files[JOB_LEDGER], sizeof(Ledger) + REPLY_ROOM) == 0 &&
           writev(files[JOB_ORDER], parts, 3) ==
               (ssize_t)(sizeof *order + filter.size + requests.size);
}

static bool send_files(int channel, const int files[JOB_FILES]) {
    union {
        struct cmsghdr header;
        char room[CMSG_SPACE(JOB_FILES * sizeof(int))];
    } control = {.room = {0}};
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
static bool receive_news(Server *server, int milliseconds, News *news) {
    struct pollfd channel = {server->channel, POLLIN, 0};
    if (TEMP_FAILURE_RETRY(poll(&channel, 1, milliseconds)) <= 0) {
        return false;
    }
    if (read(server->channel, news, sizeof *news) != sizeof *news) {
        *news = (News){.kind = NEWS_ENDED, .signal = SIGKILL};
    }
    return true;
}

static void close_files(const Job *job) {
    for (size_t i = 0; i < JOB_FILES; i++) {
        close(job->files[i]);
    }
}

bool job_start(Server *server, Order order, Bytes requests, Job *job, GError **error) {
    /* Only where code may start processes is a runner replaced, so others suit any thread. */
    if (server->process == NULL && server->limits->processes == 0) {
        return fail_fault(error, "the runner cannot start; try 'cgrade doctor'");
    }
    if (server->process == NULL && !start(server, error)) {
        return false;
    }
    *job = (Job){0};
    if (!make_files(server, &order, requests, job->files)) {
        g_set_error(error, CGRADE_ERROR, STATUS_FAULT, "cannot make a job: %s", g_strerror(errno));
        close_files(job);
        return false;
    }
    News news;
    if (send_files(server->channel, job->files) &&
        receive_news(server, START_MILLISECONDS, &news) && news.kind == NEWS_STARTED) {
        job->pid = news.pid;
        return true;
    }
    close_files(job);
    g_autoptr(Arena) arena = arena_new();
    Facts facts = process_finish(server->process, 0.1, SIZE_MAX, arena);
    stop(server);
    return fail_fault(error,
                      "the runner or its sanitizers cannot start; try 'cgrade doctor'%s%.1000s",
                      facts.output.size > 0 ? "\n" : "", facts.output.data);
}

bool job_wait(Server *server, Job *job, int milliseconds) {
    job->has_ended = job->has_ended || receive_news(server, milliseconds, &job->end);
    return job->has_ended;
}

void job_stop(Server *server, Job *job, bool asks_first) {
    if (asks_first && !job_wait(server, job, 0)) {
        kill(job->pid, SIGXCPU);
    }
    if (!job_wait(server, job, asks_first ? LAST_WORDS_MILLISECONDS : 0)) {
        kill(job->pid, SIGKILL);
    }
    /* Code that may signal its own kin could have stopped the runner. It is replaced anyway. */
    job_wait(server, job, server->limits->processes > 0 ? 0 : START_MILLISECONDS);
}

Bytes job_read(const Job *job, int file, size_t start, size_t size, Arena *arena) {
    char *data = arena_own(arena, g_malloc(size + 1), g_free);
    ssize_t got = pread(job->files[file], data, size, (off_t)start);
    data[MAX(got, 0)] = '\0';
    return (Bytes){data, (size_t)MAX(got, 0)};
}

bool job_close(Server *server, Job *job, GError **error) {
    close_files(job);
    /* Unless student code may start processes, it can signal none, so the loss is not its doing. */
    if (server->limits->processes == 0 && job->end.pid != job->pid) {
        return fail_fault(error, "the runner was ended from outside");
    }
    if (server->limits->processes > 0) {
        stop(server);
    }
    return room_empty(server->room, error) &&
           (job->end.status == 0 || room_has_space(server->room, server->limits->file_size) ||
            fail_fault(error, "the scratch folder is full"));
}
