/* A group may use half of what is left of the deadline, so that it cannot starve the later ones.
 * The last group has none to starve and may use it all. When every step has had its turn, groups
 * that were stopped in this way go on with what remains. */
#include "judge/steps.h"

#include "judge/blame.h"
#include "judge/loans.h"

typedef struct {
    Grading *grading;
    const Assignment *assignment;
    Arena *arena;
    StepPlan *plans;
    StepRun *runs;         /* `groups` is NULL until the step is begun */
    const GroupPlan *last; /* of the steps that are asked for */
    RuleJudge rules;
    bool has_failure, needs_inspection;
} Steps;

/* Rounding the running total, and not each share, makes the shares add up. */
static Points share_of(Points points, int64_t before, int64_t weight, int64_t total) {
    return points * (before + weight) / total - points * before / total;
}

StepPlan step_plan(Arena *arena, const Prepared *prepared, const Step *step, bool only_shown) {
    StepPlan plan = {0};
    int64_t total = 0;
    for (size_t g = 0; g < step->group_count; g++) {
        total += step->groups[g].weight;
    }
    int64_t before = 0;
    for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
        Points points = share_of(step->points, before, group->weight, total);
        size_t cases = prepared_case_count(prepared, group);
        size_t parts = group->kind == GROUP_CMOCKA ? cases : 1;
        for (size_t i = 0; i < parts && (group->feedback == FEEDBACK_FULL || !only_shown); i++) {
            *ARENA_PUSH(arena, plan.groups, plan.count) = (GroupPlan){
                group, i, i + cases / parts, share_of(points, (int64_t)i, 1, (int64_t)parts)};
        }
        before += group->weight;
    }
    return plan;
}

/* A share may round to nothing, but an incomplete step never has full marks. */
static void score_step(const Steps *steps, size_t index, StepRun *run) {
    size_t passed = 0;
    run->score = 0;
    for (const GroupRun *group = run->groups; group < run->groups + run->count; group++) {
        run->score += run_score(group);
        passed += run_passed(group);
    }
    Points almost = MAX(0, steps->assignment->steps[index].points - 1);
    run->score = passed == steps->plans[index].count ? run->score : MIN(run->score, almost);
}

/* The last group must still leave time for its step to be run again with borrowed functions. */
static double share_of_time(const Steps *steps, size_t index, const GroupPlan *plan,
                            const char **borrowed) {
    bool may_run_again =
        steps->has_failure && *borrowed == NULL && steps->assignment->steps[index].loan_count > 0;
    return plan == steps->last && !may_run_again ? 1 : 0.5;
}

/* Code that does what is forbidden must be rewritten, so its cases are not run. Code that lacks
 * what is required may be unfinished, and a case that fails says more about that. */
static bool decide_group(Steps *steps, const GroupPlan *plan, const char **borrowed, double share,
                         GroupRun *run, GError **error) {
    const Breach *breach = NULL;
    if (!breach_find(&steps->rules, &plan->group->rules, borrowed, &breach, error)) {
        return false;
    }
    bool is_run = breach == NULL || breach->rule->is_required;
    if (is_run && !group_run(steps->grading, plan, borrowed, share, run, error)) {
        return false;
    }
    if (breach != NULL && (!is_run || run_may_earn(run))) {
        *run = (GroupRun){plan, borrowed, .outcome.index = plan->first, .breach = breach};
    }
    return true;
}

static bool run_groups(Steps *steps, size_t index, const char **borrowed, StepRun *run,
                       GError **error) {
    const StepPlan *step = &steps->plans[index];
    *run = (StepRun){ARENA_NEW(steps->arena, GroupRun, step->count), .borrowed = borrowed};
    while (run->count < step->count &&
           !(steps->has_failure && steps->grading->options->stop_at_failure)) {
        const GroupPlan *plan = &step->groups[run->count];
        GroupRun *group = &run->groups[run->count++];
        if (!decide_group(steps, plan, borrowed, share_of_time(steps, index, plan, borrowed), group,
                          error)) {
            return false;
        }
        steps->has_failure |= !run_passed(group);
        steps->needs_inspection |= group->outcome.kind != OUTCOME_PASSED &&
                                   group->outcome.stop.state.fault.kind != FAULT_MISSING;
        if (steps->needs_inspection) {
            grading_expect_inspection(steps->grading);
        }
    }
    score_step(steps, index, run);
    return true;
}

