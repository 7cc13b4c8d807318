#include "prepare/suite.h"

#include "case/assess.h"
#include "case/request.h"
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
} TestList;

static bool take_name(void *context, size_t index, Bytes *replies) {
    TestList *listing = context;
    Case test = suite_case(listing->function, listing->group, index, false, listing->arena);
    const char *start = replies->data;
    Reply reply;
    if (!reply_read(listing->arena, &test, replies, &reply) ||
        reply_parts(&reply, 0)[PART_RESULT].kind != VALUE_STRING) {
        return false;
    }
    recorder_add(&listing->names, (Bytes){start, (size_t)(replies->data - start)});
    return true;
}

static Records requests_for(const TestList *listing, size_t count, bool run) {
    Recorder requests = recorder_new(listing->arena);
    for (size_t i = 0; i < count; i++) {
        Case test = suite_case(listing->function, listing->group, i, run, listing->arena);
        request_record(&requests, &test);
    }
    return recorder_records(&requests);
}

/* The list ends at the first test that has no name, or where the suite's main exits. */
bool suite_prepare(const Toolchain *toolchain, const Artifacts *artifacts, const Group *group,
                   PreparedGroup *cases, GError **error) {
    const File *suite = &group->suite;
    Bytes image;
    if (!suite_image_build(toolchain, suite, &image, error) ||
        !suite_object_build(toolchain, suite, true, &cases->suite[SANITIZED], error) ||
        !suite_object_build(toolchain, suite, false, &cases->suite[PLAIN], error)) {
        return false;
    }
    g_autoptr(TrustedRunner) lister =
        trusted_new(toolchain->assignment, toolchain->sandbox, artifacts->runner[PLAIN], image);
    TestList listing = {artifacts->suite_function, group, toolchain->arena,
                        recorder_new(toolchain->arena)};
    Records requests = requests_for(&listing, MAX_TESTS + 1, false);
    Batch batch = {&requests, 0, MAX_TESTS + 1, true, .on_reply = take_name, .context = &listing};
    Stop stop;
    if (!trusted_run(lister, batch, toolchain->arena, &stop, error)) {
        return false;
    }
    cases->replies = recorder_records(&listing.names);
    cases->requests = requests_for(&listing, stop.index, true);
    return (stop.index > 0 && stop.index <= MAX_TESTS) ||
           node_fail(group->node, error, "%s must run from 1 to %d cmocka tests", suite->name,
                     MAX_TESTS);
}
