/* Finds the files to grade in what a student handed in. */
#pragma once

#include "grade/grade.h"
#include "intake/gather.h"

/* `path` is a folder, a C file or an archive; one that does not exist is a usage error. Whatever is
 * wrong inside it becomes a note. The submission lives in the arena. */
bool intake_submission(Arena *arena, const Assignment *assignment, const char *path,
                       Submission *submission, GError **error);

/* The same from what has already been gathered, in whose arena the submission lives. */
Submission intake_choose(const Assignment *assignment, const Gathered *gathered);
