#include "runner/handlers.h"

#include "runner/fault.h"
#include "runner/heap.h"
#include "runner/sanitizers.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SIGNAL_STACK = 256 * 1024 };

static uintptr_t stack_size;

static bool is_on_own_stack(uintptr_t address) {
    pthread_attr_t thread;
    void *start = NULL;
    size_t size = 0;
    if (syscall(SYS_gettid) == getpid()) {
        return job.stack_top - address < stack_size;
    }
    return pthread_getattr_np(pthread_self(), &thread) == 0 &&
           pthread_attr_getstack(&thread, &start, &size) == 0 && address - (uintptr_t)start < size;
}

/* gcc calls a nested function through a few instructions that it writes on the stack. The stack can
 * be read and written, so a refused access there is an attempt to run them. */
static bool allow_trampoline(const siginfo_t *info) {
    uintptr_t address = (uintptr_t)info->si_addr;
    return info->si_signo == SIGSEGV && info->si_code == SEGV_ACCERR && is_on_own_stack(address) &&
           mprotect((void *)(address & -(uintptr_t)getpagesize()), 1,
                    PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    if (allow_trampoline(info)) {
        return;
    }
    if (getpid() != job.pid) {
        _exit(128 + number);
    }
    enum { LARGEST_FRAME = 1 << 30 };
    uintptr_t address = info->si_code == SI_KERNEL ? UINTPTR_MAX : (uintptr_t)info->si_addr;
    if (job.state->fault.kind == FAULT_NONE) {
        job.state->fault.address = address;
        job.state->fault.signal = number;
    }
    uintptr_t depth = job.stack_top - address;
    bool is_overflow = number == SIGSEGV && depth > stack_size / 2 && depth < LARGEST_FRAME &&
                       info->si_code == SEGV_MAPERR;
    fault_raise(is_overflow ? FAULT_STACK : FAULT_SIGNAL);
}

/* Not __asan_on_error: that is called under a lock which locating a local or a global needs. */
static void on_bad_access(const char *report) {
    (void)report;
    Fault *fault = &job.state->fault;
    snprintf(fault->check, sizeof fault->check, "%s", __asan_get_report_description());
    fault->size = __asan_get_report_access_size();
    fault->is_write = __asan_get_report_access_type() != 0;
    heap_locate(__asan_get_report_address());
    fault_raise(FAULT_ADDRESS);
}

void handlers_silence_reports(void) {
    if (__sanitizer_set_report_fd != NULL) {
        __sanitizer_set_report_fd((void *)(intptr_t)open("/dev/null", O_WRONLY));
    }
}

void handlers_install(void) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE,  SIGILL, SIGABRT,
                                SIGTRAP, SIGSYS, SIGXCPU, SIGXFSZ};
    if (__asan_set_error_report_callback != NULL) {
        __asan_set_error_report_callback(on_bad_access);
    }
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack_size = stack.rlim_cur;
    sigaltstack(&(stack_t){.ss_sp = job_map(SIGNAL_STACK), .ss_size = SIGNAL_STACK}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        sigaction(fatal[i], &action, NULL);
    }
    program_invocation_short_name = ""; /* a failed assert would start with our name */
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers and the stubs call these by name
EXPORT void __ubsan_on_report(void);
EXPORT void __cgrade_missing(const char *function);
EXPORT void __wrap___ubsan_handle_vla_bound_not_positive(void *place, uintptr_t length);

/* `int list[n]` is harmless for an empty list. ASan sees any use of an element. */
void __wrap___ubsan_handle_vla_bound_not_positive(void *place, uintptr_t length) {
    if (length != 0) {
        __ubsan_handle_vla_bound_not_positive_abort(place, length);
    }
}

void __ubsan_on_report(void) {
    Fault *fault = &job.state->fault;
    const char *kind = NULL;
    const char *message = NULL;
    const char *file = NULL;

    char *address = NULL;
    __ubsan_get_current_report_data(&kind, &message, &file, &fault->line, &fault->column, &address);
    snprintf(fault->check, sizeof fault->check, "%s", kind);
    snprintf(fault->detail, sizeof fault->detail, "%s", message);
    fault_raise(FAULT_UNDEFINED);
}

void __cgrade_missing(const char *function) {
    fault_missing(function);
}
// NOLINTEND(bugprone-reserved-identifier)
