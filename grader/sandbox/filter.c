/* There are two filters. The base filter lists the calls that are allowed, so a call that a later
 * kernel adds is refused without any change here. A refused call fails with ENOSYS, which makes the
 * C library fall back to an older call where there is one.
 *
 * These are left out on purpose: sockets, tracing, pidfds, sessions and process groups, namespaces,
 * io_uring, IPC, keyrings, scheduling, hard links, fallocate (it can pass the file size limit), and
 * all that changes a file's mode, owner, times or attributes, which Landlock does not govern.
 *
 * The child filter is loaded on top of the base filter, and takes away what only a server needs.
 * Both are exported as plain BPF, so that a process can load them without libseccomp or malloc. */
#include "sandbox/filter.h"

#include "sandbox/state.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

static const char ALLOWED[] =
    /* descriptors */
    "read write readv writev pread64 pwrite64 preadv pwritev lseek close close_range dup "
    "dup2 dup3 pipe pipe2 poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait "
    "epoll_pwait eventfd2 recvmsg sendmsg recvfrom sendto ftruncate fsync fdatasync "
    "flock memfd_create "
    /* paths */
    "creat stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
    "readlinkat getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat "
    "renameat2 symlink symlinkat mknodat umask "
    /* memory */
    "brk mmap munmap mremap mprotect madvise msync "
    /* processes and threads */
    "fork vfork execve exit exit_group wait4 waitid futex set_tid_address set_robust_list rseq "
    "arch_prctl prctl sched_yield sched_getaffinity getrlimit getrusage "
    /* signals */
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending "
    "rt_sigtimedwait sigaltstack signalfd4 restart_syscall pause kill tgkill rt_sigqueueinfo "
    /* time */
    "clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep alarm setitimer "
    "getitimer timer_create timer_settime timer_gettime timer_delete "
    /* information about the process and the machine */
    "getpid getppid gettid getuid geteuid getgid getegid getgroups getpgrp getpgid getsid uname "
    "sysinfo getrandom getcpu";

typedef struct {
    const char *call;
    struct scmp_arg_cmp when;
} Rule;

#define EQUALS(index, value)                                                                       \
    { index, SCMP_CMP_EQ, value, 0 }
#define DIFFERS(index, value)                                                                      \
    { index, SCMP_CMP_NE, value, 0 }
#define MASKED(index, mask, value)                                                                 \
    { index, SCMP_CMP_MASKED_EQ, mask, value }

enum {
    ESCAPING_CLONE = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                     CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT | CLONE_PTRACE,
    SHARED_ANONYMOUS = MAP_SHARED | MAP_ANONYMOUS,
};

static const Rule ALLOWED_WHEN[] = {
    {"clone", MASKED(0, ESCAPING_CLONE, 0)},
    {"prlimit64", EQUALS(0, 0)},
    /* Commands with a higher number include F_SETOWN, which can aim a signal at any process. */
    {"fcntl", {1, SCMP_CMP_LE, F_SETLKW, 0}},
    {"fcntl", EQUALS(1, F_DUPFD_CLOEXEC)},
    {"ioctl", EQUALS(1, TCGETS)},
    {"ioctl", EQUALS(1, TIOCGWINSZ)},
    {"ioctl", EQUALS(1, FIONREAD)},
    /* Before its third version, Landlock lets O_TRUNC empty a file that is not opened to write. */
    {"open", MASKED(1, O_TRUNC, 0)},
    {"open", MASKED(1, O_ACCMODE, O_WRONLY)},
    {"open", MASKED(1, O_ACCMODE, O_RDWR)},
    {"openat", MASKED(2, O_TRUNC, 0)},
    {"openat", MASKED(2, O_ACCMODE, O_WRONLY)},
    {"openat", MASKED(2, O_ACCMODE, O_RDWR)},
};

static const Rule SIGNALS_TO_OTHERS[] = {
    {"kill", DIFFERS(0, FILTER_OWN_PID)},
    {"tgkill", DIFFERS(0, FILTER_OWN_PID)},
    {"rt_sigqueueinfo", DIFFERS(0, FILTER_OWN_PID)},
};

static const Rule NEW_PROCESS = {"clone", MASKED(0, CLONE_THREAD, 0)};

/* Shared memory could evade the memory limit, because its pages can be dropped from the resident
 * size while they stay in memory. */
static const Rule SHARED_MEMORY = {"mmap", MASKED(3, SHARED_ANONYMOUS, SHARED_ANONYMOUS)};

/* A kernel with seccomp filters gets as far as reading the NULL program. */
bool filter_is_available(void) {
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL) != 0 && errno == EFAULT;
}

/* Setting the API level saves libseccomp from asking the kernel for it. A call through another ABI,
 * such as the 32-bit one, kills the process. */
static scmp_filter_ctx filter_new(uint32_t otherwise) {
    seccomp_api_set(3);
    scmp_filter_ctx filter = seccomp_init(otherwise);
    seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    return filter;
}

