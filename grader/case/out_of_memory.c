#include "case/out_of_memory.h"

#include "case/assess.h"

bool case_may_lack_memory(const Case *test) {
    bool may = false;
    for (size_t i = 0; i < test->call_count; i++) {
        may |= test->calls[i].may_lack_memory;
    }
    return may;
}

/* What an earlier call named is not known here. The second try shows whether it was changed. */
static const Value *failure_of(Arena *arena, const Call *call) {
    Value *parts = ARENA_NEW(arena, Value, part_count(call->function));
    for (size_t part = 0; part < part_count(call->function); part++) {
        if (call->failure[part].kind != AS_GIVEN) {
            parts[part] = call->failure[part];
        } else if (call->args[part - PART_PARAMS].kind != VALUE_NAMED) {
            parts[part] = call->args[part - PART_PARAMS];
        }
    }
    return parts;
}

/* The case up to the call that lacked memory, which must give its failure. */
static void expect_failure(Arena *arena, Case *test, Reply *reply) {
    size_t count = reply->lacked_memory;
    Call *calls = memcpy(ARENA_NEW(arena, Call, count), test->calls, count * sizeof *calls);
    Value *parts = memcpy(ARENA_NEW(arena, Value, count), reply->calls, count * sizeof *parts);
    calls[count - 1].failure = failure_of(arena, &calls[count - 1]);
    calls[count - 1].answers = &calls[count - 1].failure;
    calls[count - 1].answer_count = 1;
    parts[count - 1] = reply->failed_try != NULL ? *reply->failed_try : parts[count - 1];
    test->calls = calls;
    test->call_count = count;
    test->check = NULL;
    reply->calls = parts;
    reply->failed_try = NULL;
}

void out_of_memory_settle(Arena *arena, Case *test, Reply *reply) {
    const Call *call = reply->lacked_memory > 0 ? &test->calls[reply->lacked_memory - 1] : NULL;
    bool has_two_tries = reply->failed_try != NULL;
    if (call == NULL || call->failure == NULL || (call_is_retried(call) && !has_two_tries)) {
        return;
    }
    Case failing = *test;
    Reply failed = *reply;
    expect_failure(arena, &failing, &failed);
    /* Of two tries, both must be right. A single one may give either answer. */
    if (assess_reply(&failing, &failed, &(Mismatch){0}) != has_two_tries) {
        *test = failing;
        *reply = failed;
    }
}
