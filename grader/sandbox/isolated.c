#include "sandbox/isolated.h"
#include "sandbox/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CPU_SECONDS = 2, MOST_SECONDS = 20, MOST_OUTPUT = 1 << 20 };

static _Noreturn void be_child(IsolatedWork *work, const void *data, int output, Bytes filter) {
    signal(SIGALRM, SIG_DFL);
    alarm(MOST_SECONDS);
    if (prctl(PR_SET_DUMPABLE, 0) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 ||
        setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS}) != 0 ||
        dup2(output, STDOUT_FILENO) < 0 || (filter.size > 0 && !filter_load(filter))) {
        _exit(1);
    }
    GString *out = g_string_new(NULL);
    work(data, out);
    _exit(write(STDOUT_FILENO, out->str, out->len) == (ssize_t)out->len ? 0 : 1);
}

Bytes isolated_run(Sandbox *sandbox, Arena *arena, IsolatedWork *work, const void *data) {
    Bytes filter = filter_isolated(sandbox);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return bytes_of("");
    }
    pid_t child = fork();
    if (child == 0) {
        be_child(work, data, ends[1], filter);
    }
    close(ends[1]);
    GString *out = g_string_new(NULL);
    char buffer[4096];
    ssize_t count = 0;
    while (out->len < MOST_OUTPUT &&
           (count = TEMP_FAILURE_RETRY(read(ends[0], buffer, sizeof buffer))) > 0) {
        g_string_append_len(out, buffer, count);
    }
    close(ends[0]);
    int status = -1;
    if (child > 0) {
        TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    }
    return arena_take(arena, status == 0 ? out : g_string_truncate(out, 0));
}
