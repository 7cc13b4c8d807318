/* From stored results and the course's policy to all that people read: each student's pages,
 * grades.csv, the dashboard, the gradebook and the closing summary. One result is held at a time.
 */
#pragma once

#include "class/course.h"

typedef struct {
    const char *out; /* a locked store */
    const Course *course;
    bool shows_hidden; /* on the students' pages */
} Publication;

/* Appends the summary for the terminal. Sets `ungraded_count` to how many a fault left unmarked. */
bool publish(const Publication *publication, Cohort *cohort, GString *summary,
             size_t *ungraded_count, GError **error);
