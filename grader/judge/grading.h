/* One submission while it is graded: its builds, their runners, and the time that it has used. */
#pragma once

#include "compile/program.h"
#include "judge/parallel.h"

typedef struct {
    const char *step;     /* the id of the only step to grade, or NULL; it must exist */
    bool stop_at_failure; /* only the fact of a failure matters: no borrowing, no explanation */
    bool uses_two_cores;  /* for one submission at a time; the mark is the same */
    double time_scale;    /* multiplies the time limits of a call; 0 means 1 */
} GradeOptions;

/* The submission as linked in one way: on its own, with borrowed functions, or with a suite. */
typedef struct {
    const char *key; /* tells those ways apart */
    Bytes image;     /* empty if it does not link */
    Runner *runner;

    GHashTable *stuck; /* functions that have run into a time limit */
    double stuck_time; /* the seconds that this has cost */
    size_t cut_short;  /* how many groups have run into a shortened limit */
} Build;

typedef struct {
    const Prepared *prepared;
    const GradeOptions *options;
    Toolchain toolchain;
    Program programs[VARIANTS]; /* the plain one is compiled when it is first needed */
    GPtrArray *builds;          /* the first is the student's own */
    Judge judge;
    ParallelPass *parallel; /* or NULL */
    double spent, slowest;  /* seconds: of all calls, and of the slowest that finished */
    bool has_proved_loading;
} Grading;

/* Compiles the sources. What the grading gives out is in `arena`. NULL only on a fault of ours. */
Grading *grading_new(Arena *arena, const Prepared *prepared, const Files *sources,
                     const GradeOptions *options, Sandbox *sandbox, GError **error);
void grading_free(Grading *grading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grading, grading_free)

/* Names the groups that will be run with nothing borrowed, so that two cores can start on them. */
void grading_expect(Grading *grading, const GroupPlan **plans, size_t count);

/* The build in which `group` runs with the NULL-terminated `borrowed` functions. It is linked when
 * it is first asked for. NULL only on a fault of ours. */
Build *grading_build(Grading *grading, size_t variant, const Group *group,
                     const char *const *borrowed, GError **error);
