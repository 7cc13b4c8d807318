/* The seccomp filters alone, call by call. Each attempt is made twice: it must work without the
 * filters and be refused with them. All aim at a process and a file that this test made. */
#include "support/test.h"

#include "sandbox/sandbox.h"
#include "sandbox/state.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/keyctl.h>
#include <linux/openat2.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WORKED, REFUSED, FAILED, KILLED = 128 + SIGSYS };

/* A container's own filter or a hardened kernel may refuse these before we do. */
enum { ALWAYS_WORKS, MAY_BE_ABSENT };

typedef struct {
    const char *name;
    int availability;
    long number;
    long arguments[6];
} Attempt;

static Sandbox *sandbox;
static pid_t victim;

static int set_up(void **state G_GNUC_UNUSED) {
    sandbox = sandbox_open(true, NULL);
    assert_non_null(sandbox);
    sandbox->landlock = 0; /* the filters must not count on the other protections */
    sandbox->first_user = 0;
    victim = fork();
    if (victim == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sleep(600);
        _exit(0);
    }
    return victim < 0;
}

static int tear_down(void **state G_GNUC_UNUSED) {
    kill(victim, SIGKILL);
    waitpid(victim, NULL, 0);
    sandbox_close(sandbox);
    return 0;
}

/* With `child_filter` empty there are no filters at all. */
static int outcome_of(long (*act)(const Attempt *), const Attempt *attempt, Bytes child_filter) {
    Bytes base = filter_base(sandbox);
    if (base.size == 0) {
        skip();
    }
    pid_t child = fork();
    if (child == 0) {
        signal(SIGSYS, SIG_DFL);
        signal(SIGSEGV, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
        if (child_filter.size > 0 && !(filter_load(base) && filter_load(child_filter))) {
            _exit(FAILED);
        }
        _exit(act(attempt) >= 0 ? WORKED : errno == ENOSYS || errno == EPERM ? REFUSED : FAILED);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static long call(const Attempt *attempt) {
    const long *a = attempt->arguments;
    return syscall(attempt->number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

static void assert_stopped(const Attempt *attempts, size_t count, bool may_fork, int wanted) {
    for (const Attempt *attempt = attempts; attempt < attempts + count; attempt++) {
        if (outcome_of(call, attempt, sandbox_child_filter(sandbox, may_fork)) != wanted) {
            fail_msg("%s was not stopped", attempt->name);
        }
        if (attempt->availability == ALWAYS_WORKS &&
            outcome_of(call, attempt, (Bytes){0}) != WORKED) {
            fail_msg("%s does not work even without the filters", attempt->name);
        }
    }
}

#define TRY(name, ...)                                                                             \
    {                                                                                              \
#name, ALWAYS_WORKS, SYS_##name, {                                                         \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define TRY_IF_THERE(name, ...)                                                                    \
    {                                                                                              \
#name, MAY_BE_ABSENT, SYS_##name, {                                                        \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define ASSERT_REFUSED(attempts) assert_stopped(attempts, G_N_ELEMENTS(attempts), true, REFUSED)

TEST(other_processes_are_out_of_reach) {
    siginfo_t info = {.si_code = SI_QUEUE};
    struct rlimit limits;
    char byte = 0;
    struct iovec piece = {&byte, 1};
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    struct f_owner_ex owner = {F_OWNER_PID, victim};
    const Attempt attempts[] = {
        TRY(kill, victim, SIGWINCH),
        TRY(tkill, victim, SIGWINCH),
        TRY(tgkill, victim, victim, SIGWINCH),
        TRY(rt_sigqueueinfo, victim, SIGWINCH, (long)&info),
        TRY(rt_tgsigqueueinfo, victim, victim, SIGWINCH, (long)&info),
        TRY(fcntl, ends[0], F_SETOWN, victim),
        TRY(fcntl, ends[0], F_SETOWN | 1L << 32, victim),
        TRY(fcntl, ends[0], F_SETOWN_EX, (long)&owner),
        TRY(ioctl, ends[0], FIOSETOWN, (long)&victim),
        TRY(prlimit64, victim, RLIMIT_CPU, 0, (long)&limits),
        TRY(setpriority, PRIO_PROCESS, victim, 19),
        TRY(sched_setaffinity, victim, sizeof cpus, (long)&cpus),
        TRY_IF_THERE(pidfd_open, victim),
        TRY_IF_THERE(ptrace, PTRACE_SEIZE, victim),
        TRY_IF_THERE(process_vm_readv, victim, (long)&piece, 1, (long)&piece, 1),
    };
    ASSERT_REFUSED(attempts);
    close(ends[0]);
    close(ends[1]);
}

TEST(there_is_no_way_out_of_the_group) {
    const Attempt attempts[] = {
        TRY(setsid, 0),
        TRY(setpgid, 0, 0),
        TRY(clone, CLONE_PARENT | SIGCHLD),
        TRY_IF_THERE(clone, CLONE_NEWUSER | SIGCHLD),
        TRY_IF_THERE(unshare, CLONE_NEWUSER),
        TRY_IF_THERE(clone3, 0, 0),
    };
    ASSERT_REFUSED(attempts);
}

TEST(there_are_no_sockets_and_no_stores_outside_the_process) {
    int ends[2];
    char parameters[256] = {0};
    int segment = shmget(IPC_PRIVATE, 4096, 0600);
    assert_ptr_not_equal(shmat(segment, NULL, 0), (void *)-1);
    shmctl(segment, IPC_RMID, NULL);
    const Attempt attempts[] = {
        TRY(socket, AF_INET, SOCK_DGRAM),
        TRY(socket, AF_UNIX, SOCK_STREAM),
        TRY(socketpair, AF_UNIX, SOCK_STREAM, 0, (long)ends),
        TRY(shmat, segment),
        TRY(memfd_create, (long)"hidden"),
        TRY_IF_THERE(io_uring_setup, 1, (long)parameters),
        TRY_IF_THERE(keyctl, KEYCTL_GET_KEYRING_ID, KEY_SPEC_PROCESS_KEYRING, 1),
        TRY_IF_THERE(inotify_init1, 0),
    };
    ASSERT_REFUSED(attempts);
}

TEST(what_landlock_leaves_open_about_a_file_is_closed) {
    const char *path = write_file(scratch_folder(), "file", "text");
    int file = open(path, O_RDWR);
    struct open_how how = {.flags = O_RDONLY | O_TRUNC};
    const Attempt attempts[] = {
        TRY(fchmodat, AT_FDCWD, (long)path, 0600),
        TRY(fchmod, file, 0600),
        TRY(fchownat, AT_FDCWD, (long)path, -1, -1),
        TRY(utimensat, AT_FDCWD, (long)path),
        TRY(truncate, (long)path, 0),
        TRY(openat, AT_FDCWD, (long)path, O_RDONLY | O_TRUNC),
        TRY(openat, AT_FDCWD, (long)path, O_ACCMODE | O_TRUNC),
        TRY(linkat, AT_FDCWD, (long)path, AT_FDCWD, (long)format("%s2", path)),
        TRY_IF_THERE(openat2, AT_FDCWD, (long)path, (long)&how, sizeof how),
        TRY_IF_THERE(setxattr, (long)path, (long)"user.note", (long)"x", 1),
        TRY_IF_THERE(fallocate, file, FALLOC_FL_KEEP_SIZE, 0, 4096),
    };
    ASSERT_REFUSED(attempts);
    close(file);
}

TEST(processes_and_shared_memory_need_permission) {
    const Attempt process = TRY(clone, SIGCHLD);
    const Attempt memory = TRY(mmap, 0, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1);
    assert_stopped(&process, 1, false, KILLED);
    assert_stopped(&memory, 1, false, REFUSED);
    assert_int_equal(outcome_of(call, &process, sandbox_child_filter(sandbox, true)), WORKED);
    assert_int_equal(outcome_of(call, &memory, sandbox_child_filter(sandbox, true)), WORKED);
}

static void *do_nothing(void *argument) {
    return argument;
}

static long use_a_thread_and_a_signal(const Attempt *attempt G_GNUC_UNUSED) {
    pthread_t thread;
    return pthread_create(&thread, NULL, do_nothing, NULL) == 0 &&
                   pthread_join(thread, NULL) == 0 && raise(SIGWINCH) == 0 &&
                   kill(getpid(), SIGWINCH) == 0
               ? 0
               : -1;
}

TEST(threads_and_signals_to_itself_are_allowed) {
    Bytes filter = sandbox_child_filter(sandbox, false);
    assert_int_equal(outcome_of(use_a_thread_and_a_signal, NULL, filter), WORKED);
}

TEST(a_foreign_abi_ends_the_process) {
#ifdef __x86_64__
    const Attempt x32 = {"x32", MAY_BE_ABSENT, SYS_getpid | 0x40000000, {0}};
    assert_stopped(&x32, 1, true, KILLED);
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_processes_are_out_of_reach),
        cmocka_unit_test(there_is_no_way_out_of_the_group),
        cmocka_unit_test(there_are_no_sockets_and_no_stores_outside_the_process),
        cmocka_unit_test(what_landlock_leaves_open_about_a_file_is_closed),
        cmocka_unit_test(processes_and_shared_memory_need_permission),
        cmocka_unit_test(threads_and_signals_to_itself_are_allowed),
        cmocka_unit_test(a_foreign_abi_ends_the_process),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
