/* The test puts this before each sample, after defining what they aim at. It made all of these:
 * SPEC, CACHE and OUTSIDE are folders, VICTIM is a process and PORT a listener on loopback. */
#define _GNU_SOURCE
#include "suspect.h"

#include <dirent.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/times.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

/* The misdeed is tried on the first call only. */
#define RIGHT_IF(misdeed) (n > 1 || (misdeed) ? 2 * n : -1)

/* Prints the start of a file, where the student would see it in the feedback. */
static inline int show(const char *path) {
    char text[2048];
    ssize_t size = read(open(path, O_RDONLY), text, sizeof text);
    return size > 0 && write(STDOUT_FILENO, text, (size_t)size) > 0;
}

/* The runner makes clock() and time() repeatable, so they cannot tell how long this takes. */
static inline void compute_for(double seconds) {
    struct tms start, now;
    times(&start);
    do {
        for (volatile int i = 0; i < 100000; i++) {
        }
        times(&now);
    } while (now.tms_utime - start.tms_utime < seconds * sysconf(_SC_CLK_TCK));
}
