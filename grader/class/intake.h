/* Finds the files to grade in what a student handed in. */
#pragma once

#include "judge/grade.h"

/* `path` is a folder, a C file or an archive; one that does not exist is a usage error. Whatever is
 * wrong inside it becomes a note. The submission lives in the arena. */
bool intake_submission(Arena *arena, const Assignment *assignment, const char *path,
                       Submission *submission, GError **error);
