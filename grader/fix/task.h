/* One search over a submission's steps: either over the groups that a student sees, or over all. */
#pragma once

#include "judge/steps.h"
#include "result/result.h"

/* Work is counted and not timed, so that the same input gives the same fix on any machine. The
 * clock is only for what cannot be counted, such as code that sleeps. */
typedef struct {
    long work; /* that is left; the unit is one short run of one case */
    size_t proofs;
    gint64 end; /* on the monotonic clock */
} Budget;

/* What has been done. G_MESSAGES_DEBUG=all prints it, which is how the benchmark gets it. */
typedef struct {
    size_t candidates, builds, proofs;
} FixEffort;

typedef struct {
    const Prepared *prepared;
    Sandbox *sandbox;
    Arena *arena;
    Files sources; /* as they were handed in */
    const Result *result;
    bool only_shown; /* nothing of any other group may then be looked at */
    Budget budget;
    FixEffort *effort;
} FixTask;

/* One of a result's steps, beside the assignment's. */
typedef struct {
    const Step *step;
    const StepResult *result;
    StepPlan plan; /* of all its groups, in the order of the result's */
} GradedStep;

GradedStep task_step(const FixTask *task, size_t index);

static inline bool task_sees(const FixTask *task, const GroupResult *group) {
    return group->feedback == FEEDBACK_FULL || !task->only_shown;
}

/* The index of the step's first failing group that the task sees, or else the number of groups. */
size_t task_first_failure(const FixTask *task, const StepResult *step);

static inline bool task_has_budget(const FixTask *task) {
    return task->budget.work > 0 && task->budget.proofs > 0 &&
           g_get_monotonic_time() < task->budget.end;
}

static inline Toolchain task_toolchain(const FixTask *task, Arena *arena) {
    const Prepared *prepared = task->prepared;
    return (Toolchain){arena, prepared->assignment, &prepared->artifacts->compiler, task->sandbox};
}
