/* What the dashboard knows about a class. Results are added one at a time and only a summary of
 * each is kept, so that a large class needs little memory. */
#pragma once

#include "dashboard/mistakes.h"

enum { NO_SCORE = -1 };

typedef struct {
    const char *id, *title;
    bool bonus;
    Points max_score;
    size_t graded, passed;
} StepTally;

typedef struct {
    const char *id, *name, *attention;
    const char *url;
    ResultStatus status;
    bool did_not_compile;
    Points score;
    Points adjustment;   /* the score less the steps */
    const char *reasons; /* for that, or NULL */
    Points fix_gain;     /* what the best fix would add to the steps, or 0 */
    const char *fix;     /* its lines, before and after */
    Points *step_scores; /* by the index of a StepTally; NO_SCORE where there is none */
    size_t step_count;
} StudentTally;

typedef struct {
    Arena *arena;
    const char *title;
    Points max_score, max_bonus;
    StepTally *steps;
    size_t step_count;
    size_t complete; /* students who passed every step that is not a bonus */
    size_t not_compiling, provisional;
    GArray *students;
    Mistakes *mistakes;
} Dashboard;

Dashboard *dashboard_new(void);
void dashboard_free(Dashboard *dashboard);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dashboard, dashboard_free)

typedef struct {
    const char *name; /* the student's, or NULL */
    const char *page; /* path of their staff page, relative to the dashboard; not URL-encoded */
    const char *attention; /* why a human should look, or NULL */
    size_t policy_notes;   /* how many of the result's notes, the last ones, are the policy's */
    bool is_set_by_hand;   /* the mark is an override's, which no fix would change */
} DashboardRow;

/* `result` must be unredacted, with its `student` set and the class's policy applied. Whatever is
 * kept of it and of `row` is copied. */
void dashboard_add(Dashboard *dashboard, const Result *result, const DashboardRow *row);

static inline const StudentTally *student_at(const Dashboard *dashboard, guint index) {
    return &g_array_index(dashboard->students, StudentTally, index);
}
