/* Gathers the evidence for cause/, and writes what it finds into the failure. */
#include "explain/cause.h"

#include "base/text.h"
#include "cause/causes.h"
#include "cause/helpers.h"
#include "cause/remarks.h"
#include "explain/describe.h"
#include "explain/inspection.h"
#include "explain/unwritten.h"

enum { MAX_CALLS = 4 };

/* Offsets into the streams count from the start of a case, so only one of a single call has them.
 */
static void add_streams(const Case *test, const Outcome *outcome, Evidence *evidence) {
    const Call *call = test->calls;
    Bytes bytes = outcome->reply;
    Reply reply;
    evidence->input = test->call_count == 1 && call->input.size > 0 ? call->input : bytes_of("");
    evidence->expected = evidence->actual = bytes_of("");
    if (test->call_count > 1 || outcome->kind != OUTCOME_MISMATCH ||
        !reply_read(evidence->arena, test, &bytes, &reply)) {
        return;
    }
    evidence->is_result_wrong = outcome->mismatch.part == PART_RESULT;
    if (outcome->mismatch.part == PART_STDOUT && call->answer_count == 1 &&
        test->comparison.text != TEXT_PATTERN && !test->comparison.any_order &&
        comparison_of_text(test, PART_STDOUT, &call->answers[0][PART_STDOUT]).text != TEXT_BYTES) {
        evidence->prompts = reply.prompts;
        evidence->comparison = &test->comparison;
        evidence->expected = value_bytes(&call->answers[0][PART_STDOUT]);
        evidence->actual = value_bytes(&reply_parts(&reply, 0)[PART_STDOUT]);
    }
}

static void add_other_outputs(const Prepared *prepared, const GroupRun *run, Evidence *evidence) {
    enum { MOST = 20 };
    const GroupPlan *plan = run->plan;
    for (size_t i = plan->first; evidence->comparison != NULL && i < MIN(plan->last, MOST); i++) {
        Case other = prepared_case(prepared, plan->group, i, evidence->arena);
        const Value *output =
            other.calls->answer_count > 0 ? &other.calls->answers[0][PART_STDOUT] : NULL;
        if (i != run->outcome.index && output != NULL && output->kind == VALUE_STRING) {
            *ARENA_PUSH(evidence->arena, evidence->others, evidence->other_count) =
                value_bytes(output);
        }
    }
}

static void add_inspection(const Grading *grading, const Inspection *inspection,
                           Evidence *evidence) {
    static const Trail NO_TRAIL = {.steps = 0};
    const Values *values = &inspection->values;
    evidence->trail = inspection->trail != NULL ? inspection->trail : &NO_TRAIL;
    evidence->statements = inspection->trail != NULL ? grading->statements : (Statements){0};
    evidence->variables = values->variables;
    evidence->variable_count = values->count;
}

static void add_lines_run(const Evidence *evidence, Failure *failure) {
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        if (evidence->trail->runs[i] == 0) {
            continue;
        }
        LineRange *range =
            failure->lines_run_count > 0 ? &failure->lines_run[failure->lines_run_count - 1] : NULL;
        const char *file = text_one_line(evidence->arena, bytes_of(statement->file));
        if (range == NULL || strcmp(range->file, file) != 0 ||
            statement_line(statement) > range->last + 1) {
            range = ARENA_PUSH(evidence->arena, failure->lines_run, failure->lines_run_count);
            *range = (LineRange){file, statement_line(statement), 0};
        }
        range->last = MAX(range->last, statement_last_line(statement));
    }
}

static void add_values(Arena *arena, const Values *values, Failure *failure) {
    for (const Variable *variable = values->variables; variable < values->variables + values->count;
         variable++) {
        *ARENA_PUSH(arena, failure->variables, failure->variable_count) =
            (Exhibit){arena_strdup(arena, variable->name), arena_strdup(arena, variable->text)};
    }
    for (const CallFrame *call = values->calls;
         call < values->calls + MIN(values->call_count, MAX_CALLS); call++) {
        Exhibit shown = {arena_strdup(arena, call->function), call_arguments(arena, call)};
        /* The failure shows the case's own call already. */
        if (call->argument_count > 0 && call + 1 < values->calls + values->call_count) {
            *ARENA_PUSH(arena, failure->calls, failure->call_count) = shown;
        }
    }
}

