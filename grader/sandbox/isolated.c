#include "sandbox/isolated.h"

#include <errno.h>
#include <fcntl.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CPU_SECONDS = 2, MOST_SECONDS = 20, MOST_OUTPUT = 1 << 20 };

static bool restrict_to_memory(int output) {
    const int allowed[] = {SCMP_SYS(brk),   SCMP_SYS(munmap),   SCMP_SYS(mremap),
                           SCMP_SYS(futex), SCMP_SYS(mprotect), SCMP_SYS(exit_group)};
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
    int failed = seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(write), 1,
                                  SCMP_A0_32(SCMP_CMP_EQ, (uint32_t)output));
    failed |= seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mmap), 1,
                               SCMP_A3_32(SCMP_CMP_MASKED_EQ, MAP_ANONYMOUS, MAP_ANONYMOUS));
    for (size_t i = 0; i < G_N_ELEMENTS(allowed); i++) {
        failed |= seccomp_rule_add(filter, SCMP_ACT_ALLOW, allowed[i], 0);
    }
    return failed == 0 && seccomp_load(filter) == 0;
}

static _Noreturn void be_child(IsolatedWork *work, const void *data, int output) {
    signal(SIGALRM, SIG_DFL);
    alarm(MOST_SECONDS);
    if (prctl(PR_SET_DUMPABLE, 0) != 0 || prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 ||
        setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_CPU_SECONDS, MOST_CPU_SECONDS}) != 0 ||
        !restrict_to_memory(output)) {
        _exit(1);
    }
    GString *out = g_string_new(NULL);
    work(data, out);
    _exit(write(output, out->str, out->len) == (ssize_t)out->len ? 0 : 1);
}

Bytes isolated_run(Arena *arena, IsolatedWork *work, const void *data) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return bytes_of("");
    }
    pid_t child = fork();
    if (child == 0) {
        be_child(work, data, ends[1]);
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
