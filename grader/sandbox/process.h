/* Starts, measures and ends a confined program. */
#pragma once

#include "sandbox/types.h"
#include "sandbox/usage.h"

/* A confined program with all that it has started. It dumps no core, and
 * its addresses are the same on every run where the machine allows that. */
typedef struct Process Process;

/* Standard input is empty. A program that cannot be started is a fault. */
Process *process_start(Sandbox *sandbox, const Launch *launch, GError **error);

/* Kills whatever is left of it, and waits until that is gone. Free it before its work directories.
 */
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

/* This scans all the machine's processes, which takes about a millisecond. */
Usage process_usage(Process *process);

/* The usage of just one of its processes, which is far quicker to find. */
Usage process_member_usage(const Process *process, pid_t member);

typedef enum { END_EXITED, END_SIGNALLED, END_TIME, END_MEMORY, END_OUTPUT } Ending;

/* How a program ended. The caller decides what that means. */
typedef struct {
    Ending ending;
    int code;     /* the exit status or signal */
    Bytes output; /* the start of its standard output and error, merged; a NUL follows it */
} Facts;

/* Waits for the program to end. Kills it once it passes `seconds` of CPU time and sleep, `memory`
 * bytes, or 1 MB of output. Waiting for a busy CPU hardly counts. With 0 seconds it is killed at
 * once. The output is in the arena. */
Facts process_finish(Process *process, double seconds, size_t memory, Arena *arena);
