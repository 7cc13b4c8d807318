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

static bool has_error_in(const Program *program, const char *function) {
    const Messages *messages = &program->messages;
    bool has = program->image.size == 0;
    for (const Message *message = messages->items; message < messages->items + messages->count;
         message++) {
        has |= message->is_error && g_strcmp0(message->function, function) == 0;
    }
    return has;
}

static Verdict verdict_of(const Grading *grading, const GroupRun *run) {
    const Outcome *outcome = &run->outcome;
    const Group *group = run->plan->group;
    if (run->breach != NULL) {
        return VERDICT_BROKEN_RULE;
    }
    if (outcome->kind == OUTCOME_STOPPED) {
        Verdict verdict = stop_verdict(&outcome->stop);
        bool is_unbuilt = (verdict == VERDICT_MISSING_FUNCTION || run->build->image.size == 0) &&
                          has_error_in(&grading->program, outcome->stop.state.fault.function);
        return is_unbuilt ? VERDICT_BUILD_ERROR : verdict;
    }
    if (outcome->kind != OUTCOME_MISMATCH || group->kind != GROUP_LISTED) {
        return outcome->kind == OUTCOME_LEAKED ? VERDICT_LEAK : VERDICT_WRONG_RESULT;
    }
    const Function *function = group->cases[outcome->index].calls[outcome->mismatch.call].function;
    const Param *param = part_param(function, outcome->mismatch.part);
    if (param != NULL) {
        return param->mode == PARAM_IN ? VERDICT_CHANGED_INPUT : VERDICT_WRONG_RESULT;
    }
    return outcome->mismatch.part == PART_RESULT ? VERDICT_WRONG_RESULT : VERDICT_WRONG_OUTPUT;
}

static void record_failed_cases(const Grading *grading, const GroupRun *run, GroupResult *group,
                                Result *result) {
    for (size_t i = 0; i < run->case_count; i++) {
        const char *title = run->plan->group->cases[i].title;
        if (!run_passed(&run->cases[i])) {
            *ARENA_PUSH(result->arena, group->failed_cases, group->failed_case_count) =
                (FailedCase){i + 1, title != NULL ? printable(result, title) : NULL,
                             verdict_of(grading, &run->cases[i])};
        }
    }
}

static void charge_passes(const Grading *grading, const GroupRun *run, Result *result) {
    size_t count = 0;
    const GroupRun *parts = run_parts(run, &count);
    for (const GroupRun *part = parts; part < parts + count; part++) {
        if (run_passed(part) && part->tolerated != NULL) {
            charge_once(result, &grading->prepared->assignment->memory_errors,
                        "a memory error or undefined behaviour");
        }
        if (run_passed(part) && part->outcome.leak.blocks > 0) {
            charge_once(result, &run->plan->group->leaks, "a memory leak");
        }
    }
}

static GroupResult record_group(const Grading *grading, const GroupRun *run, Result *result) {
    const GroupPlan *plan = run->plan;
    GroupResult group = {.name = group_name(grading, plan, result),
                         .feedback = plan->group->feedback,
                         .score = run_score(run),
                         .max_score = plan->points,
                         .cases = run->outcome.judged,
                         .total_cases = plan->last - plan->first};
    result->cases += group.cases;
    if (!run_passed(run)) {
        group.failure = ARENA_NEW(result->arena, Failure, 1);
        group.failure->verdict = verdict_of(grading, run);
    }
    record_failed_cases(grading, run, &group, result);
    charge_passes(grading, run, result);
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
                        ? &(Policy){POLICY_COST, .cost = result->score}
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
