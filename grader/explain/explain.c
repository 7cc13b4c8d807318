#include "explain/explain.h"

#include "compile/runner_symbols.h"
#include "explain/breach.h"
#include "explain/cause.h"
#include "explain/failure.h"
#include "explain/own_limit.h"
#include "explain/unwritten.h"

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
    UnsetBlame unset = {0};
    if (!explain_unwritten(grading, findings, run->tolerated, &unset, error) ||
        (unset.words == NULL &&
         !explain_failure(grading, findings, run->tolerated, &told, error))) {
        return false;
    }
    const char *words = unset.words != NULL ? unset.words : told.summary;
    const Location *place = told.trace_count > 0 ? told.trace : &unset.place;
    group->advice = place->file == NULL ? words
                                        : arena_printf(findings->arena, "%s:%zu: %s", place->file,
                                                       place->line, words);
    return true;
}

static bool explain_group(Grading *grading, Findings *findings, const GroupRun *run,
                          Failure *failure, GError **error) {
    if (run->breach != NULL) {
        explain_breach(findings, run->breach, failure);
        return true;
    }
    if (explain_earlier_call(grading, findings, run, failure)) {
        return true;
    }
    if (!explain_failure(grading, findings, run, failure, error)) {
        return false;
    }
    /* The search for a cause would take any loop that was stopped for an endless one. */
    const char *words = wording_of_own_limit(findings->arena, run, failure->verdict);
    if (words == NULL) {
        return explain_cause(grading, findings, run, failure, error);
    }
    failure->summary = words;
    return true;
}

static bool explain_step(Grading *grading, Findings *findings, const StepRun *step,
                         StepResult *entry, GError **error) {
    for (size_t i = 0; i < step->count; i++) {
        const GroupRun *run = &step->groups[i];
        GroupResult *group = &entry->groups[i];
        size_t count = 0;
        const GroupRun *parts = run_parts(run, &count);
        for (size_t p = 0; p < count && group->advice == NULL; p++) {
            if (!advise(grading, findings, &parts[p], group, error)) {
                return false;
            }
        }
        if (!run_passed(run) && !explain_group(grading, findings, run, group->failure, error)) {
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

bool explain_result(Grading *grading, const Files *sources, const StepRun *steps, Result *result,
                    GError **error) {
    const Assignment *assignment = grading->prepared->assignment;
    Program *program = &grading->program;
    Findings findings = {result->arena, sources, &program->messages, NULL};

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
