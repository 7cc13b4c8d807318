/* The kernel's resource limits cannot bound memory under AddressSanitizer, or the total time of
 * several processes. So the parent measures the program's whole session through /proc while it
 * collects the output, and kills the process group when a limit is passed.
 *
 * A program is charged for CPU time and for time asleep. It is charged almost nothing while it
 * waits for a CPU, so that a busy machine does not change the outcome. */
#include "sandbox/process.h"

#include "base/error.h"
#include "sandbox/confine.h"
#include "sandbox/janitor.h"
#include "sandbox/state.h"
#include "sandbox/tree.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 1 << 20, POLL_MILLISECONDS = 10, MEASURE_MILLISECONDS = 50 };

/* A longer gap between two measurements means that cgrade itself was stopped or had no CPU, so no
 * more than this is charged. */
static const double LONGEST_GAP = 0.1;

/* A program that is ready to run for this many seconds is charged at least one, even if /proc shows
 * less. That ends it in bounded time however busy the machine is. */
static const double BUSY_MACHINE_FACTOR = 50;

struct Process {
    const Sandbox *sandbox;
    const WorkDir *work_dir;
    pid_t *group; /* the janitor's slot, or NULL once the program has been ended */
    int status;   /* the wait status, once `group` is NULL */
    int output;
    int ended;       /* a pidfd, readable once it has ended; -1 on a kernel without pidfds */
    int proc_folder; /* /proc/PID, held open because its Landlock rule lapses otherwise */
    double cpu;      /* the seconds charged so far, which never decrease */
    double last_measured;
    double seen;     /* the CPU time that /proc showed at the last measurement */
    double vanished; /* CPU time that /proc once showed and no longer does */
};

typedef struct {
    char **argv, **environment;
} ExecArguments;

static bool execute(void *data) {
    const ExecArguments *command = data;
    execve(command->argv[0], command->argv, command->environment);
    return false;
}

/* A compiler that is installed elsewhere looks for its assembler and linker beside itself. */
static char **environment_for(const Launch *launch, const char *program) {
    g_autofree char *folder = g_path_get_dirname(program);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_autofree char *path = g_strconcat("PATH=", folder, ":/usr/local/bin:/usr/bin:/bin", NULL);
    g_autofree char *temporary = g_strconcat("TMPDIR=", launch->work_dir->path, NULL);
    /* A tool's messages are read in plain ASCII. Student code expects a terminal's UTF-8. */
    g_strv_builder_add_many(all, path, launch->is_server ? "LC_ALL=C.UTF-8" : "LC_ALL=C", temporary,
                            NULL);
    /* Where `gcc` is ccache, that looks for a home folder unless it is given one of its own. */
    if (!launch->is_server) {
        g_strv_builder_add_many(all, "CCACHE_DISABLE=1", "CCACHE_DIR=.", NULL);
    }
    if (launch->environment != NULL) {
        g_strv_builder_addv(all, (const char **)launch->environment);
    }
    return g_strv_builder_end(all);
}

/* A relative path starts from the work directory. The caller frees the result. */
static char *locate(const Launch *launch, GError **error) {
    const char *name = launch->argv[0];
    if (strchr(name, '/') != NULL) {
        return g_canonicalize_filename(name, launch->work_dir->path);
    }
    g_autofree char *found = g_find_program_in_path(name);
    if (found == NULL) {
        (void)fail_fault(error, "cannot start %s: it is not installed, or not on the PATH", name);
        return NULL;
    }
    return g_canonicalize_filename(found, NULL);
}

static pid_t *start_program(Sandbox *sandbox, const Launch *launch, int output, GError **error) {
    char *program = locate(launch, error);
    if (program == NULL) {
        return NULL;
    }
    g_auto(GStrv) argv = g_strdupv((char **)launch->argv);
    g_free(argv[0]);
    argv[0] = program;
    g_auto(GStrv) environment = environment_for(launch, program);
    ExecArguments command = {argv, environment};
    return confine_start(sandbox, &(Confined){launch, program, output, execute, &command}, error);
}

Process *process_start(Sandbox *sandbox, const Launch *launch, GError **error) {
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0) {
        (void)fail_fault(error, "cannot make a pipe: %s", g_strerror(errno));
        return NULL;
    }
    pid_t *group = start_program(sandbox, launch, output[1], error);
    close(output[1]);
    if (group == NULL) {
        close(output[0]);
        return NULL;
    }
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    g_autofree char *entry = g_strdup_printf("/proc/%d", *group);
    Process *process = g_new(Process, 1);
    *process = (Process){.sandbox = sandbox,
                         .work_dir = launch->work_dir,
                         .group = group,
                         .output = output[0],
                         .ended = (int)syscall(SYS_pidfd_open, *group, 0),
                         .proc_folder = open(entry, O_PATH | O_CLOEXEC)};
    return process;
}

