/* The fields of the opaque types. Only this folder and its tests include this header. */
#pragma once

#include "sandbox/types.h"

enum { MAX_PROGRAMS = 256 };

/* From this version on, Landlock can stop signals from leaving the sandbox. */
enum { LANDLOCK_WITH_SCOPES = 6 };

/* Neither distributions nor container managers give out user ids from here up, so such an id is
 * used by only one cgrade process. */
enum { PRIVATE_USERS = 0x70000000 };

typedef struct {
    pid_t pid;
    pid_t *groups; /* MAX_PROGRAMS process group ids, 0 where free; shared with the janitor */
} Janitor;

struct Sandbox {
    Arena *arena;
    pid_t opener; /* a forked worker inherits this struct, but only the opener may clean up */
    bool trust;
    int landlock; /* the kernel's Landlock version, or 0 if it has none */
    bool has_seccomp;
    uid_t first_user; /* the student's user, followed by the instructor's; 0 if we cannot switch */
    const char *folder; /* the scratch folder, which holds the work directories */
    Janitor janitor;
    Bytes base_filter, isolated_filter,
        child_filters[2]; /* built on first use; the index is `may_fork` */
    const char **secrets; /* the real paths of all that sandbox_prove() was given */
    size_t secret_count;
    const char *protections[5];
};

struct WorkDir {
    const Sandbox *sandbox;
    char *path;
    int folder; /* an open descriptor of `path` */
    uid_t user; /* also the group id; 0 if we cannot switch users */
};
