/* What passes between the judge and the runner.
 *
 * The runner starts once, as a server that never loads student code and never sees an input. For
 * each job the judge sends it five memory files. It forks; the child confines itself further, says
 * that it has started, closes the channel and only then loads the code. So the channel carries only
 * our own words, and all that the child writes into the files is untrusted.
 *
 * A request is a list of calls, each a list of the CALL_ items. Its reply is a list of what each
 * call left behind (the parts of spec/assignment.h), followed by the LEAK_ items or VALUE_NULL.
 * Replies go into shared memory, so a sweep needs no system call to send one and a crash loses
 * none.
 */
#pragma once

#include <stdint.h>

enum { CHANNEL = 3 };

enum { JOB_SETTINGS, JOB_STATE, JOB_STDIN, JOB_STDOUT, JOB_STDERR, JOB_FILES };

typedef enum { NOTICE_STARTED, NOTICE_ENDED } JobNoticeKind;

typedef struct {
    uint32_t kind;
    int32_t pid;
    int32_t signal; /* that ended it, or 0 */
    int32_t status;
} JobNotice;

/* The start of JOB_SETTINGS. The seccomp filter and the requests follow. */
typedef struct {
    char image[4096];
    uint64_t memory_limit, output_limit;
    uint64_t filter_size, requests_size;
    uint32_t own_pid_mark; /* the constant in the filter that stands for the child's id */
    uint8_t may_fork, finds_leaks, marks_input;
} JobSettings;

enum { CALL_FUNCTION, CALL_WANTED, CALL_STREAMS, CALL_ARGS, CALL_ITEMS };

/* CALL_STREAMS is VALUE_NULL or these. STREAM_FILES alternates names and contents. */
enum { STREAM_INPUT, STREAM_FILES, STREAM_WANTED_FILES, STREAM_ITEMS };

/* CALL_WANTED has a bit for each part. A part that is not wanted is VALUE_UNSET, and so is an `out`
 * string or pointer that was never written. A read-only parameter is sent if its bytes changed. */
enum { WANT_RESULT, WANT_STDOUT, WANT_STDERR, WANT_FILES, WANT_PARAMS };

enum { LEAK_BLOCKS, LEAK_BYTES, LEAK_SITE, LEAK_ITEMS };

typedef enum {
    PHASE_LOADING,
    PHASE_CALLING,
    PHASE_READING, /* following the pointers that a call left behind */
    PHASE_RELEASING,
    PHASE_DONE,
} Phase;

typedef enum {
    FAULT_NONE,
    FAULT_LOAD,    /* detail: the loader's words */
    FAULT_MISSING, /* what: the function */
    FAULT_EXIT,    /* code: the status */
    FAULT_SIGNAL,  /* code, address */
    FAULT_STACK,
    FAULT_ADDRESS,   /* what: AddressSanitizer's name for it; code: 1 for a write; region */
    FAULT_UNDEFINED, /* what, detail: UBSan's name and words; code: the column */
    FAULT_RESULT,    /* code: a BadResult; region */
    FAULT_MEMORY,    /* address: the size asked for */
    FAULT_OUTPUT,
    FAULT_FORK,
} FaultKind;

typedef enum {
    BAD_UNSET,
    BAD_POINTER,
    BAD_LOCAL,
    BAD_LENGTH,
    BAD_UNTERMINATED,
    BAD_ENDLESS,
    BAD_SHARED,
    BAD_REUSED,
    BAD_BORROWED,
} BadResult;

/* The array or block beside which an access fell. Code addresses are offsets into the image. */
typedef struct {
    char kind[16]; /* "heap", "stack", "global", or empty if unknown */
    char name[64];
    int64_t offset;
    uint64_t size, element_size;
    uint64_t allocated_at, freed_at;
} Region;

enum { MAX_FRAMES = 32, MAX_INPUT_MARKS = 256 };

typedef struct {
    uint32_t kind;
    int32_t code;
    uint64_t address;
    char what[128], detail[256];
    Region region;
    uint64_t frame_count, frames[MAX_FRAMES];
} Fault;

/* The start of JOB_STATE. Replies follow. */
typedef struct {
    uint64_t replied; /* bytes of whole replies */
    uint32_t phase;
    uint32_t call; /* in the current request */
    uint32_t part; /* being read */
    Fault fault;
    /* How much had been printed when each line of input was read. */
    uint64_t input_mark_count, input_marks[MAX_INPUT_MARKS];
} JobState;

/* A job ends early once it has used half of this; the judge sends the rest again. */
enum { REPLY_ROOM = 64 << 20 };
