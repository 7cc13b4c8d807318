#include "explain/failure.h"

#include "base/text.h"
#include "compile/lines.h"
#include "execute/stop.h"
#include "explain/describe.h"
#include "explain/wording.h"
#include "prepare/group.h"

enum { MAX_TRACE = 5 };

typedef struct {
    Contest *contest;
    Findings *findings;
    const Heat *heat;
    Failure *failure;
    Case test;
} Inquiry;

static bool locate(const Inquiry *inquiry, const uint64_t *offsets, size_t count, Location *places,
                   GError **error) {
    SourceLine lines[MAX_FRAMES + 2];
    if (!lines_resolve(&inquiry->contest->toolchain, inquiry->heat->entrant->image, offsets, count,
                       lines, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        places[i] = findings_locate(inquiry->findings, lines[i].file, lines[i].line, 0);
    }
    return true;
}

/* Leaves out frames that are not the student's, and those that a recursion repeats. */
static void add_to_trace(const Inquiry *inquiry, Location place) {
    Failure *failure = inquiry->failure;
    bool is_new = place.file != NULL && failure->trace_count < MAX_TRACE;
    for (size_t i = 0; is_new && i < failure->trace_count; i++) {
        is_new =
            failure->trace[i].line != place.line || strcmp(failure->trace[i].file, place.file) != 0;
    }
    if (is_new) {
        *ARENA_PUSH(inquiry->findings->arena, failure->trace, failure->trace_count) = place;
    }
}

static void explain_unbuilt(const Inquiry *inquiry) {
    Failure *failure = inquiry->failure;
    failure->verdict = VERDICT_BUILD_ERROR;
    bool has_image = inquiry->contest->programs[SANITIZED].image.size > 0;
    failure->summary = has_image ? "Your code could not be linked with these tests."
                                 : "Your code does not build, so none of it could be run.";
    findings_add_errors(inquiry->findings, NULL, failure);
}

static bool is_assigned(const Assignment *assignment, const char *name) {
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (strcmp(assignment->functions[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void explain_missing(const Inquiry *inquiry, const Function *called) {
    Arena *arena = inquiry->findings->arena;
    Failure *failure = inquiry->failure;
    const char *name =
        text_one_line(arena, bytes_of(inquiry->heat->trial.stop.state.fault.function));
    findings_add_errors(inquiry->findings, name, failure);
    bool is_broken = failure->diagnostic_count > 0;
    const char *similar = is_broken ? NULL : findings_similar_function(inquiry->findings, name);
    const char *advice = "";
    if (g_strcmp0(similar, name) == 0) {
        advice = " You wrote one, but it cannot be called from another file. Is it static?";
    } else if (similar != NULL && !is_assigned(inquiry->contest->prepared->assignment, similar)) {
        advice =
            arena_printf(arena, " Is %s meant to be it? The name must match exactly.", similar);
    }
    bool is_direct = called->role != ROLE_GRADED || strcmp(called->name, name) == 0;
    failure->verdict = is_broken ? VERDICT_BUILD_ERROR : VERDICT_MISSING_FUNCTION;
    failure->summary = arena_printf(arena, "%s%s%s%s %s.%s", is_direct ? "" : called->name,
                                    is_direct ? "" : " needs ", name, is_direct ? "" : ", which",
                                    is_broken ? "does not build" : "is missing", advice);
}

static bool explain_stop(const Inquiry *inquiry, const Function *called, GError **error) {
    const Stop *stop = &inquiry->heat->trial.stop;
    const Fault *fault = &stop->state.fault;
    uint64_t offsets[MAX_FRAMES + 2] = {fault->region.allocated_at, fault->region.freed_at};
    Location places[MAX_FRAMES + 2] = {0};
    memcpy(offsets + 2, fault->frames, fault->frame_count * sizeof *offsets);
    bool has_places = fault->frame_count > 0 || offsets[0] != 0 || offsets[1] != 0;
    if (has_places && !locate(inquiry, offsets, fault->frame_count + 2, places, error)) {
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
        add_to_trace(inquiry, places[2 + i]);
    }
    Failure *failure = inquiry->failure;
    Incident incident = {inquiry->findings->arena,
                         stop,
                         &inquiry->contest->prepared->assignment->limits,
                         &inquiry->heat->limits,
                         called,
                         failure->trace_count > 0 ? failure->trace[0] : (Location){0},
                         places[0],
                         places[1]};
    failure->summary = wording_of_stop(&incident);
    return true;
}

bool explain_leak(Contest *contest, Findings *findings, const Heat *heat, Failure *failure,
                  GError **error) {
    Inquiry inquiry = {contest, findings, heat, failure, .test.node = NULL};
    const Leak *leak = &heat->trial.leak;
    Location site = {0};
    if (leak->site != 0 && !locate(&inquiry, &leak->site, 1, &site, error)) {
        return false;
    }
    add_to_trace(&inquiry, site);
    failure->verdict = VERDICT_LEAK;
    failure->summary = arena_printf(
        findings->arena,
        "%" G_GUINT64_FORMAT " block%s of memory (%" G_GUINT64_FORMAT " byte%s) %s never freed.%s",
        leak->blocks, text_plural(leak->blocks), leak->bytes, text_plural(leak->bytes),
        leak->blocks == 1 ? "was" : "were",
        site.file == NULL ? ""
                          : arena_printf(findings->arena, " %s allocated on line %zu.",
                                         leak->blocks == 1 ? "It was" : "One was", site.line));
    return true;
}

static void explain_answer(const Inquiry *inquiry) {
    Arena *arena = inquiry->findings->arena;
    const GridStyle *grid = &inquiry->contest->prepared->assignment->grid;
    const Trial *trial = &inquiry->heat->trial;
    Bytes bytes = trial->reply;
    Reply reply;
    bool was_read_before = reply_read(arena, &inquiry->test, &bytes, &reply);
    g_assert(was_read_before);
    if (trial->outcome == TRIAL_MISMATCH) {
        describe_mismatch(arena, grid, &inquiry->test, &reply, &trial->mismatch, inquiry->failure);
    } else {
        describe_refusal(arena, grid, &inquiry->test, &reply, trial->reason, inquiry->failure);
    }
}

/* A sweep's process has moved on by the time that a wrong answer is noticed, and marking where
 * input is read would disturb a judged run. So the case is run again, unless that would be slow. */
static bool add_outputs(const Inquiry *inquiry, GError **error) {
    const Trial *trial = &inquiry->heat->trial;
    Failure *failure = inquiry->failure;
    Arena *arena = inquiry->findings->arena;
    bool was_stopped = trial->outcome == TRIAL_STOPPED;
    bool is_dialogue = inquiry->test.calls->input.size > 0 && trial->stop.kind <= STOP_DIED;
    Trial replay = *trial;
    if ((!was_stopped || is_dialogue) &&
        !contest_replay(inquiry->contest, inquiry->heat, &replay, error)) {
        return false;
    }
    if (replay.outcome == trial->outcome) {
        describe_outputs(arena, &inquiry->test, &replay.stop, failure);
    } else if (was_stopped) {
        describe_outputs(arena, &inquiry->test, &trial->stop, failure);
    }
    if (replay.outcome == TRIAL_PASSED && trial->outcome != TRIAL_LEAKED &&
        trial->index > inquiry->heat->first && inquiry->heat->group->kind != GROUP_LISTED) {
        failure->summary =
            arena_printf(arena,
                         "%s This call is right on its own, and goes wrong only after earlier "
                         "ones: does a static or global variable carry over, or a random choice?",
                         failure->summary);
    }
    return true;
}

/* The case does not show this call, since cgrade makes it. */
static void mention_release(const Inquiry *inquiry) {
    for (const Call *call = inquiry->test.calls;
         call < inquiry->test.calls + inquiry->test.call_count; call++) {
        const Function *function = call->function;
        if (function->release != RELEASE_NONE) {
            inquiry->failure->summary = arena_printf(
                inquiry->findings->arena, "In the end, the result of %s was given to %s. %s",
                function->name, function->releaser != NULL ? function->releaser->name : "free",
                inquiry->failure->summary);
            return;
        }
    }
}

static size_t failing_call(const Trial *trial, const Case *test) {
    if (trial->outcome == TRIAL_MISMATCH) {
        return trial->mismatch.call;
    }
    bool is_mid_way = trial->outcome == TRIAL_STOPPED && trial->stop.state.phase != PHASE_RELEASING;
    return MIN(is_mid_way ? trial->stop.state.call : SIZE_MAX, test->call_count - 1);
}

bool explain_failure(Contest *contest, Findings *findings, const Heat *heat, Failure *failure,
                     GError **error) {
    const Prepared *prepared = contest->prepared;
    const Trial *trial = &heat->trial;
    Inquiry inquiry = {contest, findings, heat, failure,
                       prepared_case(prepared, heat->group, trial->index, findings->arena)};
    size_t call = failing_call(trial, &inquiry.test);
    const Function *called = inquiry.test.calls[call].function;
    failure->verdict = stop_verdict(&trial->stop);
    if (heat->entrant->image.size == 0) {
        explain_unbuilt(&inquiry);
        return true;
    }
    if (trial->outcome == TRIAL_STOPPED && failure->verdict == VERDICT_MISSING_FUNCTION) {
        explain_missing(&inquiry, called);
        return true;
    }
    failure->case_number = trial->index - heat->first + 1;
    describe_inputs(findings->arena, prepared->assignment, &inquiry.test, call, failure);
    findings_add_warnings(findings, called->name, failure);
    if (trial->outcome == TRIAL_MISMATCH || trial->outcome == TRIAL_REFUSED) {
        explain_answer(&inquiry);
    } else if (!(trial->outcome == TRIAL_LEAKED
                     ? explain_leak(contest, findings, heat, failure, error)
                     : explain_stop(&inquiry, called, error))) {
        return false;
    }
    if (trial->outcome == TRIAL_LEAKED || trial->stop.state.phase == PHASE_RELEASING) {
        mention_release(&inquiry);
    }
    return trial->outcome == TRIAL_LEAKED || add_outputs(&inquiry, error);
}
