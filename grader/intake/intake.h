/* Finds the files to grade in what a student handed in. */
#pragma once

#include "grade/grade.h"
#include "intake/gather.h"

/* `path` is a folder, a C file or an archive; one that does not exist is a usage error. Whatever is
 * wrong inside it becomes a note. The submission lives in the arena. */
bool intake_submission(Arena *arena, const Assignment *assignment, const char *path,
                       Submission *submission, GError **error);

/* What would be graded if the template were handed in as it is. In the arena. */
Files intake_template(Arena *arena, const Assignment *assignment);

/* The same as intake_submission() from what has been gathered, and in that arena. */
Submission intake_choose(const Assignment *assignment, const Gathered *gathered);
