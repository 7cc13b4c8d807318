/* One submission to one result. */
#pragma once

#include "prepare/prepare.h"
#include "result/result.h"

typedef struct {
    const char *name;   /* one of the spec's `submit`, or a header that came with them */
    const char *origin; /* its path in what was handed in */
    Bytes content;
} SubmittedFile;

/* With no files at all it is "missing". A header that the assignment provides is not used; if it
 * differs, the result says so. */
typedef struct {
    SubmittedFile *files;
    size_t file_count;
    Note *notes; /* copied to the result */
    size_t note_count;
} Submission;

typedef struct {
    const char *step;     /* the id of the only step to grade, or NULL; it must exist */
    bool stop_at_failure; /* only the fact of a failure matters: no borrowing, no explanation */
    bool uses_two_cores;  /* for one submission at a time; the mark is the same */
    double time_scale;    /* multiplies the time limits of a call; 0 means 1 */
} GradeOptions;

/* Always gives a result, which the caller frees: a fault of ours makes it "ungraded". It is not
 * redacted. The caller has proved the sandbox against `prepared->secrets`. */
Result *grade_submission(const Prepared *prepared, const Submission *submission,
                         const GradeOptions *options, Sandbox *sandbox);
