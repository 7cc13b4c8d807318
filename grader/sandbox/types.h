/* The types that all of the sandbox's headers share. */
#pragma once

#include "base/file.h"

#include <sys/types.h>

/* One process's scratch folder, and the protections that work on this machine. Its programs are
 * killed and its folders removed when it is closed, or when that process dies in any way. A forked
 * worker opens its own sandbox and leaves its parent's alone. */
typedef struct Sandbox Sandbox;

/* A private folder in which confined programs work. It must be freed before its sandbox. */
typedef struct WorkDir WorkDir;

/* Whose code runs in a work directory. Under root each is a different unprivileged user. */
typedef enum { OWNER_STUDENT, OWNER_INSTRUCTOR } Owner;

/* A program to start, and what it may use. */
typedef struct {
    const char *const *argv;        /* argv[0] is a path, or a name on cgrade's PATH */
    const char *const *environment; /* added to PATH, LC_ALL and TMPDIR; may be NULL */
    WorkDir *work_dir;              /* the working folder, and the only writable place */
    const WorkDir *library;         /* also readable and executable, or NULL; has the same owner */
    size_t file_size;               /* the most bytes that it may write to one file */
    size_t address_space;           /* bytes for each process, or 0 for no limit, as ASan needs */
    size_t stack;                   /* bytes; it gets USUAL_STACK if this is less */

    /* A server gets `channel` as descriptor 3. It may fork, and its children may signal themselves.
     * Each child must load sandbox_child_filter() before it runs code that is not ours. */
    bool is_server;
    int channel;
    size_t processes; /* how many more each child of a server may start */
} Launch;
