/* One submission to one result. */
#pragma once

#include "judge/grading.h"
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

/* Always gives a result, which the caller frees: a fault of ours makes it "ungraded". It is not
 * redacted. The caller has proved the sandbox against `prepared->secrets`. */
Result *grade_submission(const Prepared *prepared, const Submission *submission,
                         const GradeOptions *options, Sandbox *sandbox);
