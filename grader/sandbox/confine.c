/* The child gives up its rights one step at a time, in the order of STEPS, and then runs its entry
 * function. The order matters, since each step may take away something that an earlier one needs.
 *
 * The child is made by vfork, which is quick however large the parent is. It shares our memory
 * until it calls execve, so it must neither allocate nor change that memory. The Landlock rules and
 * the seccomp filters are therefore built beforehand, in the parent.
 *
 * The child reports a step that fails through a close-on-exec pipe. An exit status would not do,
 * because the program itself could exit with any status. */
#include "sandbox/confine.h"

#include "base/error.h"
#include "sandbox/filter.h"
#include "sandbox/inherited.h"
#include "sandbox/janitor.h"
#include "sandbox/landlock.h"
#include "sandbox/state.h"
#include "sandbox/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

/* Descriptor numbers in the child. */
enum { CHANNEL = 3, REPORT = 4, FIRST_UNUSED = 5 };
enum { SPARE_TASKS = 1024 };

typedef struct {
    const Sandbox *sandbox;
    const Confined *confined;
    const Launch *launch;
    pid_t *group;
    int rules;  /* the Landlock ruleset, or -1 */
    int report; /* the pipe that takes a SetupFailure */
    Bytes base_filter, child_filter;
} Child;

typedef struct {
    size_t step;
    int cause;
} SetupFailure;

static bool enter_session(Child *child) {
    /* The slot is shared memory, so the janitor knows of this process before any step can fail. */
    *child->group = getpid();
    return setsid() >= 0;
}

static bool enter_work_dir(Child *child) {
    umask(077);
    return fchdir(child->launch->work_dir->folder) == 0;
}

static bool limit(unsigned resource, rlim_t most) {
    struct rlimit now;
    if (getrlimit(resource, &now) != 0) {
        return false;
    }
    most = MIN(most, now.rlim_max);
    return setrlimit(resource, &(struct rlimit){most, most}) == 0;
}

/* This limit only stops a fork bomb between two measurements of usage. The kernel counts all of a
 * user's tasks, so if the child runs as our own user, the machine's existing tasks are added. */
static rlim_t task_limit(const Launch *launch) {
    struct sysinfo machine = {0};
    if (launch->work_dir->user == 0) {
        sysinfo(&machine);
    }
    return machine.procs + launch->processes + SPARE_TASKS;
}

static bool set_limits(Child *child) {
    return limit(RLIMIT_CORE, 0) && limit(RLIMIT_STACK, MAX(child->launch->stack, USUAL_STACK)) &&
           limit(RLIMIT_FSIZE, child->launch->file_size) && limit(RLIMIT_NOFILE, OPEN_FILES) &&
           limit(RLIMIT_NPROC, task_limit(child->launch)) &&
           (child->launch->address_space == 0 || limit(RLIMIT_AS, child->launch->address_space));
}

/* Failures are ignored: a container may refuse either setting, and neither is needed for safety. */
static bool set_preferences(Child *child G_GNUC_UNUSED) {
    personality(ADDR_NO_RANDOMIZE);
    int score = open("/proc/self/oom_score_adj", O_WRONLY | O_CLOEXEC);
    if (score >= 0) {
        (void)!write(score, "1000", 4); /* If memory runs out, the kernel kills this first. */
        close(score);
    }
    return true;
}

static bool restrict_files(Child *child) {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           (child->rules < 0 || landlock_enter(child->rules));
}

/* Each descriptor is first copied to a high number, because it may now have a number that another
 * one is about to take. */
static bool arrange_descriptors(Child *child) {
    int null = open("/dev/null", O_RDWR);
    int output = child->confined->output >= 0 ? child->confined->output : null;
    int channel = child->launch->is_server ? child->launch->channel : null;
    int wanted[] = {null, output, output, [CHANNEL] = channel, [REPORT] = child->report};
    for (int i = 0; i < FIRST_UNUSED; i++) {
        wanted[i] = fcntl(wanted[i], F_DUPFD, FIRST_UNUSED);
        if (wanted[i] < 0) {
            return false;
        }
    }
    child->report = wanted[REPORT];
    for (int i = 0; i < FIRST_UNUSED; i++) {
        bool is_kept = i < CHANNEL || (i == CHANNEL && child->launch->is_server);
        if (dup3(wanted[i], i, is_kept ? 0 : O_CLOEXEC) < 0) {
            return false;
        }
    }
    child->report = REPORT;
    closefrom(FIRST_UNUSED);
    return true;
}

/* These are raw system calls, because the C library's wrappers would also change the user of the
 * parent's threads. */
