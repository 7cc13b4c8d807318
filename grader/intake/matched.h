/* Chooses a student's files where `submit` has a pattern. They keep their folders. */
#pragma once

#include "grade/grade.h"

/* `submission` has the files that were chosen by name so far, and gets the rest of `sources`. Its C
 * files are put in order of trust, since the first to define a function is the one that is graded.
 * It is left with no files if none of them is a C file of the student's. */
void matched_choose(Arena *arena, const Assignment *assignment, const Files *sources,
                    Submission *submission);
