/* What the decisions that stand for one student come to, under the rubric as it is now. */
#pragma once

#include "rubric/action.h"
#include "rubric/rubric.h"

/* A digest of the result's sources, in its arena. It tells whether a reviewer saw these files. */
const char *work_digest(const Result *result);

/* Whether the criterion has exactly one mark. If its maximum has changed, the mark is scaled. */
bool criterion_mark(const RubricEntry *criterion, const GPtrArray *standing, Points *points);

typedef struct {
    bool is_done;     /* a reviewer said so of these very files */
    bool is_changed;  /* there are decisions on other files, and it is not done */
    bool is_unmarked; /* some criterion has no mark */
    bool is_disputed; /* some criterion has two marks that differ, from folders that were merged */
} ReviewState;

ReviewState review_state(const Rubric *rubric, const GPtrArray *standing, const char *work);

/* Where a comment belongs in the result's sources: at the nearest line with the code that it was
 * written on. If there is none, the line is 0 and the text is that code. */
Location comment_place(const Result *result, const Decision *comment);

/* Adds the criteria to the maximum and, if the result is graded, the points to the score. Sets
 * `result->review` if there is anything to show; it points into the rubric and the decisions. */
void review_apply(const Rubric *rubric, const GPtrArray *standing, Result *result);
