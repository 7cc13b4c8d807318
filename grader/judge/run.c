#include "judge/run.h"

#include "execute/stop.h"

Points run_score(const GroupRun *run) {
    const GroupPlan *plan = run->plan;
    Points passed = 0;
    for (size_t i = 0; i < run->case_count; i++) {
        passed += run_passed(&run->cases[i]);
    }
    return run_passed(run) ? plan->points
                           : plan->points * passed / (Points)(plan->last - plan->first);
}

bool run_may_earn(const GroupRun *run) {
    size_t count = 0;
    const GroupRun *parts = run_parts(run, &count);
    bool may = false;
    for (const GroupRun *part = parts; part < parts + count; part++) {
        may |= run_passed(part) || part->outcome.stop.kind == STOP_ALLOWANCE;
    }
    return may;
}

bool run_cases(const Grading *grading, GroupRun *run, GError **error) {
    run->outcome = (Outcome){OUTCOME_STOPPED, run->batch.first, .stop.kind = STOP_ALLOWANCE};
    return run->build->image.size == 0 || run->batch.allowance <= 0 ||
           judge_cases(&grading->judge, run->plan->group, run->build->runner, run->batch,
                       &run->outcome, error);
}

GroupRun run_of_failing_case(const GroupRun *run) {
    GroupRun alone = *run;
    alone.batch.first = run->outcome.index;
    alone.batch.last = alone.batch.first + 1;
    alone.batch.keeps_output = true;
    alone.batch.failing_allocation = run->outcome.stop.failing_allocation;
    return alone;
}

bool run_has_memory_error(const GroupRun *run) {
    Verdict verdict = stop_verdict(&run->outcome.stop);
    return run->outcome.kind == OUTCOME_STOPPED &&
           (verdict == VERDICT_MEMORY_ERROR || verdict == VERDICT_UNDEFINED_BEHAVIOUR);
}

size_t run_failing_call(const GroupRun *run, const Case *test) {
    const Outcome *outcome = &run->outcome;
    if (outcome->kind == OUTCOME_MISMATCH) {
        return outcome->mismatch.call;
    }
    bool is_mid_way =
        outcome->kind == OUTCOME_STOPPED && outcome->stop.state.phase != PHASE_RELEASING;
    return MIN(is_mid_way ? outcome->stop.state.call : SIZE_MAX, test->call_count - 1);
}
