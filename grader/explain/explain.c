#include "explain/explain.h"

#include "compile/runner_symbols.h"
#include "explain/failure.h"
#include "explain/unwritten.h"

static bool explain_run(Grading *grading, Findings *findings, const GroupRun *run, Failure *failure,
                        GError **error) {
    Failure cause = {0};
    if (!explain_failure(grading, findings, run, failure, error) ||
        !explain_unwritten(grading, findings, run, &cause, error)) {
        return false;
    }
    if (cause.summary != NULL) {
        failure->summary = arena_printf(findings->arena, "%s %s", cause.summary, failure->summary);
    }
    if (failure->trace_count == 0) {
        failure->trace = cause.trace;
        failure->trace_count = cause.trace_count;
    }
    return true;
}

/* Tells of a memory error or a leak that did not fail the group. */
static bool advise(Grading *grading, Findings *findings, const GroupRun *run, GroupResult *group,
                   GError **error) {
    Failure told = {0};
    if (run->tolerated == NULL ||
        grading->prepared->assignment->memory_errors.kind == POLICY_IGNORE) {
        bool has_leak = run_passed(run) && run->outcome.leak.blocks > 0;
        bool is_told = !has_leak || explain_leak(grading, findings, run, &told, error);
        group->advice = told.summary;
        return is_told;
    }
    if (!explain_unwritten(grading, findings, run->tolerated, &told, error) ||
        (told.summary == NULL &&
         !explain_failure(grading, findings, run->tolerated, &told, error))) {
        return false;
    }
    group->advice = told.trace_count == 0
                        ? told.summary
                        : arena_printf(findings->arena, "%s:%zu: %s", told.trace->file,
                                       told.trace->line, told.summary);
    return true;
}

static bool explain_step(Grading *grading, Findings *findings, const StepRun *step,
                         StepResult *entry, GError **error) {
    for (size_t i = 0; i < step->count; i++) {
        const GroupRun *run = &step->groups[i];
        GroupResult *group = &entry->groups[i];
        if (!advise(grading, findings, run, group, error) ||
            (!run_passed(run) && !explain_run(grading, findings, run, group->failure, error))) {
            return false;
        }
    }
    return true;
}

static void add_diagnostics(const Assignment *assignment, Findings *findings, Result *result) {
    for (size_t i = 0; i < findings->messages->count; i++) {
        const Message *message = &findings->messages->items[i];
        if (message->is_error || assignment->warnings.kind != POLICY_IGNORE) {
            Diagnostic diagnostic = findings_diagnostic(findings, message);
            *ARENA_PUSH(result->arena, result->diagnostics, result->diagnostic_count) = diagnostic;
        }
    }
}

/* Whether some code ran and went wrong, which a closer look by the compiler might explain. */
static bool has_wrong_run(const Assignment *assignment, const StepRun *steps) {
    for (const StepRun *step = steps; step < steps + assignment->step_count; step++) {
        for (const GroupRun *run = step->groups; run < step->groups + step->count; run++) {
            if (!run_passed(run) && run->outcome.judged > 0 &&
                run->outcome.stop.state.fault.kind != FAULT_MISSING) {
                return true;
            }
        }
    }
    return false;
}

bool explain_result(Grading *grading, const Files *sources, const StepRun *steps, Result *result,
                    GError **error) {
    const Assignment *assignment = grading->prepared->assignment;
    Program *program = &grading->program;
    Findings findings = {result->arena, sources, &program->messages, NULL};
    if (has_wrong_run(assignment, steps) && !program_analyse(&grading->toolchain, program, error)) {
        return false;
    }
    add_diagnostics(assignment, &findings, result);
    for (const char **note = runner_notes(result->arena, &program->objects); *note != NULL;
         note++) {
        result_add_note(result, *note, false);
    }
    StepResult *entry = result->steps;
    for (size_t s = 0; s < assignment->step_count; s++) {
        if (step_is_asked_for(grading->options, &assignment->steps[s]) &&
            !explain_step(grading, &findings, &steps[s], entry++, error)) {
            return false;
        }
    }
    return true;
}
