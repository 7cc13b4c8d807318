/* What `class` and `report` share: their options, and their ending. */
#pragma once

#include "class/publish.h"
#include "cli/cli.h"

typedef struct {
    char *out;
    CourseOptions course;
    gboolean shows_hidden;
} Reporting;

void reporting_clear(Reporting *reporting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reporting, reporting_clear)

/* Like cli_parse(), with the shared options before the command's own. --out is required. */
bool reporting_parse(Syntax syntax, Reporting *reporting, int *argc, char ***argv, GError **error);

/* Locks the output folder while the arena lasts, and keeps the course's files in it. */
bool reporting_open(Arena *arena, const Reporting *reporting, const Course *course,
                    const Cohort *cohort, GError **error);

/* Stores the list of the class, publishes, and prints `summary` with the closing lists. */
ExitStatus reporting_finish(const Reporting *reporting, const Course *course, Cohort *cohort,
                            GString *summary);