static void set_trace(Findings *findings, const char *file, size_t line, Failure *failure) {
    Location place = findings_locate(findings, file, line, 0);
    failure->trace = NULL;
    failure->trace_count = 0;
    if (place.file != NULL) {
        *ARENA_PUSH(findings->arena, failure->trace, failure->trace_count) = place;
    }
}

/* A limit stops code at no line in particular, so the line is the one whose variables are known. */
static void follow_values(Findings *findings, const Values *values, Failure *failure) {
    set_trace(findings, values->calls->file, values->calls->line, failure);
    for (size_t i = 1; i < MIN(values->call_count, MAX_CALLS); i++) {
        Location place = findings_locate(findings, values->calls[i].file, values->calls[i].line, 0);
        if (place.file != NULL && failure->trace_count > 0 &&
            !is_same_line(&place, &failure->trace[failure->trace_count - 1])) {
            *ARENA_PUSH(findings->arena, failure->trace, failure->trace_count) = place;
        }
    }
}

static void show_place(Findings *findings, const Inspection *whole, const Inspection *paused,
                       const Cause *cause, Failure *failure) {
    const Values *values = &whole->values;
    bool is_limit = failure->verdict == VERDICT_CPU_LIMIT ||
                    failure->verdict == VERDICT_WALL_LIMIT ||
                    failure->verdict == VERDICT_OUTPUT_LIMIT;
    if (is_limit && values->call_count > 0) {
        follow_values(findings, values, failure);
    } else if (failure->trace_count == 0) {
        set_trace(findings, cause->file, cause->line, failure);
        values = &paused->values;
    }
    if (failure->trace_count == 0 || values->call_count == 0) {
        return;
    }
    Location known = findings_locate(findings, values->calls->file, values->calls->line, 0);
    if (is_same_line(&known, failure->trace)) {
        add_values(findings->arena, values, failure);
    }
}

/* A call in the cause's own statement has not been made at the pause, so for that the trail of the
 * whole run is used, provided that the statement did not run again. */
static const char *follow_helper(Grading *grading, const Evidence *evidence, const Cause *cause,
                                 const Inspection *paused) {
    const Statement *statement = evidence_statement(evidence, cause->moment);
    bool is_direct = false;
    const char *helper = paused->trail != NULL ? helper_of(evidence, statement, &is_direct) : NULL;
    if (helper == NULL || (is_direct && cause->moment.run != evidence_runs(evidence, statement))) {
        return NULL;
    }
    const Trail *trail = is_direct ? evidence->trail : paused->trail;
    Moment leaving = helper_return(evidence, trail, helper);
    if (leaving.run == 0) {
        return NULL;
    }
    Inspection entry = inspection_at(grading, paused, helper_entry(evidence, trail, leaving));
    return helper_say(evidence, trail, leaving, &entry.values);
}

/* A warning that is not about this failure is left for the end of the report. */
static void choose_warnings(Findings *findings, const Evidence *evidence, const Cause *cause,
                            Failure *failure) {
    size_t kept = 0;
    for (size_t i = 0; i < failure->diagnostic_count && cause->text == NULL; i++) {
        const Location *where = &failure->diagnostics[i].where;
        if (evidence->statements.count == 0 ||
            evidence_ran_at(evidence, where->file, where->line) != NULL) {
            failure->diagnostics[kept++] = failure->diagnostics[i];
        }
    }
    failure->diagnostic_count = kept;
    if (cause->warning != NULL) {
        Diagnostic warning = findings_diagnostic(findings, cause->warning);
        warning.advice = NULL;
        *ARENA_PUSH(findings->arena, failure->diagnostics, failure->diagnostic_count) = warning;
    }
}

