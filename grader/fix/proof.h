/* A candidate is a fix only once the ordinary grader, with its sanitizers and fills, confirms it.
 */
#pragma once

#include "fix/task.h"

typedef struct {
    const File *file; /* one of the task's sources */
    size_t line;
    Bytes after;
} ChangedLine;

typedef struct {
    ChangedLine *lines;
    size_t count;
} Fix;

/* The lines in which `after` differs from `before`, which has the same files with as many lines.
 * There are none if such a line of `before` is not as it was handed in. It is in the task's arena.
 */
Fix fix_between(const FixTask *task, const Files *before, const Files *after);

typedef struct {
    bool *is_mended;     /* for each of the result's steps; none is, if anything else now fails */
    const Group *broken; /* one that passed before and fails now, or NULL */
    size_t broken_case;
    bool has_memory_error; /* some group was stopped by a sanitizer */
} FixProof;

/* Grades the submission with the fix made, and charges the budget. */
FixProof fix_prove(FixTask *task, const Fix *fix);
