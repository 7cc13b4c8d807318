/* Replies arrive while the student's process is still running, and each is compared as it comes.
 * A case that has a check function needs a second process, the trusted runner. Starting a job there
 * is slow, so such cases are queued and checked many at a time. */
#include "judge/cases.h"

#include "base/error.h"
#include "case/out_of_memory.h"
#include "case/request.h"
#include "prepare/group.h"
#include "source/paths.h"

/* Takes a reply off the front of `replies` if it is the record with this index, byte for byte. */
static bool take_known(const Records *records, size_t index, Bytes *replies) {
    Bytes known = index < records_count(records) ? records_at(records, index) : (Bytes){0};
    if (known.size == 0 || replies->size < known.size ||
        memcmp(replies->data, known.data, known.size) != 0) {
        return false;
    }
    *replies = (Bytes){replies->data + known.size, replies->size - known.size};
    return true;
}

enum { CHECK_MICROSECONDS = 200000, CHECK_BYTES = 8 << 20, KEPT_BYTES = 16 << 20 };

/* Of one case. Later allocations are not made to fail. */
enum { MAX_FAILING_ALLOCATIONS = 250 };

typedef struct {
    const Judge *judge;
    const Group *group;
    const PreparedGroup *cases;
    Outcome *outcome;
    Arena *scratch;
    const Records *passing; /* replies that are known to pass */
    Recorder kept;
    bool leak_fails;
    bool lacked_memory; /* an allocation has failed in some case */

    /* The queue of checks. */
    Arena *queue;
    Recorder questions, answers; /* calls of the checks, and the replies that they are about */
    GArray *asked;               /* the case of each */
    gint64 queued_since;
    GError *error;
    const Stop *crashed; /* of a check that gave no answer, with the index of its case */
} Judging;

static void fail(Judging *judging, OutcomeKind kind, size_t index, Bytes reply) {
    judging->outcome->kind = kind;
    judging->outcome->index = index;
    judging->outcome->reply = arena_bytes(judging->judge->arena, reply);
}

static void clear_checks(Judging *judging) {
    arena_reset(judging->queue);
    judging->questions = recorder_new(judging->queue);
    judging->answers = recorder_new(judging->queue);
    g_array_set_size(judging->asked, 0);
    judging->queued_since = g_get_monotonic_time();
}

static bool blame_check(const Judging *judging, GError **error) {
    const Judge *judge = judging->judge;
    Case test =
        prepared_case(judge->prepared, judging->group, judging->crashed->index, judge->arena);
    const Node *node = test.node != NULL ? test.node : judging->group->node;
    return fail_fault(error, "%s:%zu: the check %s could not judge case %zu: %s",
                      path_last(node->file), node->line, test.check->function->name,
                      judging->crashed->index + 1,
                      trusted_explain(judge->checks, judging->crashed, judge->arena));
}

/* A queued case came before any failure that has been found since, so its refusal replaces that. */
static bool run_checks(Judging *judging) {
    Records questions = recorder_records(&judging->questions);
    Records answers = recorder_records(&judging->answers);
    size_t count = records_count(&questions);
    Value *reasons = ARENA_NEW(judging->queue, Value, count);
    Stop stop = {.kind = STOP_FINISHED};
    bool accepted = count == 0 || trusted_ask(judging->judge->checks, &questions, judging->queue,
                                              reasons, &stop, &judging->error);
    if (stop.kind != STOP_FINISHED && stop.index < count) {
        stop.index = g_array_index(judging->asked, size_t, stop.index);
        judging->crashed = memcpy(ARENA_NEW(judging->judge->arena, Stop, 1), &stop, sizeof stop);
    }
    for (size_t i = 0; accepted && i < count; i++) {
        if (reasons[i].kind != VALUE_NULL) {
            fail(judging, OUTCOME_REFUSED, g_array_index(judging->asked, size_t, i),
                 records_at(&answers, i));
            judging->outcome->reason = arena_bytes(judging->judge->arena, value_bytes(&reasons[i]));
            accepted = false;
        }
    }
    clear_checks(judging);
    return accepted;
}

