/* A confined program from its start to its end. */
#include "sandbox/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 1 << 20, POLL_MILLISECONDS = 10, LOOK_MILLISECONDS = 50 };

/* A longer gap between two looks means that we were stopped or starved ourselves. */
static const double LONGEST_GAP = 0.1;

/* However busy the machine is, this much time spent wanting the CPU counts as a second of it. */
static const double PATIENCE = 50;

struct Process {
    const Sandbox *sandbox;
    const WorkDir *work_dir;
    pid_t *group; /* NULL once it has been ended */
    int status;   /* from then on */
    int output;
    int ended;  /* readable once it has ended; -1 on a kernel without pidfds */
    int anchor; /* its folder in /proc: a Landlock rule there lapses if nothing holds it open */
    double cpu, last_look;
    double seen, vanished; /* CPU time in /proc at the last look, and what has dropped out of it */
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
    g_strv_builder_add_many(all, path, "LC_ALL=C", temporary, NULL);
    if (launch->environment != NULL) {
        g_strv_builder_addv(all, (const char **)launch->environment);
    }
    return g_strv_builder_end(all);
}

/* A relative path is relative to the room. */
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
                         .anchor = open(entry, O_PATH | O_CLOEXEC)};
    return process;
}

static void end(Process *process) {
    if (process->group != NULL) {
        process->status = group_end(process->group);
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
    const int files[] = {process->output, process->ended, process->anchor};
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

/* A child whose parent ignores SIGCHLD takes its time with it when it ends, so that is kept here.
 * Any child's time is also missed for an instant while it is reaped, hence the second look. */
static Usage look(Process *process) {
    Usage usage = session_usage(*process->group);
    if (usage.cpu < process->seen) {
        usage = session_usage(*process->group);
        process->vanished += MAX(0, process->seen - usage.cpu);
    }
    process->seen = usage.cpu;
    double least = usage.is_runnable ? MIN(now() - process->last_look, LONGEST_GAP) / PATIENCE : 0;
    process->cpu = MAX(usage.cpu + process->vanished, process->cpu + least);
    process->last_look = now();
    return usage;
}

Usage process_usage(Process *process) {
    Usage usage = process->group != NULL ? look(process) : (Usage){0};
    usage.cpu = process->cpu;
    usage.disk = tree_size(process->work_dir->folder);
    return usage;
}

Usage process_member_usage(const Process *process, pid_t member) {
    Usage usage = member_usage(member);
    usage.disk = tree_size(process->work_dir->folder);
    return usage;
}

/* It is not reaped yet, so its id stays ours until the whole group has been killed. */
static bool has_ended(const Process *process) {
    siginfo_t info = {0};
    return process->group == NULL ||
           waitid(P_PID, (id_t)*process->group, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
}

/* Takes what there is now, up to just past the limit. False once no more can come. */
static bool drain(const Process *process, GString *output) {
    char buffer[16384];
    ssize_t count = 1;
    while (output->len <= OUTPUT_LIMIT &&
           (count = read(process->output, buffer, sizeof buffer)) > 0) {
        g_string_append_len(output, buffer, count);
    }
    return count != 0;
}

/* Gives the limit that was passed, or END_EXITED if the program ended by itself. */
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
        if (gap * 1000 < LOOK_MILLISECONDS || has_ended(process)) {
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
