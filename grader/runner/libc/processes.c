/* Processes, threads, signals and the ways to end. */
#include "runner/call.h"
#include "runner/fault.h"
#include "runner/libc/wrap.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Programs seed rand() with it. */
enum { FIXED_PID = 4242 };

static pid_t real_pid(pid_t pid) {
    return pid == FIXED_PID && !job.settings->may_fork ? job.pid : pid;
}

/* cgrade takes a death by one of these for the machine's doing, unless the code sent it. */
static int noted_signal(int number) {
    job.state->sent_kill |= number == SIGKILL || number == SIGTERM;
    return number;
}

/* Whether the command only tidies a terminal, so that nothing is lost when it is not run. */
static bool is_cosmetic(const char *command) {
    static const char *const words[] = {"pause", "cls", "clear", "color", "title", "chcp", "mode"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strncasecmp(command, words[i], strlen(words[i])) == 0) {
            return true;
        }
    }
    return false;
}

static int quick_status;

static void end_quickly(void) {
    call_exited(quick_status);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
WRAP(pid_t, getpid, (void)) {
    return job.settings->may_fork ? getpid() : FIXED_PID;
}

WRAP(int, kill, (pid_t pid, int number)) {
    return kill(real_pid(pid), noted_signal(number));
}

WRAP(int, sigqueue, (pid_t pid, int number, union sigval value)) {
    return sigqueue(real_pid(pid), noted_signal(number), value);
}

WRAP(int, raise, (int number)) {
    return raise(noted_signal(number));
}

WRAP(int, pthread_kill, (pthread_t thread, int number)) {
    return pthread_kill(thread, noted_signal(number));
}

WRAP(pid_t, fork, (void)) {
    if (!job.settings->may_fork) {
        fault_raise(FAULT_FORK);
    }
    fflush(stdout);
    pid_t child = fork();
    job.state->lacked_tasks |= child < 0;
    return child;
}

EXPORT __typeof__(pthread_create) __cgrade_pthread_create;

int __cgrade_pthread_create(pthread_t *thread, const pthread_attr_t *options,
                            void *(*start)(void *), void *argument) {
    int status = pthread_create(thread, options, start, argument);
    job.state->lacked_tasks |= status == EAGAIN;
    return status;
}

/* Beginners clear the screen this way, and should lose nothing by it. */
WRAP(int, system, (const char *command)) {
    fflush(stdout);
    if (command != NULL && is_cosmetic(command) && !job.settings->may_fork) {
        return 0;
    }
    if (job.settings->may_fork) {
        return system(command);
    }
    refuse(REFUSED_COMMAND, command != NULL ? command : "", CALLER);
    errno = EPERM;
    return command != NULL ? -1 : 0;
}

WRAP(void, _exit, (int status)) {
    call_exited(status);
}
WRAP_ALSO(_Exit, _exit);

/* Handlers run last first, so ours must be there before any of the student's. */
__attribute__((constructor)) static void catch_quick_exit(void) {
    at_quick_exit(end_quickly);
}

WRAP(void, quick_exit, (int status)) {
    quick_status = status;
    quick_exit(status);
}
// NOLINTEND(bugprone-reserved-identifier)
