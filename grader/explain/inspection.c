#include "explain/inspection.h"

#include "execute/stop.h"

/* A run is bounded by counting statements, so that an endless loop shows the same values every
 * time. The limits in seconds are for code that is stuck where no statement begins, as in a sleep.
 */
enum { MOST_STEPS = 20000000, ENDLESS_STEPS = 1000000, FLOOD_STEPS = 100000 };
static const double MOST_CPU = 1, ENDLESS_WALL = 0.03;

static bool is_endless(const GroupRun *run) {
    Verdict verdict = stop_verdict(&run->outcome.stop);
    return run->outcome.kind == OUTCOME_STOPPED &&
           (verdict == VERDICT_CPU_LIMIT || verdict == VERDICT_WALL_LIMIT ||
            verdict == VERDICT_OUTPUT_LIMIT);
}

static bool is_paused(const GroupRun *run) {
    return run->outcome.kind == OUTCOME_STOPPED &&
           run->outcome.stop.state.fault.kind == FAULT_PAUSED;
}

static bool failed_alike(const GroupRun *failed, const GroupRun *again) {
    if (failed->outcome.kind != OUTCOME_STOPPED) {
        return again->outcome.kind == failed->outcome.kind &&
               bytes_equal(reply_without_leak(again->outcome.reply),
                           reply_without_leak(failed->outcome.reply));
    }
    return again->outcome.kind == OUTCOME_STOPPED &&
           (is_paused(again)
                ? is_endless(failed)
                : stop_verdict(&again->outcome.stop) == stop_verdict(&failed->outcome.stop));
}

static Values values_of(Grading *grading, const GroupRun *run) {
    Bytes snapshot = run->outcome.stop.snapshot;
    return snapshot.size == 0
               ? (Values){0}
               : values_read(grading->toolchain.arena, grading->toolchain.sandbox,
                             run->build->image, snapshot, &grading->statements,
                             grading->prepared->assignment->grid.marks, is_paused(run));
}

Inspection inspection_run(Grading *grading, const GroupRun *failed) {
    Inspection inspection = {run_of_failing_case(failed), .trail = NULL};
    GroupRun *run = &inspection.run;
    Batch *batch = &run->batch;
    StopKind stop = failed->outcome.stop.kind;
    batch->is_inspected = true;
    batch->has_timers = false;
    batch->most_steps = !is_endless(failed)     ? MOST_STEPS
                        : stop_is_timeout(stop) ? ENDLESS_STEPS
                                                : FLOOD_STEPS;
    batch->cpu = MIN(batch->cpu, stop == STOP_CPU ? MOST_CPU / 10 : MOST_CPU);
    batch->wall = stop == STOP_WALL ? ENDLESS_WALL : batch->wall;
    run->build = grading_inspected_build(grading, batch->fills.is_on ? PLAIN : SANITIZED,
                                         run->plan->group, run->borrowed, NULL);
    if (run->build != NULL && run_cases(grading, run, NULL) && failed_alike(failed, run)) {
        inspection.trail = run->outcome.stop.trail;
        inspection.values = values_of(grading, run);
    }
    return inspection;
}

Inspection inspection_at(Grading *grading, const Inspection *inspection, Moment moment) {
    Inspection paused = {inspection->run, .trail = NULL};
    paused.run.batch.pause_at = moment;
    if (moment.run > 0 && run_cases(grading, &paused.run, NULL) && is_paused(&paused.run)) {
        paused.trail = paused.run.outcome.stop.trail;
        paused.values = values_of(grading, &paused.run);
    }
    return paused;
}
