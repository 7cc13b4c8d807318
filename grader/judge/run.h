/* One pass over a group's cases, in one build. */
#pragma once

#include "judge/grading.h"
#include "rules/breach.h"

typedef struct GroupRun GroupRun;
struct GroupRun {
    const GroupPlan *plan;
    const char *const *borrowed; /* ends with NULL */
    Build *build;
    Batch batch; /* its range, its time limits and its fills */
    Outcome outcome;
    bool is_by_luck; /* it has another outcome when unwritten memory holds something else */
    const GroupRun *tolerated; /* shows a memory error that the spec lets pass; or NULL */
    const Breach *breach; /* NULL, or the rule that fails it; it then has no build and no outcome */

    /* Under `credit: each`, a run for each case that was begun. The rest is then a copy of the
     * first that failed, or else of the first. */
    GroupRun *cases;
    size_t case_count;
};

static inline bool run_passed(const GroupRun *run) {
    return run->outcome.kind == OUTCOME_PASSED && run->breach == NULL;
}

/* What it has earned of its plan's points. */
Points run_score(const GroupRun *run);

/* The runs of its cases under `credit: each`, and otherwise the run itself. */
static inline const GroupRun *run_parts(const GroupRun *run, size_t *count) {
    *count = run->cases != NULL ? run->case_count : 1;
    return run->cases != NULL ? run->cases : run;
}

/* Whether any of it has passed, or has only run out of its share of time and so still may. */
bool run_may_earn(const GroupRun *run);

/* Sets the outcome from the rest. False only on a fault of ours. */
bool run_cases(const Grading *grading, GroupRun *run, GError **error);

/* A copy that is set to run only the failing case, and to keep what that prints. */
GroupRun run_of_failing_case(const GroupRun *run);

/* Whether a sanitizer stopped it. */
bool run_has_memory_error(const GroupRun *run);

/* Which of the failing case's calls went wrong. */
size_t run_failing_call(const GroupRun *run, const Case *test);
