/* A class's policy.yaml: lateness, extensions, overrides and the rubric. The policy is applied to
 * each raw result as the reports are written, and is never stored in one, so changing it needs no
 * regrade. */
#pragma once

#include "intake/cohort.h"
#include "rubric/rubric.h"

/* A number of points, or a percentage of the maximum mark. Either is held in hundredths. */
typedef struct {
    Points value;
    bool is_percentage;
} Amount;

/* The points that `count` times the amount comes to, rounded down in the student's favour. */
Points amount_times(Amount amount, gint64 count, Points max_score);

typedef struct {
    GDateTime *due; /* NULL if it is waived, or is a span with no due date to add it to */
} Extension;

typedef struct {
    bool is_relative;
    Points points;
    const char *reason;
} Override;

/* Which of a student's attempts counts. */
typedef enum { ATTEMPTS_LATEST, ATTEMPTS_LATEST_ON_TIME, ATTEMPTS_BEST } Attempts;

typedef struct {
    const Node *root; /* as it was written */
    Attempts attempts;
    GTimeZone *zone;
    GDateTime *due; /* or NULL */
    bool charges;
    Amount penalty, at_most;
    gint64 period, grace;               /* seconds; with no period the penalty is charged once */
    GHashTable *extensions, *overrides; /* by student id */
    Rubric rubric;
} ClassPolicy;

/* The policy lives in the arena. Errors read "file:line:column: cause". */
bool policy_parse(Arena *arena, const char *path, Bytes text, ClassPolicy *policy, GError **error);

/* Whether work that the student handed in at this time, as moment_parse() reads it, is late once
 * their extension and the grace are allowed for. With no time, `is_flagged` by the platform
 * decides. */
bool policy_is_late(const ClassPolicy *policy, const Student *student, const char *submitted,
                    bool is_flagged);

/* What lateness costs the student, if they have that much to lose. */
Points policy_late_cost(const ClassPolicy *policy, const Student *student, Points max_score);

/* Changes the score, with a penalty or a note that tells the student why. Returns whether the
 * mark is now one that the instructor set outright. */
bool policy_apply(const ClassPolicy *policy, const Student *student, Result *result);

/* Appends a line for each part of the policy that has no effect on this class, or is surely a
 * slip. The students must have their marks. */
void policy_review(const ClassPolicy *policy, const Cohort *cohort, GString *warnings);
