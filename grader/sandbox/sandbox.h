/* Runs programs under confinement and limits, and reports the facts (docs/security.md). */
#pragma once

#include "base/file.h"

#include <sys/types.h>

/* One process's scratch space and the protections that work on this machine. Its programs are
 * ended and its folders removed when it is closed, or when this process dies in any way. A forked
 * worker opens its own and leaves its parent's alone. */
typedef struct Sandbox Sandbox;

/* `trust` allows running with whatever protections there are, even none. */
Sandbox *sandbox_open(bool trust, GError **error);
void sandbox_close(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_close)

/* Proves that confined code cannot open any of these NULL-terminated files and folders. Unless the
 * sandbox is trusting, a failure is a fault that gives the cause and the remedy. */
bool sandbox_prove(Sandbox *sandbox, const char *const *secrets, GError **error);

/* The names of the protections that hold, ending with NULL. The sandbox owns them. */
const char *const *sandbox_protections(const Sandbox *sandbox);

/* Whose code works in a room. Under root each is a different unprivileged user. */
typedef enum { OWNER_STUDENT, OWNER_INSTRUCTOR } Owner;

/* A private folder, freed before its sandbox. Nothing that confined code does there can misdirect
 * these functions. */
typedef struct WorkDir WorkDir;

WorkDir *work_dir_new(Sandbox *sandbox, Owner owner, GError **error);
void work_dir_free(WorkDir *work_dir);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WorkDir, work_dir_free)
const char *work_dir_path(const WorkDir *work_dir);

/* `name` has no slash. What is put in a room can be read and executed by its owner. Confined code
 * cannot change a mode, so a program that was linked in a room runs only once it is put again. */
bool work_dir_put(WorkDir *work_dir, const char *name, Bytes content, GError **error);
bool work_dir_get(WorkDir *work_dir, const char *name, Arena *arena, Bytes *content,
                  GError **error);
bool work_dir_empty(WorkDir *work_dir, GError **error);

/* Whether its disk can take that many bytes and a few more files. */
bool work_dir_has_space(const WorkDir *work_dir, size_t size);

typedef struct {
    const char *const *argv;        /* argv[0] is a path, or a name on cgrade's PATH */
    const char *const *environment; /* added to PATH, LC_ALL=C and TMPDIR; may be NULL */
    WorkDir *work_dir;              /* the working folder, and the only writable place */
    const WorkDir *library;         /* also readable and executable, or NULL; has the same owner */
    size_t file_size;

    /* A server gets `channel` as descriptor 3. It may fork, and its children may signal themselves;
     * each of them must load sandbox_child_filter() before it runs foreign code. */
    bool is_server;
    int channel;
    size_t processes; /* how many more each child of a server may start */
} Launch;

/* A confined program with all that it has started. Its stack limit is 32 MB, it dumps no core, and
 * its addresses are the same on every run where the machine allows that. */
typedef struct Process Process;

/* Standard input is empty. A program that cannot be started is a fault. */
Process *process_start(Sandbox *sandbox, const Launch *launch, GError **error);

/* Kills whatever is left of it, and waits until that is gone. Its rooms must outlive it. */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

typedef struct {
    double cpu;       /* seconds so far, of the program and its descendants, living or not */
    bool is_runnable; /* some thread wants the CPU, so time passing is not its own waiting */
    size_t memory;    /* resident bytes */
    size_t processes; /* living, the program itself included */
    size_t threads;
    size_t disk; /* bytes in its room, each entry counting as at least 4 KB */
} Usage;

/* It looks through all the machine's processes, which takes about a millisecond. */
Usage process_usage(Process *process);

/* The same for just one of its processes, and far quicker. */
Usage process_member_usage(const Process *process, pid_t member);

typedef enum { END_EXITED, END_SIGNALLED, END_TIME, END_MEMORY, END_OUTPUT } Ending;

typedef struct {
    Ending ending;
    int code;     /* the exit status or signal */
    Bytes output; /* the start of its standard output and error, merged; a NUL follows it */
} Facts;

/* Waits for the end, or brings it about past `seconds` of running and waiting (a busy machine adds
 * nothing), `memory` bytes or 1 MB of output. With no seconds it ends the program at once. */
Facts process_finish(Process *process, double seconds, size_t memory, Arena *arena);

/* Stands for the child's own process id in the filter below. */
enum { FILTER_OWN_PID = 0x7ffffff1 };

/* A seccomp program, as `struct sock_filter` items, for a server's child: no signals to others, and
 * death by SIGSYS for starting a process. With `may_fork` it may start them, and also signal them
 * where another protection keeps signals within the sandbox. Empty if there is no seccomp. The
 * sandbox owns it. */
Bytes sandbox_child_filter(Sandbox *sandbox, bool may_fork);
