#include "judge/marks.h"

#include "base/text.h"
#include "execute/stop.h"

static const char *printable(Result *result, const char *text) {
    return text_one_line(result->arena, bytes_of(text));
}

static void charge_once(Result *result, const Policy *policy, const char *reason) {
    bool is_due = policy->kind == POLICY_COST;
    for (size_t i = 0; i < result->penalty_count; i++) {
        is_due &= strcmp(result->penalties[i].reason, reason) != 0;
    }
    if (is_due) {
        *ARENA_PUSH(result->arena, result->penalties, result->penalty_count) =
            (Penalty){reason, policy->cost};
    }
}

/* A cmocka test is named after its group and itself. */
static const char *group_name(const Grading *grading, const GroupPlan *plan, Result *result) {
    const char *name = printable(result, plan->group->name);
    if (plan->group->kind != GROUP_CMOCKA) {
        return name;
    }
    Case test = prepared_case(grading->prepared, plan->group, plan->first, result->arena);
    Bytes test_name = value_bytes(&test.calls->answers[0][PART_RESULT]);
    return arena_printf(result->arena, "%s: %s", name, text_one_line(result->arena, test_name));
}

static GroupResult record_group(const Grading *grading, const GroupRun *run, Result *result) {
    const GroupPlan *plan = run->plan;
    GroupResult group = {.name = group_name(grading, plan, result),
                         .feedback = plan->group->feedback,
                         .score = run_passed(run) ? plan->points : 0,
                         .max_score = plan->points,
                         .cases = run->outcome.judged,
                         .total_cases = plan->last - plan->first};
    result->cases += group.cases;
    if (!run_passed(run)) {
        group.failure = ARENA_NEW(result->arena, Failure, 1);
        group.failure->verdict = run->outcome.kind == OUTCOME_STOPPED
                                     ? stop_verdict(&run->outcome.stop)
                                     : VERDICT_WRONG_RESULT;
    }
    if (run_passed(run) && run->tolerated != NULL) {
        charge_once(result, &grading->prepared->assignment->memory_errors,
                    "a memory error or undefined behaviour");
    }
    if (run_passed(run) && run->outcome.leak.blocks > 0) {
        charge_once(result, &plan->group->leaks, "a memory leak");
    }
    return group;
}

static void record_step(const Grading *grading, const Step *step, const StepRun *run,
                        Result *result) {
    StepResult *entry = ARENA_PUSH(result->arena, result->steps, result->step_count);
    *entry = (StepResult){.id = printable(result, step->id),
                          .title = printable(result, step->title),
                          .bonus = step->bonus,
                          .score = run->score,
                          .max_score = step->points};
    for (const char **name = run->borrowed; *name != NULL; name++) {
        *ARENA_PUSH(result->arena, entry->borrowed, entry->borrowed_count) =
            printable(result, *name);
    }
    for (size_t i = 0; i < run->count; i++) {
        GroupResult group = record_group(grading, &run->groups[i], result);
        *ARENA_PUSH(result->arena, entry->groups, entry->group_count) = group;
    }
    result->score += run->score;
    result->max_score += step->bonus ? 0 : step->points;
}

/* Says what became of code that did not compile, and charges for it. The steps are already added
 * up.
 */
static void record_build(const Program *program, const Policy *policy, Result *result) {
    static const char REASON[] = "the code does not compile";
    result->did_not_compile = program->did_not_compile;
    if (program->did_not_compile) {
        result_add_note(result, "The code does not compile as it was handed in.", false);
        charge_once(result,
                    policy->kind == POLICY_FAIL && result->score > 0
                        ? &(Policy){POLICY_COST, result->score}
                        : policy,
                    REASON);
    }
    for (size_t i = 0; i < program->notes.count; i++) {
        result_add_note(result, program->notes.items[i].text, program->notes.items[i].needs_human);
    }
}

void marks_record(const Grading *grading, const StepRun *steps, Result *result) {
    const Assignment *assignment = grading->prepared->assignment;
    const Messages *messages = &grading->program.messages;
    for (size_t i = 0; i < messages->count; i++) {
        if (!messages->items[i].is_error) {
            charge_once(result, &assignment->warnings, "compiler warnings");
        }
    }
    result->max_score = 0;
    for (size_t s = 0; s < assignment->step_count; s++) {
        if (step_is_asked_for(grading->options, &assignment->steps[s])) {
            record_step(grading, &assignment->steps[s], &steps[s], result);
        }
    }
    record_build(&grading->program, &assignment->build_errors, result);
    for (size_t i = 0; i < result->penalty_count; i++) {
        result->score = MAX(0, result->score - result->penalties[i].points);
    }
}
