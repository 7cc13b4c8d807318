/* Ends the sandbox's programs and removes its folder, however the process that opened it ends.
 *
 * The janitor is a child that sleeps until the kernel tells it that its parent has died. Unlike the
 * end of a pipe, that notice cannot be held back by a forked worker. It has its own session and
 * name, so that a signal meant for cgrade misses it. */
#include "sandbox/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEATH_CHECKS = 500, DEATH_CHECK_MICROSECONDS = 10000 };

int group_end(pid_t *group) {
    pid_t leader = *group;
    kill(-leader, SIGKILL);
    kill(leader, SIGKILL);
    *group = 0; /* before reaping, which frees the id for some other process */
    int leader_status = SIGKILL;
    while (waitpid(leader, &leader_status, 0) < 0 && errno == EINTR) {
    }
    while (waitpid(-leader, NULL, __WALL) > 0 || errno == EINTR) {
    }
    return leader_status;
}

/* They are not the janitor's children, so it cannot wait for them. */
static void end_orphans(pid_t group) {
    kill(-group, SIGKILL);
    for (int i = 0; i < DEATH_CHECKS && session_usage(group).processes > 0; i++) {
        g_usleep(DEATH_CHECK_MICROSECONDS);
    }
}

static void remove_files(const Sandbox *sandbox) {
    tree_remove(AT_FDCWD, sandbox->folder);
    sandbox_sweep(sandbox);
}

static _Noreturn void keep_watch(const Sandbox *sandbox, const sigset_t *blocked) {
    setsid();
    closefrom(0);
    prctl(PR_SET_NAME, "cg-janitor");
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    while (getppid() == sandbox->opener) {
        sigwaitinfo(blocked, NULL);
    }
    for (size_t i = 0; i < MAX_PROGRAMS; i++) {
        if (sandbox->janitor.groups[i] != 0) {
            end_orphans(sandbox->janitor.groups[i]);
        }
    }
    remove_files(sandbox);
    _exit(0);
}

static void unmap_groups(void *groups) {
    munmap(groups, MAX_PROGRAMS * sizeof(pid_t));
}

bool janitor_start(Sandbox *sandbox, GError **error) {
    pid_t *groups = mmap(NULL, MAX_PROGRAMS * sizeof(pid_t), PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (groups == MAP_FAILED) {
        return fail_fault(error, "cannot map memory: %s", g_strerror(errno));
    }
    sandbox->janitor.groups = arena_own(sandbox->arena, groups, unmap_groups);

    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    sandbox->janitor.pid = fork();
    if (sandbox->janitor.pid == 0) {
        keep_watch(sandbox, &all);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return sandbox->janitor.pid > 0 ||
           fail_fault(error, "cannot start a process: %s", g_strerror(errno));
}

void janitor_dismiss(Sandbox *sandbox) {
    Janitor *janitor = &sandbox->janitor;
    for (size_t i = 0; janitor->groups != NULL && i < MAX_PROGRAMS; i++) {
        if (janitor->groups[i] != 0) {
            group_end(&janitor->groups[i]);
        }
    }
    remove_files(sandbox);
    if (janitor->pid > 0) {
        kill(janitor->pid, SIGKILL);
        while (waitpid(janitor->pid, NULL, 0) < 0 && errno == EINTR) {
        }
    }
}
