#include "judge/blame.h"

static bool may_borrow(const Step *step, const Function *function) {
    for (const Loan *loan = step->loans; loan < step->loans + step->loan_count; loan++) {
        for (size_t i = 0; i < loan->count; i++) {
            if (loan->functions[i] == function) {
                return true;
            }
        }
    }
    return false;
}

/* Provided code may reach every function, so it speaks only for those that no case calls. */
static bool is_tested_through_provided(Tested *tested, const Assignment *assignment,
                                       const Group *group, const Function *function) {
    bool is_tested = tested_through_provided(tested, group, function);
    for (size_t s = 0; is_tested && s < assignment->step_count; s++) {
        is_tested = !step_calls(&assignment->steps[s], function);
    }
    return is_tested;
}

bool blame_can_excuse(const Step *step, const Step *borrower, const Function *function) {
    return step < borrower || !may_borrow(step, function);
}

bool blame_is_own_step(Tested *tested, const Prepared *prepared, const Step *step,
                       const Function *function) {
    bool is_tested = false;
    for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
        is_tested = is_tested || tested_by_suite(tested, group, function) ||
                    is_tested_through_provided(tested, prepared->assignment, group, function);
    }
    return step_calls(step, function) || (is_tested && !may_borrow(step, function));
}

bool blame_falls_on(Tested *tested, const Prepared *prepared, const Step *step,
                    const GroupPlan *plan, const Function *function) {
    const Group *group = plan->group;
    if (group_calls(group, function) || may_borrow(step, function)) {
        return group_calls(group, function);
    }
    if (group->kind != GROUP_CMOCKA) {
        return is_tested_through_provided(tested, prepared->assignment, group, function);
    }
    g_autoptr(Arena) arena = arena_new();
    size_t count = prepared_case_count(prepared, group);
    const char **tests = ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        Case test = prepared_case(prepared, group, i, arena);
        tests[i] = arena_bytes(arena, value_bytes(&test.calls->answers[0][PART_RESULT])).data;
    }
    return tested_by_test(tested, group, tests, plan->first, function);
}
