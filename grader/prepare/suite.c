#include "prepare/suite.h"

#include "case/assess.h"
#include "case/request.h"
#include "compile/suite.h"
#include "execute/trusted.h"

enum { MAX_TESTS = 1000 };

Case suite_case(const Function *function, const Group *group, size_t index, bool run,
                Arena *arena) {
    Value *values = ARENA_NEW(arena, Value, 2 + part_count(function));
    values[0] = value_int((int64_t)index);
    values[1] = value_int(run);
    const Value **answers = ARENA_NEW(arena, const Value *, 1);
    answers[0] = values + 2;
    values[2 + PART_RESULT].kind = VALUE_REFERENCE;
    Call *call = ARENA_NEW(arena, Call, 1);
    *call = (Call){function, values, .answers = answers, .answer_count = 1};
    return (Case){group->node, .hint = group->cases[0].hint, .calls = call, .call_count = 1,
                  .comparison = UNCHANGED};
}

typedef struct {
    const Function *function;
    const Group *group;
    Arena *arena;
    Recorder names;
    bool *is_skipped; /* by test */
} TestList;

/* Takes one reply. Gives what the suite's function returned, or NULL. */
static const char *take_answer(const TestList *listing, size_t index, Bytes *replies) {
    Case test = suite_case(listing->function, listing->group, index, false, listing->arena);
    Reply reply;
    if (!reply_read(listing->arena, &test, replies, &reply)) {
        return NULL;
    }
    const Value *result = &reply_parts(&reply, 0)[PART_RESULT];
    return result->kind == VALUE_STRING ? arena_bytes(listing->arena, value_bytes(result)).data
                                        : NULL;
}

static bool take_name(void *context, size_t index, Bytes *replies) {
    TestList *listing = context;
    const char *start = replies->data;
    if (take_answer(listing, index, replies) == NULL) {
        return false;
    }
    recorder_add(&listing->names, (Bytes){start, (size_t)(replies->data - start)});
    return true;
}

static bool take_outcome(void *context, size_t index, Bytes *replies) {
    TestList *listing = context;
    const char *answer = take_answer(listing, index, replies);
    listing->is_skipped[index] = g_strcmp0(answer, "") == 0;
    return answer != NULL;
}

static Records requests_for(const TestList *listing, size_t count, bool run) {
    Recorder requests = recorder_new(listing->arena);
    for (size_t i = 0; i < count; i++) {
        Case test = suite_case(listing->function, listing->group, i, run, listing->arena);
        request_record(&requests, &test);
    }
    return recorder_records(&requests);
}

/* A test that the reference fails stays in, for `cgrade check` to report. */
static bool keep_unskipped(TrustedRunner *lister, TestList *listing, PreparedGroup *cases,
                           GError **error) {
    Records names = recorder_records(&listing->names);
    size_t count = records_count(&names);
    Records runs = requests_for(listing, count, true);
    Recorder requests = recorder_new(listing->arena);
    Recorder replies = recorder_new(listing->arena);
    listing->is_skipped = ARENA_NEW(listing->arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        Batch batch = {&runs, i, i + 1, true, .on_reply = take_outcome, .context = listing};
        Stop stop;
        if (!trusted_run(lister, batch, listing->arena, &stop, error)) {
            return false;
        }
        if (!listing->is_skipped[i]) {
            recorder_add(&requests, records_at(&runs, i));
            recorder_add(&replies, records_at(&names, i));
        }
    }
    cases->requests = recorder_records(&requests);
    cases->replies = recorder_records(&replies);
    return records_count(&cases->requests) > 0 ||
           node_fail(listing->group->node, error, "the reference skips every test of %s",
                     listing->group->suite.name);
}

/* The list ends at the first test that has no name, or where the suite's main exits. */
bool suite_prepare(const Toolchain *toolchain, const Artifacts *artifacts, const Group *group,
                   PreparedGroup *cases, GError **error) {
    Bytes image;
    if (!suite_build(toolchain, &artifacts->support[PLAIN], &group->suite, &cases->suite[SANITIZED],
                     &cases->suite[PLAIN], &image, error)) {
        return false;
    }
    g_autoptr(TrustedRunner) lister =
        trusted_new(toolchain->assignment, toolchain->sandbox, artifacts->runner[PLAIN], image);
    TestList listing = {artifacts->suite_function, group, toolchain->arena,
                        recorder_new(toolchain->arena), NULL};
    Records requests = requests_for(&listing, MAX_TESTS + 1, false);
    Batch batch = {&requests, 0, MAX_TESTS + 1, true, .on_reply = take_name, .context = &listing};
    Stop stop;
    if (!trusted_run(lister, batch, toolchain->arena, &stop, error)) {
        return false;
    }
    if (stop.index == 0 || stop.index > MAX_TESTS) {
        return node_fail(group->node, error, "%s must run from 1 to %d cmocka tests",
                         group->suite.name, MAX_TESTS);
    }
    return keep_unskipped(lister, &listing, cases, error);
}
