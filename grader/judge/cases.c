#include "judge/cases.h"

#include "prepare/group.h"

/* Checks are asked in batches, since each asking costs a process. */
enum { CHECK_MICROSECONDS = 200000, CHECK_BYTES = 8 << 20 };

typedef struct {
    const Bench *bench;
    const PreparedGroup *cases;
    Trial *trial;
    Arena *scratch;
    bool trusts_reference_bytes;

    Arena *batch;
    Recorder questions, answers; /* calls of the checks, and the replies that they are about */
    GArray *asked;               /* the case of each */
    gint64 batch_start;
    GError *error;
} Hearing;

static void fail(Hearing *hearing, TrialOutcome outcome, size_t index, Bytes reply) {
    hearing->trial->outcome = outcome;
    hearing->trial->index = index;
    hearing->trial->reply = arena_bytes(hearing->bench->arena, reply);
}

static void start_batch(Hearing *hearing) {
    arena_reset(hearing->batch);
    hearing->questions = recorder_new(hearing->batch);
    hearing->answers = recorder_new(hearing->batch);
    g_array_set_size(hearing->asked, 0);
    hearing->batch_start = g_get_monotonic_time();
}

/* A refusal comes before any failure that was found meanwhile, and so replaces it. */
static bool settle_batch(Hearing *hearing) {
    Records questions = recorder_records(&hearing->questions);
    Records answers = recorder_records(&hearing->answers);
    size_t count = records_count(&questions);
    Value *reasons = ARENA_NEW(hearing->batch, Value, count);
    bool accepted = count == 0 || trusted_ask(hearing->bench->checks, &questions, hearing->batch,
                                              reasons, &hearing->error);
    for (size_t i = 0; accepted && i < count; i++) {
        if (reasons[i].kind != VALUE_NULL) {
            fail(hearing, TRIAL_REFUSED, g_array_index(hearing->asked, size_t, i),
                 records_at(&answers, i));
            hearing->trial->reason = arena_bytes(hearing->bench->arena, value_bytes(&reasons[i]));
            accepted = false;
        }
    }
    start_batch(hearing);
    return accepted;
}

static void ask_check(Hearing *hearing, size_t index, const Case *test, const Reply *reply,
                      Bytes bytes) {
    request_record_check(&hearing->questions, hearing->scratch, test->check, test, reply);
    recorder_add(&hearing->answers, bytes);
    g_array_append_val(hearing->asked, index);
}

/* Most replies are the reference's, byte for byte, and need no decoding. */
static bool take_reference_bytes(const Hearing *hearing, size_t index, Bytes *replies) {
    Bytes known = records_at(&hearing->cases->replies, index);
    if (replies->size < known.size || memcmp(replies->data, known.data, known.size) != 0) {
        return false;
    }
    *replies = (Bytes){replies->data + known.size, replies->size - known.size};
    return true;
}

static bool hear_case(void *context, size_t index, Bytes *replies) {
    Hearing *hearing = context;
    const Bench *bench = hearing->bench;
    Trial *trial = hearing->trial;
    if (hearing->trusts_reference_bytes && take_reference_bytes(hearing, index, replies)) {
        return true;
    }
    arena_reset(hearing->scratch);
    Case test = group_answered_case(bench->prepared->artifacts, bench->group, hearing->cases, index,
                                    hearing->scratch);
    const char *start = replies->data;
    Reply reply;
    if (!reply_read(hearing->scratch, &test, replies, &reply)) {
        return false;
    }
    Bytes bytes = {start, (size_t)(replies->data - start)};
    if (!assess_reply(&test, &reply, &trial->mismatch)) {
        fail(hearing, TRIAL_MISMATCH, index, bytes);
        return false;
    }
    if (test.check != NULL) {
        ask_check(hearing, index, &test, &reply, bytes);
    }
    trial->leak = trial->leak.blocks > 0 ? trial->leak : reply.leak;
    if (reply.leak.blocks > 0 && bench->group->leaks.kind == POLICY_FAIL) {
        fail(hearing, TRIAL_LEAKED, index, bytes);
        return false;
    }
    bool is_due =
        hearing->questions.bytes->len > CHECK_BYTES ||
        (replies->size == 0 && g_get_monotonic_time() - hearing->batch_start > CHECK_MICROSECONDS);
    return !is_due || settle_batch(hearing);
}

/* True if the reference's own reply must pass: nothing but that reply says what is right. */
static bool reference_is_the_answer(const Group *group) {
    const Case *pattern = group->cases;
    if (group->kind == GROUP_LISTED || group->kind == GROUP_CMOCKA || pattern->check != NULL ||
        !case_needs_reference(pattern) || pattern->comparison.text == TEXT_PATTERN) {
        return false;
    }
    for (size_t part = 0; part < part_count(pattern->calls->function); part++) {
        ValueKind kind = pattern->calls->answers[0][part].kind;
        if (kind != VALUE_UNSET && kind != VALUE_REFERENCE) {
            return false;
        }
    }
    return true;
}

bool trial_run(const Bench *bench, Runner *runner, Batch batch, Trial *trial, GError **error) {
    const Group *group = bench->group;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Arena) pending = arena_new();
    g_autoptr(GArray) asked = g_array_new(FALSE, FALSE, sizeof(size_t));
    Hearing hearing = {bench,         prepared_group(bench->prepared, group), trial,
                       scratch,       reference_is_the_answer(group),         pending,
                       .asked = asked};
    start_batch(&hearing);
    *trial = (Trial){TRIAL_PASSED, .index = 0};
    batch.requests = &hearing.cases->requests;
    batch.each_alone = group->kind == GROUP_LISTED || group->kind == GROUP_CMOCKA ||
                       group->cases->calls->function->role == ROLE_PROGRAM;
    batch.finds_leaks = group->leaks.kind != POLICY_IGNORE;
    batch.on_reply = hear_case;
    batch.context = &hearing;
    if (!batch_run(runner, &batch, bench->arena, &trial->stop, error)) {
        g_clear_error(&hearing.error);
        return false;
    }
    if (trial->stop.kind != STOP_FINISHED && trial->outcome == TRIAL_PASSED) {
        fail(&hearing, TRIAL_STOPPED, MIN(trial->stop.index, batch.last - 1), bytes_of(""));
    }
    settle_batch(&hearing);
    if (hearing.error != NULL) {
        g_propagate_error(error, hearing.error);
        return false;
    }
    trial->judged = (trial->outcome == TRIAL_PASSED ? batch.last : trial->index + 1) - batch.first;
    return true;
}
