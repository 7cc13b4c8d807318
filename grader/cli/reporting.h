/* What `cgrade class` and `cgrade report` share: their options, and writing the output folder. */
#pragma once

#include "cli/cli.h"
#include "publish/publish.h"

typedef struct {
    char *out;
    CourseOptions course;
    gboolean shows_hidden;
} Reporting;

void reporting_clear(Reporting *reporting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reporting, reporting_clear)

/* Like cli_parse(), with the shared options before the command's own. --out is required. */
bool reporting_parse(Syntax syntax, Reporting *reporting, int *argc, char ***argv, GError **error);

/* Locks the output folder until the arena is freed, checks that it belongs to this assignment, and
 * copies the course's policy, roster and gradebook into it. */
bool reporting_open(Arena *arena, const Reporting *reporting, const Course *course,
                    const Cohort *cohort, GError **error);

/* Stores the list of students and writes the reports. Then prints `summary`, with what publish()
 * adds to it. The status is a fault if any submission is ungraded. */
ExitStatus reporting_finish(const Reporting *reporting, const Course *course, Cohort *cohort,
                            GString *summary);

/* Prints what to upload where. It is the last thing that a command says. */
void reporting_say_uploads(const Reporting *reporting, const Course *course, const Cohort *cohort);
