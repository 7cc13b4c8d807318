#include "judge/marks.h"

#include "base/text.h"
#include "execute/stop.h"
#include "explain/failure.h"

typedef struct {
    Contest *contest;
    Findings findings;
    Result *result;
} Marker;

static const char *printable(const Marker *marker, const char *text) {
    return text_one_line(marker->result->arena, bytes_of(text));
}

static void charge_once(Marker *marker, const Policy *policy, const char *reason) {
    Result *result = marker->result;
    bool is_due = policy->kind == POLICY_COST;
    for (size_t i = 0; i < result->penalty_count; i++) {
        is_due &= strcmp(result->penalties[i].reason, reason) != 0;
    }
    if (is_due) {
        *ARENA_PUSH(result->arena, result->penalties, result->penalty_count) =
            (Penalty){reason, policy->cost};
    }
}

/* For a heat that passed in spite of a memory error or a leak. */
static bool advise(Marker *marker, const Heat *heat, GroupResult *group, GError **error) {
    const Policy *memory_errors = &marker->contest->prepared->assignment->memory_errors;
    bool has_error = heat->trial.outcome != TRIAL_PASSED && memory_errors->kind != POLICY_IGNORE;
    bool has_leak = heat->trial.leak.blocks > 0;
    if (has_error) {
        charge_once(marker, memory_errors, "a memory error or undefined behaviour");
    }
    if (has_leak) {
        charge_once(marker, &heat->group->leaks, "a memory leak");
    }
    Failure told = {0};
    if ((has_error || has_leak) && !(has_error ? explain_failure : explain_leak)(
                                       marker->contest, &marker->findings, heat, &told, error)) {
        return false;
    }
    group->advice = told.trace_count == 0 || !has_error
                        ? told.summary
                        : arena_printf(marker->result->arena, "%s:%zu: %s", told.trace->file,
                                       told.trace->line, told.summary);
    return true;
}

static const char *heat_name(const Marker *marker, const Heat *heat) {
    Arena *arena = marker->result->arena;
    if (heat->group->kind != GROUP_CMOCKA) {
        return printable(marker, heat->group->name);
    }
    Case test = prepared_case(marker->contest->prepared, heat->group, heat->first, arena);
    return arena_printf(arena, "%s: %s", printable(marker, heat->group->name),
                        text_one_line(arena, value_bytes(&test.calls->answers[0][PART_RESULT])));
}

static bool record_heat(Marker *marker, const Heat *heat, Points share, GroupResult *group,
                        GError **error) {
    *group = (GroupResult){heat_name(marker, heat),  heat->group->feedback,
                           heat->passed ? share : 0, share,
                           heat->trial.judged,       .total_cases = heat->last - heat->first};
    marker->result->cases += group->cases;
    if (heat->passed) {
        return advise(marker, heat, group, error);
    }
    group->failure = ARENA_NEW(marker->result->arena, Failure, 1);
    if (marker->contest->options->stop_at_failure) {
        bool was_stopped = heat->trial.outcome == TRIAL_STOPPED;
        group->failure->verdict =
            was_stopped ? stop_verdict(&heat->trial.stop) : VERDICT_WRONG_RESULT;
        return true;
    }
    return explain_failure(marker->contest, &marker->findings, heat, group->failure, error);
}

static bool record_step(Marker *marker, const Step *step, const Attempt *attempt, GError **error) {
    Result *result = marker->result;
    StepResult *entry = ARENA_PUSH(result->arena, result->steps, result->step_count);
    *entry = (StepResult){printable(marker, step->id),
                          printable(marker, step->title),
                          step->bonus,
                          attempt->score,
                          step->points,
                          .borrowed = NULL};
    for (const char **name = attempt->lent; *name != NULL; name++) {
        *ARENA_PUSH(result->arena, entry->borrowed, entry->borrowed_count) =
            printable(marker, *name);
    }
    result->score += attempt->score;
    result->max_score += step->bonus ? 0 : step->points;
    for (size_t i = 0; i < attempt->count && attempt->heats[i].entrant != NULL; i++) {
        GroupResult *group = ARENA_PUSH(result->arena, entry->groups, entry->group_count);
        if (!record_heat(marker, &attempt->heats[i], attempt->shares[i], group, error)) {
            return false;
        }
    }
    return true;
}

static void record_diagnostics(Marker *marker, const Messages *messages) {
    Result *result = marker->result;
    const Policy *warnings = &marker->contest->prepared->assignment->warnings;
    for (const Message *message = messages->items; message < messages->items + messages->count;
         message++) {
        if (message->is_error || warnings->kind != POLICY_IGNORE) {
            Diagnostic diagnostic = findings_diagnostic(&marker->findings, message);
            *ARENA_PUSH(result->arena, result->diagnostics, result->diagnostic_count) = diagnostic;
        }
    }
}

/* Whether some code ran and went wrong, which a closer look by the compiler might explain. */
static bool has_wrong_run(const Assignment *assignment, const Attempt *attempts) {
    for (const Attempt *attempt = attempts; attempt < attempts + assignment->step_count;
         attempt++) {
        for (const Heat *heat = attempt->heats; heat < attempt->heats + attempt->count; heat++) {
            if (!heat->passed && heat->trial.judged > 0 &&
                heat->trial.stop.state.fault.kind != FAULT_MISSING) {
                return true;
            }
        }
    }
    return false;
}

bool marks_record(Contest *contest, const Files *sources, const Attempt *attempts, Result *result,
                  GError **error) {
    const Assignment *assignment = contest->prepared->assignment;
    Program *program = &contest->programs[SANITIZED];
    Marker marker = {contest, {result->arena, sources, &program->messages, NULL}, result};
    /* Only warnings that the student's own build would show can cost points. */
    for (size_t i = 0; i < program->messages.count; i++) {
        if (!program->messages.items[i].is_error) {
            charge_once(&marker, &assignment->warnings, "compiler warnings");
        }
    }
    if (!contest->options->stop_at_failure && has_wrong_run(assignment, attempts) &&
        !program_analyse(&contest->toolchain, program, error)) {
        return false;
    }
    record_diagnostics(&marker, &program->messages);
    result->max_score = 0;
    for (size_t s = 0; s < assignment->step_count; s++) {
        const Step *step = &assignment->steps[s];
        if (step_is_asked_for(contest->options, step) &&
            !record_step(&marker, step, &attempts[s], error)) {
            return false;
        }
    }
    for (size_t i = 0; i < result->penalty_count; i++) {
        result->score = MAX(0, result->score - result->penalties[i].points);
    }
    return true;
}
