#include "prepare/accepted.h"

#include "case/assess.h"
#include "case/request.h"

enum { LONGEST_MICROSECONDS = 1000000, MOST_BYTES = 8 << 20 };

typedef struct {
    const Case *pattern;
    const PreparedGroup *cases;
    Arena *scratch;
    Recorder replies, questions;
    gint64 start;
} Candidates;

static bool take_candidate(void *context, size_t index, Bytes *replies) {
    Candidates *candidates = context;
    Arena *scratch = candidates->scratch;
    arena_reset(scratch);
    Case test =
        request_case(scratch, candidates->pattern, records_at(&candidates->cases->requests, index));
    const char *start = replies->data;
    Reply reply;
    Mismatch mismatch;
    if (!reply_read(scratch, &test, replies, &reply) || !assess_reply(&test, &reply, &mismatch)) {
        return false;
    }
    recorder_add(&candidates->replies, (Bytes){start, (size_t)(replies->data - start)});
    request_record_check(&candidates->questions, scratch, test.check, &test,
                         reply_parts(&reply, 0));
    return candidates->questions.bytes->len < MOST_BYTES &&
           (replies->size > 0 || g_get_monotonic_time() - candidates->start < LONGEST_MICROSECONDS);
}

Records accepted_replies(Arena *arena, TrustedRunner *reference, TrustedRunner *checks,
                         const Case *pattern, const PreparedGroup *cases) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(Arena) work = arena_new();
    Candidates candidates = {
        pattern, cases, scratch, recorder_new(arena), recorder_new(work), g_get_monotonic_time()};
    Batch batch = {&cases->requests, 0, records_count(&cases->requests), .on_reply = take_candidate,
                   .context = &candidates};
    Stop stop;
    bool ran = trusted_run(reference, batch, work, &stop, NULL);
    Records questions = recorder_records(&candidates.questions);
    size_t count = records_count(&questions);
    Value *reasons = ARENA_NEW(work, Value, count);
    bool is_asked = ran && trusted_ask(checks, &questions, work, reasons, &stop, NULL);
    size_t passing = 0;
    while (is_asked && passing < count && reasons[passing].kind == VALUE_NULL) {
        passing++;
    }
    Records accepted = recorder_records(&candidates.replies);
    accepted.ends.size = passing * sizeof(uint32_t);
    return accepted;
}
