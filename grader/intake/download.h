/* Turns a platform's download, or a plain folder of students, into each student's submission. */
#pragma once

#include "grade/grade.h"
#include "intake/cohort.h"

/* Adds to the cohort every student in `paths`, a NULL-terminated list of folders and archives. The
 * output folder `out` is skipped if it is inside one of them. Appends a line to `warnings` about
 * any files that belong to no student. */
bool download_read(Cohort *cohort, const char *const *paths, const char *const *submit,
                   const char *out, GString *warnings, GError **error);

/* The student's latest attempt, in the arena. */
Submission download_submission(Arena *arena, const Assignment *assignment, const Student *student);
