#include "sandbox/inherited.h"

#include "base/error.h"

/* AddressSanitizer reserves 16 TB of addresses, and a job's replies are a file of 64 MB. */
#define ADDRESSES ((rlim_t)1 << 45)
enum { REPLY_FILE = 65 << 20 };

/* A limit whose `least` is 0 matters only if code runs into it, which execute/runner.c notices. */
static const struct {
    int resource;
    char option;
    const char *name;
    rlim_t least, wanted;
} LIMITS[] = {
    {RLIMIT_CPU, 't', "CPU time", 0, RLIM_INFINITY},
    {RLIMIT_FSIZE, 'f', "file size", REPLY_FILE, RLIM_INFINITY},
    {RLIMIT_AS, 'v', "address space", ADDRESSES, RLIM_INFINITY},
    {RLIMIT_DATA, 'd', "data size", ADDRESSES, RLIM_INFINITY},
    {RLIMIT_STACK, 's', "stack size", 0, LARGEST_STACK},
    {RLIMIT_NPROC, 'u', "processes", 0, RLIM_INFINITY},
    {RLIMIT_NOFILE, 'n', "open files", OPEN_FILES, 4 * OPEN_FILES},
};

/* Only a privileged process can raise a hard limit. */
static void raise_limit(int resource, rlim_t wanted) {
    struct rlimit now = {0};
    getrlimit(resource, &now);
    if (now.rlim_cur < wanted &&
        setrlimit(resource, &(struct rlimit){wanted, MAX(wanted, now.rlim_max)}) != 0) {
        setrlimit(resource, &(struct rlimit){now.rlim_max, now.rlim_max});
    }
}

bool inherited_require(int resource, rlim_t needed, GError **error) {
    struct rlimit now = {0};
    getrlimit(resource, &now);
    size_t i = 0;
    while (LIMITS[i].resource != resource) {
        i++;
    }
    return now.rlim_max >= needed ||
           fail_fault(error,
                      "the limit on %s that cgrade inherited is too low, and it may not raise "
                      "that; start it where 'ulimit -H%c' is higher",
                      LIMITS[i].name, LIMITS[i].option);
}

bool inherited_raise(GError **error) {
    bool suffices = true;
    for (size_t i = 0; i < G_N_ELEMENTS(LIMITS); i++) {
        raise_limit(LIMITS[i].resource, LIMITS[i].wanted);
        suffices = suffices && inherited_require(LIMITS[i].resource, LIMITS[i].least, error);
    }
    return suffices;
}
