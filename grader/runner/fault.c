/* Turns whatever ends a call early into a Fault. The sanitizers are asked through their hooks,
 * so there is no report to parse and no time spent naming source lines. */
#include "runner/runner.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
#include <unwind.h>

enum { SIGNAL_STACK = 256 * 1024, DEEPEST_FRAME = 256 };

bool is_image(const struct dl_phdr_info *object) {
    return strcmp(object->dlpi_name, job.settings->image) == 0;
}

static int find_offset(struct dl_phdr_info *object, size_t size, void *address) {
    (void)size;
    uintptr_t offset = *(uintptr_t *)address - object->dlpi_addr;
    for (size_t i = 0; i < object->dlpi_phnum && is_image(object); i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && offset - segment->p_vaddr < segment->p_memsz) {
            *(uintptr_t *)address = offset;
            return 1;
        }
    }
    return 0;
}

uintptr_t image_offset(uintptr_t address) {
    return dl_iterate_phdr(find_offset, &address) != 0 ? address : 0;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *depth) {
    Fault *fault = &job.state->fault;
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    /* A return address may already belong to the next line. */
    uintptr_t offset = image_offset(is_exact != 0 ? address : address - 1);
    if (offset != 0 && fault->frame_count < MAX_FRAMES) {
        fault->frames[fault->frame_count++] = offset;
    }
    return ++*(int *)depth < DEEPEST_FRAME ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Each stage may itself fault on wrecked memory, so the most useful comes first. */
void fault_raise(FaultKind kind, int code) {
    static volatile sig_atomic_t stage;
    Fault *fault = &job.state->fault;
    if (getpid() != job.pid) {
        _exit(128 + code);
    }
    if (stage == 0) {
        stage = 1;
        fault->kind = kind;
        fault->code = code;
        int depth = 0;
        _Unwind_Backtrace(add_frame, &depth);
    }
    if (stage == 1) {
        stage = 2;
        fflush_unlocked(stdout);
    }
    _exit(1);
}

void fault_missing(const char *function) {
    snprintf(job.state->fault.what, sizeof job.state->fault.what, "%s", function);
    fault_raise(FAULT_MISSING, 0);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    (void)context;
    if (getpid() != job.pid) {
        _exit(128 + number);
    }
    enum { STACK_LIMIT = 32 << 20, LARGEST_FRAME = 1 << 30 };
    uintptr_t address = info->si_code == SI_KERNEL ? UINTPTR_MAX : (uintptr_t)info->si_addr;
    if (job.state->fault.kind == FAULT_NONE) {
        job.state->fault.address = address;
    }
    uintptr_t depth = job.stack_top - address;
    bool is_overflow = number == SIGSEGV && depth > STACK_LIMIT / 2 && depth < LARGEST_FRAME &&
                       info->si_code == SEGV_MAPERR;
    fault_raise(is_overflow ? FAULT_STACK : FAULT_SIGNAL, number);
}

/* Not __asan_on_error: that is called under a lock which locating a local or a global needs. */
static void on_bad_access(const char *report) {
    (void)report;
    Fault *fault = &job.state->fault;
    snprintf(fault->what, sizeof fault->what, "%s", __asan_get_report_description());
    fault->address = __asan_get_report_access_size();
    fault_locate(__asan_get_report_address());
    fault_raise(FAULT_ADDRESS, __asan_get_report_access_type());
}

/* A report is printed before its hook runs, and must not pass for the student's output. */
void faults_silence_reports(void) {
    if (__sanitizer_set_report_fd != NULL) {
        __sanitizer_set_report_fd((void *)(intptr_t)open("/dev/null", O_WRONLY));
    }
}

void faults_catch(void) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE,  SIGILL, SIGABRT,
                                SIGTRAP, SIGSYS, SIGXCPU, SIGXFSZ};
    if (__asan_set_error_report_callback != NULL) {
        __asan_set_error_report_callback(on_bad_access);
    }
    sigaltstack(&(stack_t){.ss_sp = job_map(SIGNAL_STACK), .ss_size = SIGNAL_STACK}, NULL);
    struct sigaction action = {.sa_sigaction = on_signal,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        sigaction(fatal[i], &action, NULL);
    }
    program_invocation_short_name = ""; /* a failed assert would start with our name */
}

void fault_locate(const void *address) {
    Region *region = &job.state->fault.region;
    void *start = NULL;
    size_t size = 0;
    const char *kind =
        __asan_locate_address((void *)address, region->name, sizeof region->name, &start, &size);
    if (kind == NULL || start == NULL) {
        return;
    }
    snprintf(region->kind, sizeof region->kind, "%s", kind);
    region->offset = (int64_t)((uintptr_t)address - (uintptr_t)start);
    region->size = size;
    heap_describe(start, region);
}

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers and the stubs call these by name
EXPORT void __ubsan_on_report(void);
EXPORT void __cgrade_missing(const char *function);

void __ubsan_on_report(void) {
    Fault *fault = &job.state->fault;
    const char *kind = NULL;
    const char *message = NULL;
    const char *file = NULL;
    unsigned line = 0;
    unsigned column = 0;
    char *address = NULL;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    snprintf(fault->what, sizeof fault->what, "%s", kind);
    snprintf(fault->detail, sizeof fault->detail, "%s", message);
    fault->address = line;
    fault_raise(FAULT_UNDEFINED, (int)column);
}

void __cgrade_missing(const char *function) {
    fault_missing(function);
}
// NOLINTEND(bugprone-reserved-identifier)
