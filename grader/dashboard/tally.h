/* What the dashboard keeps of a class, for the files that draw its parts. */
#pragma once

#include "dashboard/dashboard.h"
#include "dashboard/mistakes.h"
#include "render/page.h"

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
    Points score;
    Points *step_scores; /* by the index of a StepTally; NO_SCORE where there is none */
    size_t step_count;
} StudentTally;

struct Dashboard {
    Arena *arena;
    const char *title;
    Points max_score;
    StepTally *steps;
    size_t step_count;
    size_t complete; /* students who passed every step that is not a bonus */
    GArray *students;
    Mistakes *mistakes;
};

static inline const StudentTally *student_at(const Dashboard *dashboard, guint index) {
    return &g_array_index(dashboard->students, StudentTally, index);
}

/* The figures of the class, the histogram and the pass rates. */
void page_charts(const Page *page, const Dashboard *dashboard);

/* Every student, with a filter for each of the `shown` Mistakes. */
void page_table(const Page *page, const Dashboard *dashboard, const GPtrArray *shown);
