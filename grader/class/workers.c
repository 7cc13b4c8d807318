/* Each worker is a forked process with a socket to the parent. The parent sends an item's number,
 * and the worker sends back a WorkerReply followed by `size` bytes of text. The parent polls all
 * the sockets, and gives the next item to whichever worker replied. When no items are left it shuts
 * the socket, and the worker exits. */
#include "class/workers.h"

#include "base/error.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    size_t size;
    size_t is_failure;
} WorkerReply;

typedef struct {
    pid_t pid; /* 0 if there is none */
    size_t item;
} Worker;

typedef struct {
    const Workers *plan;
    Worker *workers;
    struct pollfd *sockets; /* parallel to the workers; -1 where there is none */
    size_t count;
    size_t handed_out, collected;
} Pool;

static bool send_all(int socket, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent =
            TEMP_FAILURE_RETRY(send(socket, (const char *)data + done, size - done, MSG_NOSIGNAL));
        if (sent <= 0) {
            return false;
        }
        done += (size_t)sent;
    }
    return true;
}

static bool receive_all(int socket, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t received = TEMP_FAILURE_RETRY(recv(socket, (char *)data + done, size - done, 0));
        if (received <= 0) {
            return false;
        }
        done += (size_t)received;
    }
    return true;
}

static void serve(const Workers *plan, int socket) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Sandbox) sandbox = sandbox_open(plan->trust, &error);
    bool is_ready =
        sandbox != NULL && (plan->secrets == NULL || sandbox_prove(sandbox, plan->secrets, &error));
    size_t item = 0;
    while (receive_all(socket, &item, sizeof item)) {
        g_autoptr(GString) answer = g_string_new(is_ready ? "" : error->message);
        if (is_ready) {
            plan->work(item, sandbox, answer, plan->context);
        }
        WorkerReply reply = {answer->len, !is_ready};
        if (!send_all(socket, &reply, sizeof reply) || !send_all(socket, answer->str, reply.size)) {
            return;
        }
    }
}

static _Noreturn void become_worker(const Pool *pool, pid_t parent, int socket) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
        _exit(STATUS_FAULT);
    }
    for (size_t i = 0; i < pool->count; i++) {
        if (pool->sockets[i].fd >= 0) {
            close(pool->sockets[i].fd);
        }
    }
    serve(pool->plan, socket);
    exit(STATUS_OK);
}

static bool start_worker(Pool *pool, size_t slot, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return fail_fault(error, "cannot start a worker: %s", g_strerror(errno));
    }
    pool->sockets[slot].fd = ends[0];
    pid_t parent = getpid();
    fflush(NULL);
    pid_t pid = fork();
    if (pid == 0) {
        become_worker(pool, parent, ends[1]);
    }
    int cause = errno;
    close(ends[1]);
    pool->workers[slot].pid = MAX(pid, 0);
    return pid > 0 || fail_fault(error, "cannot start a worker: %s", g_strerror(cause));
}

/* Returns the worker's wait status. */
static int end_worker(Pool *pool, size_t slot, bool by_force) {
    pid_t pid = pool->workers[slot].pid;
    int status = 0;
    if (pool->sockets[slot].fd >= 0) {
        shutdown(pool->sockets[slot].fd, SHUT_RDWR);
        close(pool->sockets[slot].fd);
    }
    if (pid > 0) {
        if (by_force) {
            kill(pid, SIGKILL);
        }
        TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    }
    pool->workers[slot].pid = 0;
    pool->sockets[slot].fd = -1;
    return status;
}

static bool hand_out(Pool *pool, size_t slot, GError **error) {
    if (pool->handed_out == pool->plan->item_count) {
        end_worker(pool, slot, false);
        return true;
    }
    Worker *worker = &pool->workers[slot];
    if (worker->pid == 0 && !start_worker(pool, slot, error)) {
        return false;
    }
    worker->item = pool->handed_out++;
    /* If the worker has just died, that shows when its reply is awaited. */
    send_all(pool->sockets[slot].fd, &worker->item, sizeof worker->item);
    return true;
}

/* Sets `text` to the answer, or to the failure and returns false. */
static bool receive_reply(Pool *pool, size_t slot, GString *text) {
    int socket = pool->sockets[slot].fd;
    WorkerReply reply;
    if (receive_all(socket, &reply, sizeof reply) &&
        receive_all(socket, g_string_set_size(text, reply.size)->str, reply.size)) {
        return !reply.is_failure;
    }
    int status = end_worker(pool, slot, true);
    if (WIFSIGNALED(status)) {
        g_string_printf(text, "the grading process died (%s)", g_strsignal(WTERMSIG(status)));
    } else {
        g_string_printf(text, "the grading process exited with status %d", WEXITSTATUS(status));
    }
    return false;
}

static bool collect_from(Pool *pool, size_t slot, GError **error) {
    size_t item = pool->workers[slot].item;
    g_autoptr(GString) text = g_string_new("");
    bool is_answer = receive_reply(pool, slot, text);
    Bytes answer = is_answer ? (Bytes){text->str, text->len} : bytes_of("");
    pool->collected++;
    return hand_out(pool, slot, error) &&
           pool->plan->collect(item, answer, is_answer ? NULL : text->str, pool->plan->context,
                               error);
}

static bool run_pool(Pool *pool, GError **error) {
    for (size_t slot = 0; slot < pool->count; slot++) {
        if (!hand_out(pool, slot, error)) {
            return false;
        }
    }
    while (pool->collected < pool->plan->item_count) {
        if (TEMP_FAILURE_RETRY(poll(pool->sockets, pool->count, -1)) < 0) {
            return fail_fault(error, "cannot wait for the workers: %s", g_strerror(errno));
        }
        for (size_t slot = 0; slot < pool->count; slot++) {
            if (pool->sockets[slot].revents != 0 && !collect_from(pool, slot, error)) {
                return false;
            }
        }
    }
    return true;
}

size_t workers_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores)
                                                           : g_get_num_processors();
}

bool workers_run(const Workers *workers, GError **error) {
    size_t wanted = workers->worker_count > 0 ? workers->worker_count : workers_cores();
    size_t count = MIN(wanted, workers->item_count);
    g_autofree Worker *slots = g_new0(Worker, count);
    g_autofree struct pollfd *sockets = g_new(struct pollfd, count);
    for (size_t slot = 0; slot < count; slot++) {
        sockets[slot] = (struct pollfd){.fd = -1, .events = POLLIN};
    }
    Pool pool = {workers, slots, sockets, count, 0, 0};
    bool is_done = run_pool(&pool, error);
    for (size_t slot = 0; slot < count; slot++) {
        end_worker(&pool, slot, true);
    }
    return is_done;
}
