/* What counts for a class besides the tests: lateness, extensions and overrides. It is applied to
 * each raw result on its way to the reports, and never stored in one. */
#pragma once

#include "intake/cohort.h"

/* Points, or hundredths of a per cent of the maximum. */
typedef struct {
    Points value;
    bool is_percentage;
} Amount;

typedef struct {
    const Node *node;
    GDateTime *due; /* NULL if it is waived, or is a span with no due date to add it to */
} Extension;

typedef struct {
    const Node *node;
    bool is_relative;
    Points points;
    const char *reason;
} Override;

typedef struct {
    GTimeZone *zone;
    GDateTime *due; /* or NULL */
    bool charges;
    Amount penalty, at_most;
    gint64 period, grace;               /* seconds; with no period the penalty is charged once */
    GHashTable *extensions, *overrides; /* by student id */
} ClassPolicy;

/* It lives in the arena. Errors read "file:line:column: cause". */
bool policy_parse(Arena *arena, const char *path, Bytes text, ClassPolicy *policy, GError **error);

/* Changes the score, with a penalty or a note that tells the student why. Returns whether the
 * mark is now one that the instructor set outright. */
bool policy_apply(const ClassPolicy *policy, const Student *student, Result *result);

/* Appends a line for each part of the policy that can have no effect on this class. */
void policy_review(const ClassPolicy *policy, const Cohort *cohort, GString *warnings);
