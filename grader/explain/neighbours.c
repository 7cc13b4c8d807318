#include "explain/neighbours.h"

static bool may_blame_neighbour(const Fault *fault) {
    return fault->kind == FAULT_ADDRESS && g_str_has_prefix(fault->check, "heap-") &&
           (uint64_t)fault->region.offset != fault->region.size;
}

const Stop *stop_with_sure_block(Grading *grading, const GroupRun *run) {
    const Fault *first = &run->outcome.stop.state.fault;
    if (!may_blame_neighbour(first)) {
        return &run->outcome.stop;
    }
    GroupRun *again = ARENA_NEW(grading->judge.arena, GroupRun, 1);
    *again = run_of_failing_case(run);
    runner_set_wide_guards(run->build->runner, true);
    bool has_run = run_cases(grading, again, NULL);
    runner_set_wide_guards(run->build->runner, false);
    const Fault *second = &again->outcome.stop.state.fault;
    bool is_same =
        has_run && second->kind == FAULT_ADDRESS && second->frames[0] == first->frames[0];
    return is_same ? &again->outcome.stop : &run->outcome.stop;
}