static bool run_step(Steps *steps, size_t index, GError **error);

typedef struct {
    Steps *steps;
    const Step *step;
} Borrower;

/* Whether the function failed a group of its own steps, which are run now if they have not been. */
static bool find_whether_failed(void *context, const Function *function, bool *failed,
                                GError **error) {
    const Borrower *borrower = context;
    Steps *steps = borrower->steps;
    const Prepared *prepared = steps->grading->prepared;
    Tested *tested = tested_new(steps->arena, steps->assignment);
    for (size_t s = 0; s < steps->assignment->step_count && !*failed; s++) {
        const Step *step = &steps->assignment->steps[s];
        if (!blame_can_excuse(step, borrower->step, function)) {
            continue;
        }
        if (blame_is_own_step(tested, prepared, step, function) && !run_step(steps, s, error)) {
            return false;
        }
        const StepRun *run = &steps->runs[s];
        for (size_t i = 0; i < run->count && !*failed; i++) {
            *failed = !run_passed(&run->groups[i]) &&
                      blame_falls_on(tested, prepared, step, run->groups[i].plan, function);
        }
    }
    return true;
}

static bool may_borrow(const Grading *grading) {
    return !grading->options->stop_at_failure && grading->program.image.size > 0 &&
           grading->prepared->artifacts->support[SANITIZED].lendable.size > 0;
}

/* Does nothing for a step that has been run, or is being run. */
static bool run_step(Steps *steps, size_t index, GError **error) {
    static const char *nothing[] = {NULL};
    const Step *step = &steps->assignment->steps[index];
    StepRun *own = &steps->runs[index];
    if (own->groups != NULL) {
        return true;
    }
    if (!run_groups(steps, index, nothing, own, error)) {
        return false;
    }
    const char **borrowed = own->score < step->points && may_borrow(steps->grading)
                                ? loans_choose(steps->grading, step, find_whether_failed,
                                               &(Borrower){steps, step}, error)
                                : nothing;
    if (borrowed == NULL || *borrowed == NULL) {
        return borrowed != NULL;
    }
    StepRun helped;
    bool ran = run_groups(steps, index, borrowed, &helped, error);
    *own = helped.score > own->score ? helped : *own;
    return ran;
}

static bool plan_steps(Steps *steps, GError **error) {
    const GroupPlan **asked_for = NULL;
    size_t count = 0;
    for (size_t s = 0; s < steps->assignment->step_count; s++) {
        const Step *step = &steps->assignment->steps[s];
        steps->plans[s] = step_plan(steps->arena, steps->grading->prepared, step,
                                    steps->grading->options->only_shown);
        for (size_t i = 0;
             i < steps->plans[s].count && step_is_asked_for(steps->grading->options, step); i++) {
            *ARENA_PUSH(steps->arena, asked_for, count) = &steps->plans[s].groups[i];
        }
    }
    steps->last = count > 0 ? asked_for[count - 1] : NULL;
    return groups_expect(steps->grading, asked_for, count, error);
}

static bool resume_steps(Steps *steps, GError **error) {
    for (size_t s = 0; s < steps->assignment->step_count; s++) {
        StepRun *run = &steps->runs[s];
        for (GroupRun *group = run->groups; group < run->groups + run->count; group++) {
            if (!group_resume(steps->grading, group, error)) {
                return false;
            }
        }
        score_step(steps, s, run);
    }
    return true;
}

StepRun *steps_run(Grading *grading, GError **error) {
    const Assignment *assignment = grading->prepared->assignment;
    Arena *arena = grading->toolchain.arena;
    Steps steps = {grading,
                   assignment,
                   arena,
                   ARENA_NEW(arena, StepPlan, assignment->step_count),
                   ARENA_NEW(arena, StepRun, assignment->step_count),
                   .rules = {&grading->toolchain, &grading->program, NULL, NULL}};
    if (!plan_steps(&steps, error)) {
        return NULL;
    }
    for (size_t s = 0; s < assignment->step_count; s++) {
        if (step_is_asked_for(grading->options, &assignment->steps[s]) &&
            !run_step(&steps, s, error)) {
            return NULL;
        }
    }
    return resume_steps(&steps, error) ? steps.runs : NULL;
}