/* libseccomp skips a call that this architecture lacks. */
static bool add_calls(scmp_filter_ctx filter, uint32_t action, const char *names) {
    g_auto(GStrv) calls = g_strsplit(names, " ", 0);
    for (char **call = calls; *call != NULL; call++) {
        if (seccomp_rule_add(filter, action, seccomp_syscall_resolve_name(*call), 0) != 0) {
            return false;
        }
    }
    return true;
}

static bool add_rules(scmp_filter_ctx filter, uint32_t action, const Rule *rules, size_t count) {
    for (const Rule *rule = rules; rule < rules + count; rule++) {
        int call = seccomp_syscall_resolve_name(rule->call);
        if (seccomp_rule_add_array(filter, action, call, 1, &rule->when) != 0) {
            return false;
        }
    }
    return true;
}

/* Releases the filter and returns its BPF program, which is empty if anything failed. */
static Bytes export_filter(Arena *arena, scmp_filter_ctx filter, bool is_complete) {
    int file = is_complete ? memfd_create("filter", MFD_CLOEXEC) : -1;
    Bytes program = {NULL, 0};
    if (file >= 0 && seccomp_export_bpf(filter, file) == 0) {
        size_t size = (size_t)lseek(file, 0, SEEK_CUR);
        char *data = arena_alloc(arena, size, 1);
        program = (Bytes){data, pread(file, data, size, 0) == (ssize_t)size ? size : 0};
    }
    if (file >= 0) {
        close(file);
    }
    seccomp_release(filter);
    return program;
}

Bytes filter_base(Sandbox *sandbox) {
    if (sandbox->has_seccomp && sandbox->base_filter.size == 0) {
        scmp_filter_ctx filter = filter_new(SCMP_ACT_ERRNO(ENOSYS));
        /* Arranged as a binary tree, the filter loads in half the time. */
        seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2);
        bool done = add_calls(filter, SCMP_ACT_ALLOW, ALLOWED) &&
                    add_rules(filter, SCMP_ACT_ALLOW, ALLOWED_WHEN, G_N_ELEMENTS(ALLOWED_WHEN));
        sandbox->base_filter = export_filter(sandbox->arena, filter, done);
    }
    return sandbox->base_filter;
}

static bool add_no_processes(scmp_filter_ctx filter) {
    return add_calls(filter, SCMP_ACT_KILL_PROCESS, "fork vfork") &&
           add_rules(filter, SCMP_ACT_KILL_PROCESS, &NEW_PROCESS, 1) &&
           add_rules(filter, SCMP_ACT_ERRNO(EPERM), &SHARED_MEMORY, 1);
}

/* Whether Landlock or a private user id already keeps signals within the sandbox. */
static bool contains_signals(const Sandbox *sandbox) {
    return sandbox->landlock >= LANDLOCK_WITH_SCOPES || sandbox->first_user >= PRIVATE_USERS;
}

Bytes sandbox_child_filter(Sandbox *sandbox, bool may_fork) {
    Bytes *program = &sandbox->child_filters[may_fork];
    if (sandbox->has_seccomp && program->size == 0) {
        scmp_filter_ctx filter = filter_new(SCMP_ACT_ALLOW);
        const uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
        size_t signal_rules =
            may_fork && contains_signals(sandbox) ? 0 : G_N_ELEMENTS(SIGNALS_TO_OTHERS);
        bool done = add_calls(filter, refuse, "memfd_create") &&
                    add_rules(filter, refuse, SIGNALS_TO_OTHERS, signal_rules) &&
                    (may_fork || add_no_processes(filter));
        *program = export_filter(sandbox->arena, filter, done);
    }
    return *program;
}

Bytes filter_isolated(Sandbox *sandbox) {
    static const Rule WHEN[] = {{"write", EQUALS(0, STDOUT_FILENO)},
                                {"mmap", MASKED(3, MAP_ANONYMOUS, MAP_ANONYMOUS)}};
    if (sandbox->has_seccomp && sandbox->isolated_filter.size == 0) {
        scmp_filter_ctx filter = filter_new(SCMP_ACT_ERRNO(EPERM));
        bool done = add_calls(filter, SCMP_ACT_ALLOW,
                              "brk munmap mremap mprotect madvise sigaltstack futex exit_group") &&
                    add_rules(filter, SCMP_ACT_ALLOW, WHEN, G_N_ELEMENTS(WHEN));
        sandbox->isolated_filter = export_filter(sandbox->arena, filter, done);
    }
    return sandbox->isolated_filter;
}

bool filter_load(Bytes filter) {
    struct sock_filter code[BPF_MAXINSNS];
    size_t count = filter.size / sizeof *code;
    if (count == 0 || count > BPF_MAXINSNS) {
        errno = EINVAL;
        return false;
    }
    memcpy(code, filter.data, filter.size);
    for (size_t i = 0; i < count; i++) {
        if (code[i].k == FILTER_OWN_PID) {
            code[i].k = (uint32_t)getpid();
        }
    }
    struct sock_fprog program = {(unsigned short)count, code};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
}
