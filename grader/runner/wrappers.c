/* Stands between student code and a few libc functions: the linker sends its calls of NAME to
 * __wrap_NAME (the list is in compile/runner_symbols.c). These are conveniences, not guards. */
#include "runner/call.h"
#include "runner/fault.h"
#include "runner/heap.h"
#include "runner/streams.h"
#include "runner/unwritten.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define CALLER ((uintptr_t)__builtin_return_address(0))

// NOLINTBEGIN(bugprone-reserved-identifier)
#define WRAP(type, name, params)                                                                   \
    EXPORT type __wrap_##name params;                                                              \
    type __wrap_##name params

/* Allocation: each block is recorded with the call that made it. */

static size_t within_limit(size_t count, size_t size) {
    size_t total = 0;
    bool overflows = __builtin_mul_overflow(count, size, &total);
    if (overflows || total > job.settings->memory_limit) {
        job.state->fault.size = overflows ? SIZE_MAX : total;
        fault_raise(FAULT_MEMORY);
    }
    return total;
}

static void *recorded(void *address, size_t size, uintptr_t site) {
    if (address != NULL) {
        heap_add((Block){.address = address, .size = size, .site = site - 1});
    }
    return address;
}

static void *unwritten(void *address, size_t size, uintptr_t site) {
    unwritten_fill_block(site - 1, address, size);
    return recorded(address, size, site);
}

static void *reallocate(void *address, size_t size, uintptr_t site) {
    size_t known = heap_remove(address, site - 1);
    char *block = realloc(address, size);
    if (block != NULL && size > known) {
        unwritten_fill_block(site - 1, block + known, size - known);
    }
    return recorded(block, size, site);
}

static char *recorded_string(char *text, uintptr_t site) {
    return recorded(text, text != NULL ? strlen(text) + 1 : 0, site);
}

static ssize_t read_until(char **line, size_t *room, int end, FILE *stream, uintptr_t site) {
    heap_remove(*line, 0);
    ssize_t size = getdelim(line, room, end, stream);
    recorded(*line, *room, site);
    return size;
}

WRAP(void *, malloc, (size_t size)) {
    return unwritten(malloc(within_limit(1, size)), size, CALLER);
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return recorded(calloc(within_limit(count, size), 1), count * size, CALLER);
}

WRAP(void *, aligned_alloc, (size_t alignment, size_t size)) {
    return unwritten(aligned_alloc(alignment, within_limit(1, size)), size, CALLER);
}

WRAP(void *, realloc, (void *address, size_t size)) {
    return reallocate(address, within_limit(1, size), CALLER);
}

WRAP(void *, reallocarray, (void *address, size_t count, size_t size)) {
    return reallocate(address, within_limit(count, size), CALLER);
}

WRAP(char *, strdup, (const char *text)) {
    return recorded_string(strdup(text), CALLER);
}

WRAP(char *, strndup, (const char *text, size_t size)) {
    return recorded_string(strndup(text, size), CALLER);
}

WRAP(ssize_t, getline, (char **line, size_t *room, FILE *stream)) {
    return read_until(line, room, '\n', stream, CALLER);
}

WRAP(ssize_t, getdelim, (char **line, size_t *room, int end, FILE *stream)) {
    return read_until(line, room, end, stream, CALLER);
}

WRAP(void, free, (void *address)) {
    heap_free(address, CALLER - 1);
}

/* What programs seed rand() with is the same on every run. Each look moves the clock on, so that
 * a loop that waits for it, or reseeds from it, still ends. */

enum { MICROSECONDS = 1000000, SMALL_STEP = 10, FIXED_PID = 4242 };

static struct timespec advance_clock(int64_t step) {
    static int64_t elapsed;
    const time_t start = 1700000000;
    elapsed += step;
    return (struct timespec){start + elapsed / MICROSECONDS, elapsed % MICROSECONDS * 1000};
}

WRAP(time_t, time, (time_t * copy)) {
    time_t now = advance_clock(MICROSECONDS).tv_sec;
    return copy != NULL ? (*copy = now) : now;
}

WRAP(clock_t, clock, (void)) {
    static clock_t ticks;
    return ticks += SMALL_STEP;
}

WRAP(int, clock_gettime, (clockid_t clock, struct timespec *now)) {
    (void)clock;
    *now = advance_clock(SMALL_STEP);
    return 0;
}

WRAP(int, timespec_get, (struct timespec * now, int base)) {
    *now = advance_clock(SMALL_STEP);
    return base;
}

WRAP(int, gettimeofday, (struct timeval * now, void *zone)) {
    (void)zone;
    struct timespec exact = advance_clock(SMALL_STEP);
    *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
    return 0;
}

WRAP(pid_t, getpid, (void)) {
    return job.settings->may_fork ? getpid() : FIXED_PID;
}

/* Processes and output: stdout is buffered for speed, but must read as it would on a terminal. */

WRAP(pid_t, fork, (void)) {
    if (!job.settings->may_fork) {
        fault_raise(FAULT_FORK);
    }
    fflush(stdout);
    return fork();
}

/* Beginners clear the screen this way, and should lose nothing by it. */
WRAP(int, system, (const char *command)) {
    fflush(stdout);
    errno = EPERM;
    return job.settings->may_fork ? system(command) : -1;
}

WRAP(ssize_t, write, (int file, const void *bytes, size_t size)) {
    fflush(stdout);
    streams_note_write();
    return write(file, bytes, size);
}

WRAP(void, _exit, (int status)) {
    call_exited(status);
}

WRAP(void, _Exit, (int status)) {
    call_exited(status);
}
// NOLINTEND(bugprone-reserved-identifier)
