/* A process that is killed by SIGKILL cannot clean up after itself, so a child called the janitor
 * does it. The two share a list of the confined process groups, in shared memory.
 *
 * The janitor sleeps until PR_SET_PDEATHSIG tells it that its parent has died. Waiting for a pipe
 * to close would not do, because a forked worker would inherit the pipe and keep it open. The
 * janitor has its own session and name, so that Ctrl-C or a signal sent to cgrade by name misses
 * it. */
#include "sandbox/janitor.h"

#include "base/error.h"
#include "sandbox/scratch.h"
#include "sandbox/state.h"
#include "sandbox/usage.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEATH_CHECKS = 500, DEATH_CHECK_MICROSECONDS = 10000 };

pid_t *janitor_find_slot(const Sandbox *sandbox) {
    for (size_t i = 0; i < MAX_PROGRAMS; i++) {
        if (sandbox->janitor.groups[i] == 0) {
            return &sandbox->janitor.groups[i];
        }
    }
    return NULL;
}

int janitor_end_group(pid_t *group) {
    pid_t leader = *group;
    kill(-leader, SIGKILL);
    kill(leader, SIGKILL);
    /* The slot is cleared before reaping, after which another process could be given this id. */
    *group = 0;
    int leader_status = SIGKILL;
    while (waitpid(leader, &leader_status, 0) < 0 && errno == EINTR) {
    }
    while (waitpid(-leader, NULL, __WALL) > 0 || errno == EINTR) {
    }
    return leader_status;
}

/* These processes are not the janitor's children, so it polls instead of waiting for them. */
static void end_orphans(pid_t group) {
    kill(-group, SIGKILL);
    for (int i = 0; i < DEATH_CHECKS && usage_of_session(group).processes > 0; i++) {
        g_usleep(DEATH_CHECK_MICROSECONDS);
    }
}

static _Noreturn void run_janitor(const Sandbox *sandbox, const sigset_t *blocked) {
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
    scratch_remove(sandbox);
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
        run_janitor(sandbox, &all);
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return sandbox->janitor.pid > 0 ||
           fail_fault(error, "cannot start a process: %s", g_strerror(errno));
}

void janitor_stop(Sandbox *sandbox) {
    Janitor *janitor = &sandbox->janitor;
    for (size_t i = 0; janitor->groups != NULL && i < MAX_PROGRAMS; i++) {
        if (janitor->groups[i] != 0) {
            janitor_end_group(&janitor->groups[i]);
        }
    }
    scratch_remove(sandbox);
    if (janitor->pid > 0) {
        kill(janitor->pid, SIGKILL);
        while (waitpid(janitor->pid, NULL, 0) < 0 && errno == EINTR) {
        }
    }
}
