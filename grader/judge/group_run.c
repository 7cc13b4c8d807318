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

static double time_left(const Grading *grading) {
    return grading->prepared->assignment->limits.deadline - grading->spent;
}

static bool run_from(Grading *grading, size_t first, double allowance, GroupRun *run,
                     GError **error) {
    run->batch = (Batch){.first = first, .last = run->plan->last, .allowance = allowance};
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

/* Makes the run stand for its cases. */
static void sum_up_cases(GroupRun *run) {
    const GroupRun *shown = run->cases;
    for (size_t i = run->case_count; i-- > 0;) {
        shown = run_passed(&run->cases[i]) ? shown : &run->cases[i];
    }
    GroupRun whole = *shown;
    whole.plan = run->plan;
    whole.cases = run->cases;
    whole.outcome.judged = whole.case_count = run->case_count;
    *run = whole;
}

static bool run_each_case(Grading *grading, double allowance, GroupRun *run, GError **error) {
    Arena *arena = grading->toolchain.arena;
    const GroupPlan *whole = run->plan;
    double end = grading->spent + allowance;
    run->cases = ARENA_NEW(arena, GroupRun, whole->last - whole->first);
    for (size_t index = whole->first; index < whole->last; index++) {
        GroupPlan *plan = ARENA_NEW(arena, GroupPlan, 1);
        *plan = (GroupPlan){whole->group, index, index + 1, 0};
        GroupRun *one = &run->cases[run->case_count++];
        *one = (GroupRun){plan, run->borrowed, .build = NULL};
        if (!run_from(grading, index, end - grading->spent, one, error)) {
            return false;
        }
        if (!run_passed(one) && grading->options->stop_at_failure) {
            break;
        }
    }
    sum_up_cases(run);
    return true;
}

bool group_run(Grading *grading, const GroupPlan *plan, const char *const *borrowed, double share,
               GroupRun *run, GError **error) {
    *run = (GroupRun){plan, borrowed, .build = NULL};
    double allowance = time_left(grading) * share;
    return plan->group->credits_each ? run_each_case(grading, allowance, run, error)
                                     : run_from(grading, plan->first, allowance, run, error);
}

static bool resume(Grading *grading, GroupRun *run, GError **error) {
    if (time_left(grading) <= 0 || run->outcome.kind != OUTCOME_STOPPED ||
        run->outcome.stop.kind != STOP_ALLOWANCE) {
        return true;
    }
    Leak leak = run->outcome.leak;
    bool ran = run_from(grading, run->outcome.index, time_left(grading), run, error);
    run->outcome.leak = leak.blocks > 0 ? leak : run->outcome.leak;
    return ran;
}

bool group_resume(Grading *grading, GroupRun *run, GError **error) {
    if (run->cases == NULL) {
        return resume(grading, run, error);
    }
    for (size_t i = 0; i < run->case_count; i++) {
        if (!resume(grading, &run->cases[i], error)) {
            return false;
        }
    }
    sum_up_cases(run);
    return true;
}
