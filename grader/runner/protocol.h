/* What passes between cgrade and the runner.
 *
 * The runner starts once, as a server that never loads student code and never sees an input. The
 * work that it is given is a job: some requests, to be answered in one fresh process. For each job
 * cgrade sends five memory files over a socket, the channel. The runner forks. The child confines
 * itself further, says that it has started, closes the channel and only then loads the code. So
 * notices on the channel come from our own code, and all that is in the files is untrusted.
 *
 * A request is one case: a list of calls, each a list of the CALL_ items. Its reply is a list of
 * what each call left behind (see Part in value/type.h), followed by the LEAK_ items or
 * VALUE_NULL. Both are encoded as value/wire.h describes. Replies go into shared memory, so a sweep
 * needs no system call to send one, and a crash loses none. */
#pragma once

#include "runner/trail.h"

/* The runner's descriptor for the channel. */
enum { CHANNEL = 3 };

/* The files of a job, in the order in which they are sent. */
enum { JOB_SETTINGS, JOB_STATE, JOB_STDIN, JOB_STDOUT, JOB_STDERR, JOB_FILES };

typedef enum { NOTICE_STARTED, NOTICE_ENDED } JobNoticeKind;

/* The only message that the runner sends on the channel. */
typedef struct {
    uint32_t kind;
    int32_t pid;
    int32_t signal; /* that ended it, or 0 */
    int32_t status;
} JobNotice;

/* What memory holds until the student's code writes it. FILL_GARBAGE is the ordinary one. Over the
 * last four, each number gets 1, -1 and its type's two extremes, in an order of its own. */
typedef enum { FILL_GARBAGE, FILL_ZERO, FILL_A, FILL_B, FILL_C, FILL_D, FILL_COUNT } Fill;

/* source/assets/prelude.h gives these as numbers. */
typedef enum { MEMORY_BYTES, MEMORY_BOOL, MEMORY_SIGNED, MEMORY_UNSIGNED, MEMORY_REAL } MemoryKind;

/* Says where unwritten memory came from. */
typedef enum {
    UNWRITTEN_NONE,
    UNWRITTEN_LOCAL,  /* `number` is an index of source/unset.h's */
    UNWRITTEN_BLOCK,  /* `number` is the code that allocated it, as an offset into the image */
    UNWRITTEN_OUTPUT, /* `number` is its function's index times MAX_PARAMS, plus its own */
} UnwrittenKind;

typedef struct {
    uint32_t kind; /* an UnwrittenKind */
    uint32_t number;
} Unwritten;

typedef struct {
    uint8_t usual, other; /* each is a Fill; `other` is only for `chosen` */
    uint8_t has_outputs;  /* also fill an `out` parameter that is one number */
    uint8_t is_on;        /* else memory is left as the compiler and the sanitizers give it */
    Unwritten chosen;
} Fills;

/* The start of JOB_SETTINGS. The seccomp filter and the requests follow. */
typedef struct {
    char image[4096]; /* the path of the shared object to load */
    uint64_t memory_limit, output_limit;
    uint64_t filter_size, requests_size;
    uint32_t own_pid_mark; /* the constant in the filter that stands for the child's id */
    uint8_t may_fork, finds_leaks;
    uint8_t globals_leak; /* a block that only a global variable leads to is a leak */
    uint8_t marks_input;  /* fill in the state's `input_marks` */
    uint8_t is_inspected; /* leave a trail, and a snapshot at a fault */
    Moment pause_at;      /* an inspected job ends here with FAULT_PAUSED, */
    uint32_t most_steps;  /* or after this many statements, if that is not 0 */
    uint32_t edit;        /* the one that is switched on (fix/switches.h), or 0 */
    uint32_t round_limit; /* a case that counts its rounds ends with FAULT_PAUSED after so many */
    uint32_t failing_allocation; /* from 1, within a case's `out_of_memory` calls; or 0 */
    Fills fills;
} JobSettings;

enum { CALL_FUNCTION, CALL_WANTED, CALL_UNREAD, CALL_STREAMS, CALL_ARGS, CALL_ITEMS };

/* CALL_UNREAD says which fields no answer judges, since those may hold anything. VALUE_NULL means
 * "read all of this" and VALUE_UNSET "none of it". Otherwise it is a list that says the same of
 * each part, and of each field of a struct. An array or pointer has what its elements have. */

/* CALL_FUNCTION is a function's index, plus its variant shifted by VARIANT_SHIFT. From
 * FAILURE_SHIFT up, CALL_WANTED has the parts of a try that gave the failure result. The
 * byte at PATTERN_SHIFT says which call of a sweep's pattern this is, for cgrade's own use. */
enum { VARIANT_SHIFT = 16, FAILURE_SHIFT = 24, PATTERN_SHIFT = 48 };

/* A call with `out_of_memory` has one more item before its arguments: the result that means
 * failure, or VALUE_UNSET. If an allocation does fail in it, its place in the reply holds a list of
 * tries. The first is what the call left. If that was the failure result, the call is made again
 * with enough memory, and that is the second. */
enum { MAX_TRIES = 2 };

/* CALL_STREAMS is VALUE_NULL or these. STREAM_FILES alternates names and contents. */
enum { STREAM_INPUT, STREAM_FILES, STREAM_WANTED_FILES, STREAM_ITEMS };

/* CALL_WANTED has a bit for each Part. In the reply, a part that is not wanted is VALUE_UNSET, and
 * so is an `out` string or pointer that was never written. A read-only parameter is sent back only
 * if its bytes changed. */

