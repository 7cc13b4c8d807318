#include "explain/failure.h"

#include "case/out_of_memory.h"
#include "compile/lines.h"
#include "execute/stop.h"
#include "explain/describe.h"
#include "explain/neighbours.h"
#include "explain/release.h"
#include "explain/unbuilt.h"
#include "explain/wording.h"
#include "prepare/group.h"

enum { MAX_TRACE = 5 };

/* One failure while it is being put into words. */
typedef struct {
    Grading *grading;
    Findings *findings;
    const GroupRun *run;
    Failure *failure;
    Case test;
} Explanation;

static bool locate(const Explanation *explanation, const uint64_t *offsets, size_t count,
                   Location *places, GError **error) {
    SourceLine lines[MAX_FRAMES + 2];
    if (!lines_resolve(&explanation->grading->toolchain, explanation->run->build->image, offsets,
                       count, lines, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        places[i] = findings_locate(explanation->findings, lines[i].file, lines[i].line, 0);
    }
    return true;
}

/* Leaves out frames that are not the student's, and those that a recursion repeats. */
static void add_to_trace(const Explanation *explanation, Location place) {
    Failure *failure = explanation->failure;
    bool is_new = place.file != NULL && failure->trace_count < MAX_TRACE;
    for (size_t i = 0; is_new && i < failure->trace_count; i++) {
        is_new = !is_same_line(&failure->trace[i], &place);
    }
    if (is_new) {
        *ARENA_PUSH(explanation->findings->arena, failure->trace, failure->trace_count) = place;
    }
}

static bool explain_stop(const Explanation *explanation, const Function *called, GError **error) {
    const Stop *stop = stop_with_sure_block(explanation->grading, explanation->run);
    const Fault *fault = &stop->state.fault;
    uint64_t offsets[MAX_FRAMES + 2] = {fault->region.allocated_at, fault->region.freed_at};
    Location places[MAX_FRAMES + 2] = {0};
    memcpy(offsets + 2, fault->frames, fault->frame_count * sizeof *offsets);
    bool has_places = fault->frame_count > 0 || offsets[0] != 0 || offsets[1] != 0;
    if (has_places && !locate(explanation, offsets, fault->frame_count + 2, places, error)) {
        return false;
    }
    places[2].column = fault->kind == FAULT_UNDEFINED && places[2].line == fault->line &&
                               fault->column > 0 && places[2].text != NULL &&
                               fault->column <= strlen(places[2].text)
                           ? fault->column
                           : 0;
    /* Where the stack happened to run out says less than the call that recurs. */
    bool recurs = fault->kind == FAULT_STACK && fault->frame_count == MAX_FRAMES;
    for (size_t i = recurs ? MAX_FRAMES / 2 : 0; i < fault->frame_count; i++) {
        add_to_trace(explanation, places[2 + i]);
    }
    Failure *failure = explanation->failure;
    StoppedCall stopped = {explanation->findings->arena,
                           stop,
                           &explanation->grading->prepared->assignment->limits,
                           &explanation->run->batch,
                           called,
                           failure->trace_count > 0 ? failure->trace[0] : (Location){0},
                           places[0],
                           places[1],
                           *explanation->findings->sources};
    failure->summary = wording_of_stop(&stopped);
    return true;
}

bool explain_leak(Grading *grading, Findings *findings, const GroupRun *run, Failure *failure,
                  GError **error) {
    Explanation explanation = {grading, findings, run, failure, .test.node = NULL};
    const Leak *leak = &run->outcome.leak;
    Location site = {0};
    if (leak->site != 0 && !locate(&explanation, &leak->site, 1, &site, error)) {
        return false;
    }
    add_to_trace(&explanation, site);
    failure->verdict = VERDICT_LEAK;
    failure->summary = wording_of_leak(findings->arena, leak, findings_line(findings, &site));
    return true;
}

static void explain_answer(const Explanation *explanation) {
    Arena *arena = explanation->findings->arena;
    const GridStyle *grid = &explanation->grading->prepared->assignment->grid;
    const Outcome *outcome = &explanation->run->outcome;
    Bytes bytes = outcome->reply;
    Reply reply;
    Case test = explanation->test;
    bool was_read_before = reply_read(arena, &test, &bytes, &reply);
    g_assert(was_read_before);
    out_of_memory_settle(arena, &test, &reply);
    if (outcome->kind == OUTCOME_MISMATCH) {
        describe_mismatch(arena, grid, &test, &reply, &outcome->mismatch, explanation->failure);
    } else {
        describe_refusal(arena, grid, &test, &reply, outcome->reason, explanation->failure);
    }
    if (reply.failed_try != NULL) {
        explanation->failure->summary = arena_printf(
            arena,
            "%s Before this, %s had run out of memory, said so, and been called again. A call that "
            "fails must leave everything as it was.",
            explanation->failure->summary, test.calls[reply.lacked_memory - 1].function->name);
    }
}

/* What was refused is often the real cause of a crash or a wrong answer. */
static bool mention_refusal(const Explanation *explanation, const Refusal *refusal,
                            GError **error) {
    Arena *arena = explanation->findings->arena;
    Location site = {0};
    if (refusal->kind == REFUSED_NOTHING) {
        return true;
    }
    if (!locate(explanation, &refusal->site, 1, &site, error)) {
        return false;
    }
    explanation->failure->summary = arena_printf(
        arena, "%s %s", explanation->failure->summary,
        wording_of_refusal(arena, refusal, findings_line(explanation->findings, &site)));
    return true;
}

/* Adds what the failing case printed. In a sweep, later cases have printed over it by the time that
 * a wrong answer is noticed, and only a special run records where input was read. So the case is
 * run again on its own, unless it ran into a limit and would be slow. */
static bool add_outputs(const Explanation *explanation, GError **error) {
    const Outcome *outcome = &explanation->run->outcome;
    Failure *failure = explanation->failure;
    Arena *arena = explanation->findings->arena;
    bool was_stopped = outcome->kind == OUTCOME_STOPPED;
    bool is_dialogue =
        explanation->test.calls->input.size > 0 && !stop_is_limit(outcome->stop.kind);
    GroupRun alone = run_of_failing_case(explanation->run);
    if ((!was_stopped || is_dialogue) && !run_cases(explanation->grading, &alone, error)) {
        return false;
    }
    const Outcome *replay = &alone.outcome;
    if (replay->kind == outcome->kind) {
        describe_outputs(arena, &explanation->test, &replay->stop, failure);
    } else if (was_stopped) {
        describe_outputs(arena, &explanation->test, &outcome->stop, failure);
    }
    if (replay->kind == OUTCOME_PASSED && outcome->kind != OUTCOME_LEAKED &&
        outcome->index > explanation->run->plan->first &&
        explanation->run->plan->group->kind != GROUP_LISTED) {
        failure->summary =
            arena_printf(arena,
                         "%s This call is right on its own, and goes wrong only after earlier "
                         "ones: does a static or global variable carry over, or a random choice?",
                         failure->summary);
    }
    return mention_refusal(explanation, &(was_stopped ? outcome : replay)->stop.state.refusal,
                           error);
}

/* Freeing the memory of a `copied` argument is cgrade's doing too. */
static void mention_copy(const Explanation *explanation) {
    const Fault *fault = &explanation->run->outcome.stop.state.fault;
    const Region *region = &fault->region;
    size_t length = strcspn(region->name, "[");
    for (const Call *call = explanation->test.calls;
         call < explanation->test.calls + explanation->test.call_count; call++) {
        for (size_t i = 0; i < call->function->param_count; i++) {
            const Param *param = &call->function->params[i];
            if (param->type->is_copied && (uint64_t)region->offset < region->size &&
                bytes_equal(bytes_of(param->name), (Bytes){region->name, length})) {
                explanation->failure->summary = arena_printf(
                    explanation->findings->arena,
                    "%s The caller frees %s once %s has returned, so keep a copy of it.",
                    explanation->failure->summary, param->name, call->function->name);
                return;
            }
        }
    }
}

bool explain_earlier_call(Grading *grading, Findings *findings, const GroupRun *run,
                          Failure *failure) {
    const Outcome *outcome = &run->outcome;
    const Assignment *assignment = grading->prepared->assignment;
    Arena *arena = findings->arena;
    if (outcome->kind != OUTCOME_STOPPED || outcome->stop.unfinished.size == 0) {
        return false;
    }
    Case test = prepared_case(grading->prepared, run->plan->group, outcome->index, arena);
    Reply reply;
    Mismatch mismatch;
    if (outcome->stop.kind == STOP_ALLOWANCE ||
        !reply_read_unfinished(arena, &test, outcome->stop.unfinished, &reply)) {
        return false;
    }
    out_of_memory_settle(arena, &test, &reply);
    if (assess_reply(&test, &reply, &mismatch)) {
        return false;
    }
    const char *called = test.calls[mismatch.call].function->name;
    failure->case_number = outcome->index - run->plan->first + 1;
    failure->function = findings_heading(findings, called);
    describe_inputs(arena, assignment, &test, mismatch.call, failure);
    findings_add_warnings(findings, called, failure);
    describe_mismatch(arena, &assignment->grid, &test, &reply, &mismatch, failure);
    return true;
}

bool explain_failure(Grading *grading, Findings *findings, const GroupRun *run, Failure *failure,
                     GError **error) {
    const Prepared *prepared = grading->prepared;
    const Outcome *outcome = &run->outcome;
    Explanation explanation = {
        grading, findings, run, failure,
        prepared_case(prepared, run->plan->group, outcome->index, findings->arena)};
    size_t call = run_failing_call(run, &explanation.test);
    const Function *called = explanation.test.calls[call].function;
    failure->verdict = stop_verdict(&outcome->stop);
    if (run->build->image.size == 0) {
        explain_unbuilt(grading, findings, failure);
        return true;
    }
    if (outcome->kind == OUTCOME_STOPPED && failure->verdict == VERDICT_MISSING_FUNCTION) {
        explain_missing(grading, findings, called, &outcome->stop.state.fault, failure);
        return true;
    }
    failure->case_number = outcome->index - run->plan->first + 1;
    describe_inputs(findings->arena, prepared->assignment, &explanation.test, call, failure);
    findings_add_warnings(findings, called->name, failure);
    if (outcome->kind == OUTCOME_MISMATCH || outcome->kind == OUTCOME_REFUSED) {
        explain_answer(&explanation);
    } else if (!(outcome->kind == OUTCOME_LEAKED
                     ? explain_leak(grading, findings, run, failure, error)
                     : explain_stop(&explanation, called, error))) {
        return false;
    }
    if (outcome->kind == OUTCOME_STOPPED) {
        mention_copy(&explanation);
    }
    mention_release(findings->arena, &explanation.test, outcome, failure);
    return (outcome->kind == OUTCOME_LEAKED && outcome->stop.failing_allocation == 0) ||
           add_outputs(&explanation, error);
}
