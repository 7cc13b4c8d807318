#include "judge/group_run.h"

#include "base/error.h"
#include "judge/time_limits.h"
#include "judge/unwritten.h"

static bool refuse_reply(void *context G_GNUC_UNUSED, size_t index G_GNUC_UNUSED,
                         Bytes *replies G_GNUC_UNUSED) {
    return false;
}

/* Code that cannot be loaded is the student's doing only if the reference, built alike, can. */
static bool prove_reference_loads(Grading *grading, const GroupRun *run, GError **error) {
    const Prepared *prepared = grading->prepared;
    Program reference;
    Batch batch = run->batch;
    batch.requests = &prepared_group(prepared, run->plan->group)->requests;
    batch.last = batch.first + 1;
    batch.on_reply = refuse_reply;
    g_autoptr(Runner) runner =
        runner_new(grading->toolchain.sandbox, OWNER_INSTRUCTOR,
                   prepared->artifacts->runner[SANITIZED], &prepared->assignment->limits, error);
    Stop stop;
    grading->has_proved_loading = true;
    return runner != NULL &&
           program_build(&grading->toolchain, &prepared->artifacts->support[SANITIZED],
                         &prepared->assignment->reference, &reference, error) &&
           runner_install(runner, reference.image, error) &&
           batch_run(runner, &batch, grading->toolchain.arena, &stop, error) &&
           (stop.state.fault.kind != FAULT_LOAD ||
            fail_fault(error, "not even the reference can be loaded: %s", stop.state.fault.detail));
}

bool groups_expect(Grading *grading, const GroupPlan **plans, size_t count, GError **error) {
    const Build *own = grading->builds->pdata[0];
    if (grading->parallel == NULL || own->image.size == 0 || count < 2) {
        return true;
    }
    parallel_start(grading->parallel, own->image, plans, count);
    /* Compiling now, and not when it is needed, leaves the other thread enough to do meanwhile. */
    static const char *const nothing[] = {NULL};
    for (size_t i = 0; i < count; i++) {
        if (unwritten_may_be_read(grading, plans[i]->group, nothing)) {
            return grading_build(grading, PLAIN, plans[i]->group, nothing, error) != NULL;
        }
    }
    return true;
}

/* Takes the parallel pass's outcome if there is one, and otherwise runs the cases. */
static bool run_sanitized(Grading *grading, GroupRun *run, GError **error) {
    const Outcome *early =
        grading->parallel != NULL ? parallel_take(grading->parallel, run->plan) : NULL;
    if (early != NULL && *run->borrowed == NULL && run->batch.first == run->plan->first &&
        early->stop.spent <= run->batch.allowance) {
        run->build = grading->builds->pdata[0];
        run->outcome = *early;
        return true;
    }
    run->build = grading_build(grading, SANITIZED, run->plan->group, run->borrowed, error);
    return run->build != NULL && run_cases(grading, run, error);
}

static bool run_from(Grading *grading, size_t first, double share, GroupRun *run, GError **error) {
    double left = grading->prepared->assignment->limits.deadline - grading->spent;
    run->batch = (Batch){.first = first, .last = run->plan->last, .allowance = left * share};
    time_limits_set(grading, run);
    if (!run_sanitized(grading, run, error) || !time_limits_record(grading, run, error)) {
        return false;
    }
    bool is_unproved = !run_passed(run) && run->outcome.stop.state.fault.kind == FAULT_LOAD &&
                       !grading->has_proved_loading;
    if (is_unproved && !prove_reference_loads(grading, run, error)) {
        return false;
    }
    run->batch.first = run->plan->first;
    run->outcome.judged += first - run->plan->first;
    return unwritten_decide(grading, run, error);
}

bool group_run(Grading *grading, const GroupPlan *plan, const char *const *borrowed, double share,
               GroupRun *run, GError **error) {
    *run = (GroupRun){plan, borrowed, .build = NULL};
    return run_from(grading, plan->first, share, run, error);
}

bool group_resume(Grading *grading, GroupRun *run, GError **error) {
    Leak leak = run->outcome.leak;
    bool ran = run_from(grading, run->outcome.index, 1, run, error);
    run->outcome.leak = leak.blocks > 0 ? leak : run->outcome.leak;
    return ran;
}
