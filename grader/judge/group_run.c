#include "judge/group_run.h"

#include "base/error.h"
#include "execute/stop.h"

static const Function *called_function(const Grading *grading, const GroupRun *run) {
    const Case *first = run->plan->group->cases;
    return first->call_count > 0 ? first->calls[first->call_count - 1].function
                                 : grading->prepared->artifacts->suite_function;
}

/* One endless loop must not cost its whole limit in every group. A function that has run into the
 * limit once gets less from then on, and so does any function once much time has gone that way. */
static bool is_cut_short(const Grading *grading, const GroupRun *run) {
    enum { PATIENT_SECONDS = 10 };
    const Function *function = called_function(grading, run);
    /* Every program case calls `main`, and may reach quite different code. */
    return (function->role == ROLE_GRADED && g_hash_table_contains(run->build->stuck, function)) ||
           run->build->stuck_time > PATIENT_SECONDS;
}

/* Never less than three times the slowest call that did finish. */
static double time_limit(const Grading *grading, const GroupRun *run, double limit) {
    enum { SECOND_CHANCES = 4 };
    const double shortest = 0.1;
    limit *= grading->options->time_scale > 0 ? grading->options->time_scale : 1;
    double shorter = limit / (run->build->cut_short < SECOND_CHANCES ? 4 : 16);
    return is_cut_short(grading, run)
               ? MIN(limit, MAX(MAX(shorter, shortest), 3 * grading->slowest))
               : limit;
}

static void charge_time(Grading *grading, const GroupRun *run) {
    const Stop *stop = &run->outcome.stop;
    grading->spent += stop->spent;
    grading->slowest = MAX(grading->slowest, stop->slowest);
    if (stop->kind == STOP_CPU || stop->kind == STOP_WALL) {
        run->build->cut_short += is_cut_short(grading, run);
        run->build->stuck_time += stop->kind == STOP_CPU ? run->limits.cpu : run->limits.wall;
        g_hash_table_add(run->build->stuck, (void *)called_function(grading, run));
    }
}

/* Takes the parallel pass's outcome if there is one, and otherwise runs the cases. */
static bool find_outcome(const Grading *grading, GroupRun *run, GError **error) {
    const Outcome *early = grading->parallel != NULL && run->build == grading->builds->pdata[0]
                               ? parallel_outcome(grading->parallel, run->plan)
                               : NULL;
    if (early != NULL && early->stop.spent <= run->limits.allowance) {
        run->outcome = *early;
        return true;
    }
    run->outcome = (Outcome){OUTCOME_STOPPED, run->plan->first, .stop.kind = STOP_ALLOWANCE};
    return run->build->image.size == 0 || run->limits.allowance <= 0 ||
           judge_cases(&grading->judge, run->plan->group, run->build->runner, run->limits,
                       &run->outcome, error);
}

static bool refuse_reply(void *context G_GNUC_UNUSED, size_t index G_GNUC_UNUSED,
                         Bytes *replies G_GNUC_UNUSED) {
    return false;
}

/* Code that cannot be loaded is the student's doing only if the reference, built alike, can. */
static bool prove_reference_loads(Grading *grading, const GroupRun *run, GError **error) {
    const Prepared *prepared = grading->prepared;
    Program reference;
    Batch batch = run->limits;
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

static bool run_variant(Grading *grading, size_t variant, const char *const *borrowed,
                        GroupRun *run, GError **error) {
    const Limits *limits = &grading->prepared->assignment->limits;
    run->build = grading_build(grading, variant, run->plan->group, borrowed, error);
    if (run->build == NULL) {
        return false;
    }
    /* A group may use half of the time that is left, so that it cannot starve the later ones. */
    run->limits = (Batch){.first = run->plan->first,
                          .last = run->plan->last,
                          .cpu = time_limit(grading, run, limits->cpu),
                          .wall = time_limit(grading, run, limits->wall),
                          .allowance = (limits->deadline - grading->spent) / 2};
    if (!find_outcome(grading, run, error)) {
        return false;
    }
    charge_time(grading, run);
    run->passed = run->outcome.kind == OUTCOME_PASSED;
    return run->passed || run->outcome.stop.state.fault.kind != FAULT_LOAD ||
           grading->has_proved_loading || prove_reference_loads(grading, run, error);
}

bool group_run(Grading *grading, const GroupPlan *plan, const char *const *borrowed, GroupRun *run,
               GError **error) {
    *run = (GroupRun){.plan = plan};
    if (!run_variant(grading, SANITIZED, borrowed, run, error)) {
        return false;
    }
    Verdict verdict = stop_verdict(&run->outcome.stop);
    if (!needs_plain_variant(grading->prepared->assignment) ||
        run->outcome.kind != OUTCOME_STOPPED ||
        (verdict != VERDICT_MEMORY_ERROR && verdict != VERDICT_UNDEFINED_BEHAVIOUR)) {
        return true;
    }
    /* The spec lets this error pass, so a build without sanitizers decides. */
    GroupRun plain = {.plan = plan};
    if (!run_variant(grading, PLAIN, borrowed, &plain, error)) {
        return false;
    }
    run->passed = plain.passed;
    run->outcome.judged = MAX(run->outcome.judged, plain.outcome.judged);
    run->outcome.leak = plain.outcome.leak;
    return true;
}

bool group_replay(Grading *grading, const GroupRun *run, Outcome *replay, GError **error) {
    Batch batch = run->limits;
    batch.first = run->outcome.index;
    batch.last = batch.first + 1;
    batch.keeps_output = true;
    return judge_cases(&grading->judge, run->plan->group, run->build->runner, batch, replay, error);
}
