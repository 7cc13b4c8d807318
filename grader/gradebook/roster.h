/* Matches the rows of a roster or gradebook to the students of a class. */
#pragma once

#include "gradebook/sheet.h"
#include "intake/cohort.h"

/* Parses a table. Its header is taken to be the row with the most headings of names and ids. */
bool roster_parse(Arena *arena, const char *path, Bytes content, Sheet *sheet, GError **error);

/* Whether this is the row under Canvas's header that gives each column's maximum. */
bool is_points_row(const Row *row);

typedef struct {
    const char *id;   /* the row's id, or else its name; NULL if it is not a student's row */
    const char *name; /* or NULL */
    Student *student; /* NULL if it matches none */
} Enrolment;

/* Returns an Enrolment for each row, in the cohort's arena. Rows are matched by the column that
 * matches the most students, or by full names that are unique on both sides. It is a usage error if
 * no row matches. */
const Enrolment *roster_match(Cohort *cohort, const Sheet *sheet, GError **error);

/* Gives the students their names and groups from the roster, adds those who are missing from the
 * download as absent, and flags those who are not on the roster. Work that is named after a group
 * becomes that group's. A student who already has a group keeps it. */
bool roster_apply(Cohort *cohort, const Sheet *sheet, GError **error);
