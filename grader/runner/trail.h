/* What an inspected job records of its run: which statements ran, which of them printed what, and
 * how reading the input went. Statements are known by their number (inspect/statements.h). The
 * trail lies just before the snapshot in the job's state file, and is as untrusted as the rest. */
#pragma once

#include <stdint.h>

enum { MAX_STATEMENTS = 4096, MAX_PRINTS = 2048 };

/* One run of a statement. A `run` of 0 means none, and the first is 1. */
typedef struct {
    uint32_t statement, run;
} Moment;

typedef struct {
    Moment moment;
    uint32_t end; /* of what it printed, in bytes from the start of standard output */
} Print;

/* One call of scanf() on standard input. */
typedef struct {
    Moment moment;
    uint32_t matched, wanted; /* items */
    uint32_t stop;            /* how far into the input it had come afterwards */
} Scan;

typedef struct {
    uint32_t runs[MAX_STATEMENTS];
    uint32_t runs_past_input[MAX_STATEMENTS]; /* begun after the input had ended */
    uint32_t latest[MAX_STATEMENTS];          /* the step at which it last began */
    uint32_t steps;                           /* statements begun, in all */
    uint32_t input_used;                      /* bytes */
    uint32_t print_count;
    Print prints[MAX_PRINTS];
    /* The first that met text it could not match, that met the end of the input, and whose leading
     * %c took the blank that another scanf() had left. */
    Scan refused, ended, took_blank;
} Trail;
