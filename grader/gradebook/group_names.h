/* The groups that a roster names, and the work in a download that is named after one. */
#pragma once

#include "gradebook/sheet.h"
#include "intake/cohort.h"

typedef struct {
    Arena *arena;
    int column;        /* NO_COLUMN if the roster has no groups */
    GHashTable *names; /* by a key that ignores what file names change; NULL if two share it */
} GroupNames;

/* The column that is headed as groups are, or NO_COLUMN. */
int group_column(const Row *header);

/* The names live in the cohort's arena. */
GroupNames group_names_read(Cohort *cohort, const Sheet *sheet);

/* The group of this row, or NULL. */
const char *group_of_row(const GroupNames *groups, const Row *row);

/* The group that this work is named after, or NULL. */
const char *group_of_work(const GroupNames *groups, const Student *work);
