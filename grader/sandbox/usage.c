/* A confined program leads its own session, and seccomp stops its descendants from leaving it. So
 * the session finds them all, orphans included. */
#include "sandbox/usage.h"

#include <dirent.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { TEXT_SIZE = 4096, FIELDS_BEFORE_TIMES = 11, TIME_FIELDS = 4 };

static bool read_entry(int folder, const char *id, const char *name, char text[TEXT_SIZE]) {
    char path[NAME_MAX + 16];
    snprintf(path, sizeof path, "%s/%s", id, name);
    int file = openat(folder, path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    ssize_t size = read(file, text, TEXT_SIZE - 1);
    close(file);
    text[MAX(size, 0)] = '\0';
    return size > 0;
}

/* Adds up the process's user and system time, and that of the children it has waited for. The name
 * in parentheses may hold any character, so fields are counted from the last parenthesis. */
static double cpu_seconds(char *stat) {
    char *at = strrchr(stat, ')');
    for (int i = 0; at != NULL && i <= FIELDS_BEFORE_TIMES; i++) {
        at = strchr(at + 1, ' ');
    }
    double ticks = 0;
    for (int i = 0; at != NULL && i < TIME_FIELDS; i++) {
        ticks += (double)strtoull(at, &at, 10);
    }
    return ticks / (double)sysconf(_SC_CLK_TCK);
}

/* The kernel escapes line feeds in a process's name, so a key cannot be forged there. */
static const char *field(const char *status, const char *key) {
    const char *at = strstr(status, key);
    return at != NULL ? at + strlen(key) : "";
}

/* Swapped pages and page tables are not in the resident size, but they use memory too. */
static size_t memory_of(const char *status) {
    return 1024 * (strtoul(field(status, "\nVmRSS:"), NULL, 10) +
                   strtoul(field(status, "\nVmSwap:"), NULL, 10) +
                   strtoul(field(status, "\nVmPTE:"), NULL, 10));
}

/* Each thread is read, because /proc shows a process whose first thread has ended as dead and
 * empty. */
static void add_threads(Usage *usage, const char *id) {
    g_autofree char *path = g_strconcat(id, "/task", NULL);
    DIR *tasks = opendir(path);
    if (tasks == NULL) {
        return;
    }
    size_t living = 0;
    size_t memory = 0;
    char status[TEXT_SIZE];
    for (struct dirent *task; (task = readdir(tasks)) != NULL;) {
        if (task->d_name[0] != '.' && read_entry(dirfd(tasks), task->d_name, "status", status)) {
            char state = *field(status, "\nState:\t");
            living += state != 'Z' && state != 'X';
            usage->is_runnable |= state == 'R';
            memory = MAX(memory, memory_of(status));
        }
    }
    closedir(tasks);
    usage->processes += living > 0;
    usage->threads += living;
    usage->memory += memory;
}

static void add_process(Usage *usage, pid_t pid) {
    char id[16];
    char stat[TEXT_SIZE];
    snprintf(id, sizeof id, "/proc/%d", pid);
    if (read_entry(AT_FDCWD, id, "stat", stat)) {
        usage->cpu += cpu_seconds(stat);
        add_threads(usage, id);
    }
}

Usage usage_of_process(pid_t pid) {
    Usage usage = {0};
    add_process(&usage, pid);
    return usage;
}

Usage usage_of_session(pid_t session) {
    Usage usage = {0};
    DIR *all = opendir("/proc");
    if (all == NULL) {
        return usage;
    }
    for (struct dirent *entry; (entry = readdir(all)) != NULL;) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && getsid(pid) == session) {
            add_process(&usage, pid);
        }
    }
    closedir(all);
    return usage;
}