static bool drop_privileges(Child *child) {
    uid_t user = child->launch->work_dir->user;
    if (user != 0 &&
        (syscall(SYS_setgroups, 0, NULL) != 0 || syscall(SYS_setresgid, user, user, user) != 0 ||
         syscall(SYS_setresuid, user, user, user) != 0)) {
        return false;
    }
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[2] = {0};
    return syscall(SYS_capset, &header, none) == 0;
}

/* This must follow the change of user, which would cancel it. The parent may already have died. */
static bool die_with_parent(Child *child) {
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == child->sandbox->opener;
}

static bool reset_signals(Child *child G_GNUC_UNUSED) {
    for (int number = 1; number < NSIG; number++) {
        signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    return sigprocmask(SIG_SETMASK, &none, NULL) == 0;
}

static bool restrict_calls(Child *child) {
    return !child->sandbox->has_seccomp ||
           (filter_load(child->base_filter) &&
            (child->launch->is_server || filter_load(child->child_filter)));
}

static bool run_entry(Child *child) {
    return child->confined->entry(child->confined->data);
}

static const struct {
    bool (*take)(Child *child);
    const char *name;
} STEPS[] = {
    {enter_session, "starting a session"},
    {enter_work_dir, "entering its folder"},
    {set_preferences, "setting preferences"},
    {restrict_files, "applying Landlock"},
    {arrange_descriptors, "arranging descriptors"},
    {set_limits, "setting limits"},
    {drop_privileges, "dropping privileges"},
    {die_with_parent, "tying it to cgrade"},
    {reset_signals, "resetting signals"},
    {restrict_calls, "applying seccomp"},
    {run_entry, "executing it"},
};

static _Noreturn void take_steps(Child child) {
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        if (!STEPS[i].take(&child)) {
            SetupFailure failure = {i, errno};
            (void)!write(child.report, &failure, sizeof failure);
            _exit(1);
        }
    }
    _exit(0);
}

/* Signals are blocked so that none of our handlers runs in the child, which shares our memory. */
static pid_t spawn(const Child *child) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    pid_t pid = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
    if (pid == 0) {
        take_steps(*child); // NOLINT(clang-analyzer-unix.Vfork)
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return pid;
}

static bool fail_to_start(const Child *child, const char *step, int cause, GError **error) {
    const char *program = child->confined->program;
    const char *remedy = "";
    if (cause == EACCES && program != NULL) {
        remedy = g_str_has_prefix(program, child->sandbox->folder)
                     ? "; set TMPDIR to a folder in which programs may be executed"
                     : "; it must be installed where any user may execute it";
    }
    return fail_fault(error, "cannot start %s: %s: %s%s", program != NULL ? program : "the probe",
                      step, g_strerror(cause), remedy);
}

static bool start(Child *child, GError **error) {
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0) {
        return fail_to_start(child, "making a pipe", errno, error);
    }
    child->report = report[1];
    bool done = spawn(child) > 0 || fail_to_start(child, "making a process", errno, error);
    close(report[1]);
    SetupFailure failure;
    if (done && TEMP_FAILURE_RETRY(read(report[0], &failure, sizeof failure)) == sizeof failure) {
        janitor_end_group(child->group);
        done = fail_to_start(child, STEPS[failure.step].name, failure.cause, error);
    }
    close(report[0]);
    return done;
}

/* Without Landlock, only file modes keep the program from writing to `launch->library`. The base
 * filter stops it from changing those modes. */
static bool prepare_files(Child *child, GError **error) {
    const Launch *launch = child->launch;
    if (child->sandbox->landlock > 0) {
        child->rules = landlock_rules(child->sandbox, launch, child->confined->program);
        return child->rules >= 0 || fail_to_start(child, "making Landlock rules", errno, error);
    }
    if (launch->library != NULL && launch->library->user != 0) {
        tree_make_read_only(launch->library->folder);
    }
    fchmod(launch->work_dir->folder, 0700);
    return true;
}

pid_t *confine_start(Sandbox *sandbox, const Confined *confined, GError **error) {
    const Launch *launch = confined->launch;
    Child child = {.sandbox = sandbox,
                   .confined = confined,
                   .launch = launch,
                   .group = janitor_find_slot(sandbox),
                   .rules = -1,
                   .base_filter = filter_base(sandbox),
                   .child_filter =
                       sandbox_child_filter(sandbox, !launch->is_server || launch->processes > 0)};
    /* An empty filter means "no seccomp here" to a server's children, so one that could not be
     * built must be a fault now. */
    bool done =
        (child.group != NULL || fail_to_start(&child, "counting programs", EAGAIN, error)) &&
        (!sandbox->has_seccomp || child.child_filter.size > 0 ||
         fail_to_start(&child, "building a seccomp filter", errno, error)) &&
        prepare_files(&child, error) && start(&child, error);
    if (child.rules >= 0) {
        close(child.rules);
    }
    return done ? child.group : NULL;
}