static void write_summary(const Evidence *evidence, const Cause *cause, const char *helper,
                          Failure *failure) { /* Beside the two outputs, "the output is not what was
                                                 expected" adds nothing to a cause. */
    bool is_replaced =
        cause->text != NULL && evidence->comparison != NULL && evidence->actual.size > 0;
    bool is_unset = g_strcmp0(cause->id, "unset_memory") == 0;
    /* A scanf that fails leaves its variable as it was. */
    bool leaves_unset = cause->id != NULL && g_str_has_prefix(cause->id, "input_");
    const char *parts[] = {cause->text,
                           helper,
                           leaves_unset ? evidence->unset : NULL,
                           is_replaced ? NULL : failure->summary,
                           remark_on_fill(evidence, failure),
                           is_unset || cause->id == NULL ? remark_on_input(evidence) : NULL};
    GString *summary = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i] != NULL) {
            g_string_append_printf(summary, "%s%s", summary->len > 0 ? " " : "", parts[i]);
        }
    }
    failure->summary = arena_take(evidence->arena, summary).data;
    failure->cause = cause->id;
    failure->cause_title = cause->title;
}

static void show_empty_input(const Evidence *evidence, const Case *test, Failure *failure) {
    bool reads = test->calls->function->role == ROLE_PROGRAM && test->calls->args[0].count == 0;
    for (size_t i = 0; i < evidence->statements.count; i++) {
        reads |= evidence->trail->runs[i] > 0 &&
                 statement_find(&evidence->statements.items[i], "scanf getchar gets stdin") != NULL;
    }
    if (reads && test->call_count == 1 && test->calls->input.size == 0) {
        *ARENA_PUSH(evidence->arena, failure->inputs, failure->input_count) =
            (Exhibit){INPUT_LABEL, "(none)"};
    }
}

bool explain_cause(Grading *grading, Findings *findings, const GroupRun *run, Failure *failure,
                   GError **error) {
    Arena *arena = findings->arena;
    Case test = prepared_case(grading->prepared, run->plan->group, run->outcome.index, arena);
    const char *called = test.calls[run_failing_call(run, &test)].function->name;
    failure->function = findings_heading(findings, called);
    UnsetBlame unset = {0};
    if (failure->case_number == 0 || run->outcome.stop.kind == STOP_ALLOWANCE) {
        return true;
    }
    if (!explain_unwritten(grading, findings, run, &unset, error)) {
        return false;
    }
    Evidence evidence = {.arena = arena,
                         .verdict = failure->verdict,
                         .called = called,
                         .messages = findings->messages,
                         .file_count = findings->sources->count,
                         .stop = run->outcome.kind == OUTCOME_STOPPED ? &run->outcome.stop : NULL,
                         .fault = run->outcome.kind == OUTCOME_STOPPED && failure->trace_count > 0
                                      ? failure->trace[0]
                                      : (Location){0},
                         .unset = unset.words,
                         .unset_at = unset.place,
                         .unset_name = unset.name,
                         .unset_text = unset.text,
                         .is_by_luck = run->is_by_luck};
    Inspection inspection = inspection_run(grading, run);
    add_streams(&test, &run->outcome, &evidence);
    add_other_outputs(grading->prepared, run, &evidence);
    add_inspection(grading, &inspection, &evidence);
    Cause cause = failure->verdict != VERDICT_LEAK ? cause_find(&evidence) : (Cause){0};
    Inspection paused = inspection_at(grading, &inspection,
                                      failure->trace_count == 0 ? cause.moment : (Moment){0, 0});
    write_summary(&evidence, &cause,
                  cause.text != NULL ? follow_helper(grading, &evidence, &cause, &paused) : NULL,
                  failure);
    show_place(findings, &inspection, &paused, &cause, failure);
    choose_warnings(findings, &evidence, &cause, failure);
    show_empty_input(&evidence, &test, failure);
    add_lines_run(&evidence, failure);
    return true;
}
