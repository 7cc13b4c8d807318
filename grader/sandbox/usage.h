/* What running processes are using, as /proc reports it. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    double cpu;       /* seconds so far, of the program and its descendants, living or not */
    bool is_runnable; /* some thread is running or waiting for a CPU, rather than asleep */
    size_t memory;    /* resident bytes */
    size_t processes; /* living, the program itself included */
    size_t threads;
    size_t disk; /* bytes in its work directory, each entry counting as at least 4 KB */
} Usage;

/* Both leave `disk` at 0. */
Usage usage_of_session(pid_t session);
Usage usage_of_process(pid_t pid);
