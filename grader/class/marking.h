/* Brings a class's stored results up to date. A result's key is a digest of all that it depends
 * on: the assignment's fingerprint and the student's files. One whose key still holds is kept. */
#pragma once

#include "intake/cohort.h"

typedef struct {
    const Prepared *prepared;
    const char *out; /* a locked store */
    size_t worker_count;
    bool trust;
    const char *const *secrets;
} Marking;

/* Gives every student who is not absent a key or a fault. A fault leaves their earlier result where
 * it is. Sets `graded_count` to how many had to be graded. */
bool marking_run(const Marking *marking, Cohort *cohort, size_t *graded_count, GError **error);
