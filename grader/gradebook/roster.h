/* Tells which student each row of a roster or gradebook is. */
#pragma once

#include "gradebook/sheet.h"
#include "intake/cohort.h"

/* A sheet whose header is the row with the most headings that name or identify students. */
bool roster_parse(Arena *arena, const char *path, Bytes content, Sheet *sheet, GError **error);

/* Whether this is the row under Canvas's header that gives each column's maximum. */
bool is_points_row(const Row *row);

typedef struct {
    const char *id;   /* as the row gives it, or else its name; NULL if the row is no student's */
    const char *name; /* or NULL */
    Student *student; /* NULL if it matches none */
} Enrolment;

/* One for each row, in the cohort's arena. Rows are matched by the column that fits the most
 * students, or by full names that are unique on both sides. No match at all is a usage error. */
const Enrolment *roster_match(Cohort *cohort, const Sheet *sheet, GError **error);

/* Names the students, enrols those who are absent from the download, and marks the unlisted. */
bool roster_apply(Cohort *cohort, const Sheet *sheet, GError **error);
