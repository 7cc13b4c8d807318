/* Applies the policy to the stored results and writes everything that people read: each student's
 * pages, grades.csv, the dashboard, the gradebook and the closing summary. Only one result is in
 * memory at a time. */
#pragma once

#include "class/course.h"

typedef struct {
    const char *out; /* the output folder, locked with store_lock() */
    const Course *course;
    bool shows_hidden; /* on the students' pages */
} Publication;

/* Appends the summary for the terminal. Sets `ungraded_count` to how many a fault left unmarked. */
bool publish(const Publication *publication, Cohort *cohort, GString *summary,
             size_t *ungraded_count, GError **error);

/* Stands for the decisions, the policy and the roster: as they are now, and as they were last
 * published, which is NULL if it is not known. The caller frees each. */
char *publish_stamp(const Course *course);
char *publish_last_stamp(const char *out);
