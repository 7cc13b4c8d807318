/* One submission while it is graded: its builds, their runners, and the time that it has used. */
#pragma once

#include "compile/program.h"
#include "inspect/statements.h"
#include "judge/parallel.h"
#include "source/functions.h"
#include "source/unset.h"

typedef struct {
    const char *step;     /* the id of the only step to grade, or NULL; it must exist */
    bool stop_at_failure; /* only the fact of a failure matters: no borrowing, no explanation */
    bool only_shown;      /* leave out the groups whose feedback is not full */
    bool uses_two_cores;  /* for one submission at a time; the mark is the same */
    double time_scale;    /* multiplies the time limits of a call; 0 means 1 */
} GradeOptions;

/* The submission as linked in one way: on its own, with borrowed functions, or with a suite. */
typedef struct {
    const char *key; /* tells those ways apart */
    Bytes image;     /* empty if it does not link */
    Runner *runner;
} Build;

/* A function, or a loop of `main`, that has a timer. See judge/time_limits.h. */
typedef struct {
    const char *function;
    /* NULL unless it has run into a time limit. Then the set of functions whose borrowing has not
     * helped it. */
    GHashTable *stuck_despite;
} TimedPlace;

typedef struct {
    const Prepared *prepared;
    const GradeOptions *options;
    Toolchain toolchain;
    Judge judge;
    ParallelPass *parallel; /* or NULL */

    Program program;      /* as the student wrote it, less what salvage took out */
    Functions *functions; /* of its sources */
    Unsets unsets;
    Insertions statuses, timers;
    TimedPlace places[MAX_TIMERS]; /* one for each of those */

    /* The program with those insertions. The plain one has no sanitizers, and lets the runner fill
     * its unset variables. Each is compiled when it is needed, and again if there are new timers.
     */
    Program variants[VARIANTS];
    size_t timers_built[VARIANTS];
    EarlyBuild *early[VARIANTS]; /* the plain one, and the sanitized one for explaining; or NULL */
    /* The same for explaining a failure: with no timers, but with statements that leave a trail. */
    Program inspected[VARIANTS];
    Statements statements;
    GPtrArray *builds; /* the first has no timers, and borrows nothing */

    double spent, spent_on_fills; /* seconds */
    double *slowest; /* for each of the assignment's functions, and one for all others */
    bool has_proved_loading;
} Grading;

/* Compiles the sources. What the grading gives out is in `arena`. NULL only on a fault of ours. */
Grading *grading_new(Arena *arena, const Prepared *prepared, const Files *sources,
                     const GradeOptions *options, Sandbox *sandbox, GError **error);
void grading_free(Grading *grading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grading, grading_free)

/* Adds the insertions that give a `main` with no status the status 0, if cases run it. */
void grading_add_statuses(const Assignment *assignment, const Functions *functions,
                          Insertions *statuses);

/* The build in which `group` runs with the NULL-terminated `borrowed` functions. It is linked when
 * it is first asked for. NULL only on a fault of ours. */
Build *grading_build(Grading *grading, size_t variant, const Group *group,
                     const char *const *borrowed, GError **error);

/* Says that a failure will need explaining, so that an idle core can start on the build for that.
 */
void grading_expect_inspection(Grading *grading);

/* The same, for a job that is inspected. Its image is empty if it cannot be made. */
Build *grading_inspected_build(Grading *grading, size_t variant, const Group *group,
                               const char *const *borrowed, GError **error);
