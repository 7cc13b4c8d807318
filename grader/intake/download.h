/* From what an instructor has, to each student's submission. */
#pragma once

#include "grade/grade.h"
#include "intake/cohort.h"

/* Enrols everyone in these NULL-terminated folders and archives, whatever the platform. `out` is
 * skipped if it lies among them. Appends a line to `warnings` on what belongs to no student. */
bool download_read(Cohort *cohort, const char *const *paths, const char *const *submit,
                   const char *out, GString *warnings, GError **error);

/* The student's latest attempt, in the arena. */
Submission download_submission(Arena *arena, const Assignment *assignment, const Student *student);