/* LEAK_FILES of the blocks are open files. If there are any, the site is one of theirs. */
enum { LEAK_BLOCKS, LEAK_BYTES, LEAK_SITE, LEAK_FILES, LEAK_ITEMS };

typedef enum {
    PHASE_LOADING,
    PHASE_CALLING,
    PHASE_READING,   /* following the pointers that a call left behind */
    PHASE_RELEASING, /* freeing the results that the caller owns */
    PHASE_DONE,
} Phase;

/* What ended a job early, and the fields of Fault that go with it. */
typedef enum {
    FAULT_NONE,
    FAULT_LOAD,      /* the image could not be loaded: detail */
    FAULT_MISSING,   /* a function is not there: function */
    FAULT_EXIT,      /* a function called exit: exit_status */
    FAULT_SIGNAL,    /* signal, address */
    FAULT_STACK,     /* the stack overflowed */
    FAULT_ADDRESS,   /* AddressSanitizer's: check, is_write, size, region */
    FAULT_UNDEFINED, /* UBSan's: check, detail, line, column */
    FAULT_RESULT,    /* what a call left cannot be read: bad_result, size, region, detail */
    FAULT_MEMORY,    /* the runner ran out of memory */
    FAULT_OUTPUT,    /* more output than the limit */
    FAULT_FORK,      /* a process, where none is allowed */
    FAULT_PAUSED,    /* an inspected job came to where cgrade wants to see its variables */
} FaultKind;

typedef enum {
    BAD_UNSET,        /* a pointer that was never given a value */
    BAD_POINTER,      /* to freed memory, or to too little */
    BAD_LOCAL,        /* a pointer to a local variable */
    BAD_LENGTH,       /* more elements than there is room for */
    BAD_UNTERMINATED, /* a string with no NUL */
    BAD_ENDLESS,      /* more than MAX_NODES nodes */
    BAD_NO_SENTINEL,
    BAD_SHARED,    /* two arrays of one result overlap */
    BAD_REUSED,    /* two results overlap */
    BAD_BORROWED,  /* releasing it freed an argument */
    BAD_NOT_OWNED, /* an `owned` pointer that cannot be given to free() */
} BadResult;

/* The array or block beside which an access fell. Code addresses are offsets into the image. */
typedef struct {
    char kind[16]; /* "heap", "stack", "global", or empty if unknown */
    char name[64];
    int64_t offset; /* of the access, in bytes from the region's start */
    uint64_t size, element_size;
    uint64_t allocated_at, freed_at;
} Region;

enum { MAX_FRAMES = 32, MAX_INPUT_MARKS = 256 };

typedef struct {
    uint32_t kind;       /* a FaultKind */
    uint32_t bad_result; /* a BadResult */
    int32_t exit_status, signal;
    uint32_t is_write;
    uint32_t line, column;
    uint64_t address; /* that could not be accessed */
    uint64_t size;    /* bytes that were accessed */
    char function[128];
    char check[64];   /* the sanitizer's name for the mistake, such as "double-free" */
    char detail[256]; /* the words of UBSan or of the loader; the way to a bad pointer */
    Region region;
    uint64_t frame_count, frames[MAX_FRAMES]; /* the calls in the image, innermost first */
} Fault;

typedef enum {
    REFUSED_NOTHING,
    REFUSED_MEMORY,     /* a block of `size` bytes */
    REFUSED_ON_PURPOSE, /* the job's failing allocation */
    REFUSED_PATH,       /* the file `name`, which is outside the sandbox */
    REFUSED_FILES,      /* one more open file */
    REFUSED_COMMAND,    /* to run `name` */
} RefusalKind;

/* The latest thing that a case asked for and did not get. The code may well have coped. */
typedef struct {
    uint64_t kind; /* a RefusalKind */
    uint64_t site; /* an offset into the image */
    uint64_t size;
    char name[80];
} Refusal;

/* Follows one function or loop (source/timers.h). */
typedef struct {
    uint64_t depth; /* how many times it has been entered and not left */
    uint64_t entry; /* counts up, over all timers, when one is entered from outside itself */
} Timer;

enum { MAX_TIMERS = 64, UNWRITTEN_SLOTS = 127 };

/* The start of JOB_STATE, which both sides map or read. Replies follow. */
typedef struct {
    uint64_t replied; /* bytes of whole replies */
    uint64_t called;  /* the same, with the calls of the current request that have returned */
    uint32_t filled;  /* a bit for each MemoryKind that has been filled */
    uint32_t phase;   /* a Phase */
    uint32_t call;    /* in the current request */
    uint32_t part;    /* being read */
    Fault fault;
    Refusal refusal;
    uint64_t vast_size;    /* of the latest block that was larger than the memory limit */
    uint32_t sent_kill;    /* the code itself sent SIGKILL or SIGTERM */
    uint32_t lacked_tasks; /* the kernel refused it a thread or a process */
    /* How much had been printed when each line of input was read. */
    uint64_t input_mark_count, input_marks[MAX_INPUT_MARKS];
    /* What has been filled, as a hash table that may forget. */
    Unwritten unwritten[UNWRITTEN_SLOTS];
    Timer timers[MAX_TIMERS];
    uint64_t snapshot_size;
    uint32_t most_rounds; /* of any one case */
} JobState;

/* A job ends early once it has used half of this; cgrade sends the other requests again. */
enum { REPLY_ROOM = 64 << 20 };

/* The snapshot of an inspected job lies this far into JOB_STATE, in the end of the replies' room.
 */
enum {
    SNAPSHOT_ROOM = 4 << 20,
    SNAPSHOT_START = REPLY_ROOM - SNAPSHOT_ROOM,
    TRAIL_START = SNAPSHOT_START - sizeof(Trail)
};