static void end(Process *process) {
    if (process->group != NULL) {
        process->status = janitor_end_group(process->group);
        process->group = NULL;
    }
}

void process_free(Process *process) {
    if (process == NULL) {
        return;
    }
    if (process->sandbox->opener == getpid()) {
        end(process);
    }
    const int files[] = {process->output, process->ended, process->proc_folder};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        if (files[i] >= 0) {
            close(files[i]);
        }
    }
    g_free(process);
}

static double now(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* When a child ends and its parent ignores SIGCHLD, its CPU time disappears from /proc, so any drop
 * is added to `vanished`. A child's time is also missing for an instant while it is being reaped,
 * so a drop is confirmed by measuring again. */
static Usage measure(Process *process) {
    Usage usage = usage_of_session(*process->group);
    if (usage.cpu < process->seen) {
        usage = usage_of_session(*process->group);
        process->vanished += MAX(0, process->seen - usage.cpu);
    }
    process->seen = usage.cpu;
    double least = usage.is_runnable
                       ? MIN(now() - process->last_measured, LONGEST_GAP) / BUSY_MACHINE_FACTOR
                       : 0;
    process->cpu = MAX(usage.cpu + process->vanished, process->cpu + least);
    process->last_measured = now();
    return usage;
}

Usage process_usage(Process *process) {
    Usage usage = process->group != NULL ? measure(process) : (Usage){0};
    usage.cpu = process->cpu;
    usage.disk = tree_size(process->work_dir->folder);
    return usage;
}

Usage process_member_usage(const Process *process, pid_t member) {
    Usage usage = usage_of_process(member);
    usage.disk = tree_size(process->work_dir->folder);
    return usage;
}

/* This does not reap the leader, so its id cannot be reused before the whole group has been killed.
 */
static bool has_ended(const Process *process) {
    siginfo_t info = {0};
    return process->group == NULL ||
           waitid(P_PID, (id_t)*process->group, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

/* Reads the output that is waiting, stopping just past the limit. Returns false at its end. */
static bool drain(const Process *process, GString *output) {
    char buffer[16384];
    ssize_t count = 1;
    while (output->len <= OUTPUT_LIMIT &&
           (count = read(process->output, buffer, sizeof buffer)) > 0) {
        g_string_append_len(output, buffer, count);
    }
    return count != 0;
}

/* Returns the limit that was passed, or END_EXITED if the program ended by itself. */
static Ending watch(Process *process, double seconds, size_t memory, GString *output) {
    struct pollfd events[] = {{process->output, POLLIN, 0}, {process->ended, POLLIN, 0}};
    double last = now();
    double waited = 0;
    while (!has_ended(process)) {
        poll(events, G_N_ELEMENTS(events), POLL_MILLISECONDS);
        if (!drain(process, output)) {
            events[0].fd = -1;
        }
        if (output->len > OUTPUT_LIMIT) {
            return END_OUTPUT;
        }
        double gap = MIN(now() - last, LONGEST_GAP);
        if (gap * 1000 < MEASURE_MILLISECONDS || has_ended(process)) {
            continue;
        }
        last = now();
        Usage usage = process_usage(process);
        waited += usage.is_runnable ? 0 : gap;
        if (usage.memory > memory) {
            return END_MEMORY;
        }
        if (usage.cpu + waited > seconds) {
            return END_TIME;
        }
    }
    return END_EXITED;
}

Facts process_finish(Process *process, double seconds, size_t memory, Arena *arena) {
    g_autoptr(GString) output = g_string_new(NULL);
    Ending limit = has_ended(process) ? END_EXITED
                   : seconds > 0      ? watch(process, seconds, memory, output)
                                      : END_TIME;
    end(process);
    drain(process, output);

    bool is_signalled = WIFSIGNALED(process->status);
    Facts facts = {.ending = is_signalled ? END_SIGNALLED : END_EXITED,
                   .code = is_signalled ? WTERMSIG(process->status) : WEXITSTATUS(process->status),
                   .output =
                       arena_bytes(arena, (Bytes){output->str, MIN(output->len, OUTPUT_LIMIT)})};
    if (output->len > OUTPUT_LIMIT) {
        facts.ending = END_OUTPUT;
    } else if (limit != END_EXITED && is_signalled && facts.code == SIGKILL) {
        facts.ending = limit;
    }
    return facts;
}