static void queue_check(Judging *judging, size_t index, const Case *test, const Reply *reply,
                        Bytes bytes) {
    request_record_check(&judging->questions, judging->scratch, test->check, test,
                         reply_parts(reply, test->call_count - 1));
    recorder_add(&judging->answers, bytes);
    g_array_append_val(judging->asked, index);
}

static bool judge_reply(Judging *judging, size_t index, Bytes *replies) {
    const Judge *judge = judging->judge;
    Outcome *outcome = judging->outcome;
    /* Most replies are the reference's, byte for byte, and need no decoding. */
    if (take_known(judging->passing, index, replies)) {
        return true;
    }
    arena_reset(judging->scratch);
    Case test = group_answered_case(judge->prepared->artifacts, judging->group, judging->cases,
                                    index, judging->scratch);
    const char *start = replies->data;
    Reply reply;
    if (!reply_read(judging->scratch, &test, replies, &reply)) {
        return false;
    }
    Bytes bytes = {start, (size_t)(replies->data - start)};
    judging->lacked_memory |= reply.lacked_memory > 0;
    bool leak_fails = judging->group->leaks.kind == POLICY_FAIL ||
                      (judging->leak_fails && reply.lacked_memory > 0);
    out_of_memory_settle(judging->scratch, &test, &reply);
    if (!assess_reply(&test, &reply, &outcome->mismatch)) {
        fail(judging, OUTCOME_MISMATCH, index, bytes);
        return false;
    }
    if (test.check != NULL) {
        queue_check(judging, index, &test, &reply, bytes);
    }
    outcome->leak = outcome->leak.blocks > 0 ? outcome->leak : reply.leak;
    if (reply.leak.blocks > 0 && leak_fails) {
        fail(judging, OUTCOME_LEAKED, index, bytes);
        return false;
    }
    bool is_due =
        judging->questions.bytes->len > CHECK_BYTES ||
        (replies->size == 0 && g_get_monotonic_time() - judging->queued_since > CHECK_MICROSECONDS);
    return !is_due || run_checks(judging);
}

static bool judge_and_keep(void *context, size_t index, Bytes *replies) {
    Judging *judging = context;
    const char *start = replies->data;
    bool goes_on = judge_reply(judging, index, replies);
    if (judging->kept.bytes->len < KEPT_BYTES) {
        recorder_add(&judging->kept, (Bytes){start, (size_t)(replies->data - start)});
    }
    return goes_on;
}

/* Whether a reply that equals the reference's is sure to pass. It is not where the spec gives an
 * answer of its own, a pattern or a check, which the reference itself might fail. */
static bool reference_is_the_answer(const Group *group) {
    const Case *pattern = group->cases;
    if (group->kind == GROUP_LISTED || group->kind == GROUP_CMOCKA || pattern->check != NULL ||
        !case_needs_reference(pattern) || pattern->comparison.text == TEXT_PATTERN) {
        return false;
    }
    for (const Call *call = pattern->calls; call < pattern->calls + pattern->call_count; call++) {
        for (size_t part = 0; part < part_count(call->function); part++) {
            ValueKind kind = call->answers[0][part].kind;
            if (kind != VALUE_UNSET && kind != VALUE_REFERENCE) {
                return false;
            }
        }
    }
    return true;
}

/* Part of coping with a lack of memory is not to leak, unless the group itself says otherwise. */
static bool fails_on_leak_without_memory(const Group *group) {
    return node_get(group->node, "leaks") == NULL;
}

static void set_cases(const Prepared *prepared, const Group *group, Batch *batch) {
    batch->requests = &prepared_group(prepared, group)->requests;
    batch->each_alone = group->kind == GROUP_CMOCKA || group->cases->needs_own_process;
    batch->limits = &group->limits;
    batch->finds_leaks = group->leaks.kind != POLICY_IGNORE ||
                         (batch->failing_allocation > 0 && fails_on_leak_without_memory(group));
    batch->globals_leak = group->leaks.counts_globals;
}

