/* Fills in one column of a gradebook that a platform exported, and keeps the other cells. */
#pragma once

#include "gradebook/roster.h"

/* What to do if the column's maximum is not the assignment's. */
typedef enum { SCALING_UNDECIDED, SCALING_ON, SCALING_OFF } Scaling;

enum { NO_MAXIMUM = -1 };

#define FEEDBACK_HEADING "Feedback to Learner" /* Blackboard's */

typedef struct {
    Sheet sheet;        /* `path` is NULL if there is no gradebook */
    const char *wanted; /* the column's heading, or NULL to look for the assignment's title */
    Scaling scaling;
    bool has_comments;

    /* Set by gradebook_fit(). */
    const char *platform; /* whose table it is, as in intake/platform.h; NULL if that is unknown */
    bool is_worksheet;    /* Moodle's offline grading worksheet, and not its gradebook */
    size_t column;
    Points maximum;     /* the column's own, or NO_MAXIMUM */
    int comment_column; /* NO_COLUMN if the export has none */
} Gradebook;

/* Works out where the marks go. It is a usage error unless exactly one column matches best, if its
 * maximum differs and scaling is undecided, or if the table cannot do what is asked. */
bool gradebook_fit(Gradebook *gradebook, const Cohort *cohort, GError **error);

/* Appends the file to import to `out`, and lines on what it did and who did not match to `remarks`.
 * The cells of a student who has no mark are left as they are. */
bool gradebook_fill(const Gradebook *gradebook, Cohort *cohort, GString *out, GString *remarks,
                    GError **error);

/* Reads a number as a table has it, with a decimal point or comma, to the nearest hundredth. */
bool gradebook_read_points(const char *cell, Points *points);
