/* Brings a class's stored results up to date. Each result is stored with a key: a digest of the
 * assignment's fingerprint and the student's files. A student whose key is unchanged is not graded
 * again. */
#pragma once

#include "class/policy.h"

typedef struct {
    const Prepared *prepared;
    const char *out; /* the output folder, locked with store_lock() */
    size_t worker_count;
    bool trust;
    const char *const *secrets;
    const ClassPolicy *policy;
} Marking;

/* Lets the attempt count that the policy chooses, and sets either `key` or `fault` in every student
 * who is not absent. After a fault, the student's earlier result stays on disk. Sets `graded_count`
 * to the number who had to be graded. */
bool marking_run(const Marking *marking, Cohort *cohort, size_t *graded_count, GError **error);

typedef struct {
    size_t searched, found; /* students */
} FixCounts;

/* After marking_run(): searches each result that has lost points and has not been searched yet. A
 * search that fails leaves the result as it was. */
bool marking_find_fixes(const Marking *marking, Cohort *cohort, FixCounts *counts, GError **error);