/* One pass over the cases. `lacked_memory` says whether the batch's failing allocation came. */
static bool judge_pass(const Judge *judge, const Group *group, Runner *runner, Batch batch,
                       Outcome *outcome, bool *lacked_memory, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Arena) queue = arena_new();
    g_autoptr(GArray) asked = g_array_new(FALSE, FALSE, sizeof(size_t));
    const PreparedGroup *cases = prepared_group(judge->prepared, group);
    Judging judging = {.judge = judge,
                       .group = group,
                       .cases = cases,
                       .outcome = outcome,
                       .scratch = scratch,
                       .passing =
                           reference_is_the_answer(group) ? &cases->replies : &cases->accepted,
                       .kept = recorder_new(judge->arena),
                       .leak_fails = fails_on_leak_without_memory(group),
                       .queue = queue,
                       .asked = asked};
    clear_checks(&judging);
    *outcome = (Outcome){OUTCOME_PASSED, .index = 0};
    set_cases(judge->prepared, group, &batch);
    batch.each_alone = group_runs_each_alone(group);
    batch.on_reply = judge_and_keep;
    batch.context = &judging;
    if (!batch_run(runner, &batch, judge->arena, &outcome->stop, error)) {
        g_clear_error(&judging.error);
        return false;
    }
    if (outcome->stop.kind != STOP_FINISHED && outcome->kind == OUTCOME_PASSED) {
        fail(&judging, OUTCOME_STOPPED, MIN(outcome->stop.index, batch.last - 1), bytes_of(""));
    }
    run_checks(&judging);
    if (judging.crashed != NULL) {
        g_clear_error(&judging.error);
        return error != NULL && blame_check(&judging, error);
    }
    if (judging.error != NULL) {
        g_propagate_error(error, judging.error);
        return false;
    }
    outcome->replies = recorder_records(&judging.kept);
    outcome->judged =
        (outcome->kind == OUTCOME_PASSED ? batch.last : outcome->index + 1) - batch.first;
    *lacked_memory = judging.lacked_memory;
    return true;
}

/* Each pass makes a later allocation fail, until no case gets that far. */
static bool judge_without_memory(const Judge *judge, const Group *group, Runner *runner,
                                 Batch batch, Outcome *outcome, GError **error) {
    bool goes_on = true;
    double allowance = batch.allowance;
    while (goes_on && batch.failing_allocation++ < MAX_FAILING_ALLOCATIONS) {
        Outcome pass;
        batch.allowance = allowance - outcome->stop.spent;
        if (!judge_pass(judge, group, runner, batch, &pass, &goes_on, error)) {
            return false;
        }
        pass.stop.spent += outcome->stop.spent;
        if (pass.kind != OUTCOME_PASSED) {
            *outcome = pass;
            /* A run that is resumed starts again with ample memory, so it must start at the top. */
            outcome->index = pass.stop.kind == STOP_ALLOWANCE ? batch.first : pass.index;
            return true;
        }
        outcome->stop.spent = pass.stop.spent;
    }
    return true;
}

bool judge_cases(const Judge *judge, const Group *group, Runner *runner, Batch batch,
                 Outcome *outcome, GError **error) {
    bool may_lack_memory = false;
    for (size_t i = 0; i < group->case_count; i++) {
        may_lack_memory |= case_may_lack_memory(&group->cases[i]);
    }
    if (!judge_pass(judge, group, runner, batch, outcome, &(bool){false}, error)) {
        return false;
    }
    return !may_lack_memory || batch.failing_allocation > 0 || outcome->kind != OUTCOME_PASSED ||
           judge_without_memory(judge, group, runner, batch, outcome, error);
}

typedef struct {
    const Records *replies;
    size_t first;
} Repetition;

static bool take_repeated(void *context, size_t index, Bytes *replies) {
    const Repetition *repetition = context;
    return take_known(repetition->replies, index - repetition->first, replies);
}

bool repeat_cases(const Judge *judge, const Group *group, Runner *runner, Batch batch,
                  const Records *replies, Stop *stop, GError **error) {
    set_cases(judge->prepared, group, &batch);
    batch.on_reply = take_repeated;
    batch.context = &(Repetition){replies, batch.first};
    return batch_run(runner, &batch, judge->arena, stop, error);
}
