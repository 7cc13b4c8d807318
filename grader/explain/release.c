#include "explain/release.h"

static bool is_released_by_case(const Case *test, size_t maker) {
    const Function *releaser = test->calls[maker].function->releaser;
    bool is = false;
    for (const Call *call = test->calls + maker + 1; call < test->calls + test->call_count;
         call++) {
        const Function *function = call->function;
        for (size_t i = 0; i < function->param_count; i++) {
            is |= call->args[i].kind == VALUE_NAMED &&
                  named_unpack(call->args[i].integer).call == maker &&
                  (function->params[i].mode == PARAM_TAKEN ||
                   (releaser != NULL && function->index == releaser->index));
        }
    }
    return is;
}

/* Releasing has no part in a file left open, or in a leak that comes only with a lack of memory. */
static const Call *released_before_leak(Arena *arena, const Case *test, const Outcome *outcome) {
    Bytes bytes = outcome->reply;
    Reply reply;
    if (outcome->leak.blocks == outcome->leak.files || outcome->stop.failing_allocation > 0 ||
        !reply_read(arena, test, &bytes, &reply)) {
        return NULL;
    }
    for (size_t i = 0; i < test->call_count; i++) {
        if (test->calls[i].function->release != RELEASE_NONE &&
            reply_parts(&reply, i)[PART_RESULT].kind != VALUE_NULL &&
            !is_released_by_case(test, i)) {
            return &test->calls[i];
        }
    }
    return NULL;
}

void mention_release(Arena *arena, const Case *test, const Outcome *outcome, Failure *failure) {
    const JobState *state = &outcome->stop.state;
    const Call *call = NULL;
    if (outcome->kind == OUTCOME_LEAKED) {
        call = released_before_leak(arena, test, outcome);
    } else if (outcome->kind == OUTCOME_STOPPED && state->phase == PHASE_RELEASING &&
               state->call < test->call_count) {
        call = &test->calls[state->call];
    }
    if (call != NULL) {
        const Function *releaser = call->function->releaser;
        failure->summary = arena_printf(
            arena, "In the end, the result of %s was given to %s. %s", call->function->name,
            releaser != NULL ? releaser->name : "free", failure->summary);
    }
}
