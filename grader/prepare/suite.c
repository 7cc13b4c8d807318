#include "prepare/suite.h"

#include "case/assess.h"
#include "case/request.h"
#include "execute/trusted.h"
#include "relink/suite.h"
#include "yaml/setting.h"

enum { MAX_TESTS = 1000 };

typedef enum { LISTED, RUN_ALONE, RUN_AFTER_EARLIER } TestMode;

static Case case_in_mode(const Function *function, const Group *group, size_t index, TestMode mode,
                         Arena *arena) {
    Value *values = ARENA_NEW(arena, Value, 3 + part_count(function));
    values[0] = value_int((int64_t)index);
    values[1] = value_int(mode != LISTED);
    values[2] = value_int(mode == RUN_AFTER_EARLIER);
    const Value **answers = ARENA_NEW(arena, const Value *, 1);
    answers[0] = values + 3;
    values[3 + PART_RESULT].kind = VALUE_REFERENCE;
    Call *call = ARENA_NEW(arena, Call, 1);
    *call = (Call){function, values, .answers = answers, .answer_count = 1};
    return (Case){group->node, .hint = group->cases[0].hint, .calls = call, .call_count = 1,
                  .comparison = UNCHANGED};
}

Case suite_case(const Function *function, const Group *group, size_t index, bool run,
                Arena *arena) {
    return case_in_mode(function, group, index, run ? RUN_ALONE : LISTED, arena);
}

typedef struct {
    const Function *function;
    const Group *group;
    Arena *arena;
    Recorder names;
    const char **tests; /* the same, as text */
    const char *answer; /* of the test that was run last */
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
    listing->tests[index] = take_answer(listing, index, replies);
    if (listing->tests[index] == NULL) {
        return false;
    }
    recorder_add(&listing->names, (Bytes){start, (size_t)(replies->data - start)});
    return true;
}

static bool take_outcome(void *context, size_t index, Bytes *replies) {
    TestList *listing = context;
    listing->answer = take_answer(listing, index, replies);
    return listing->answer != NULL;
}

static Records requests_for(const TestList *listing, size_t count, TestMode mode) {
    Recorder requests = recorder_new(listing->arena);
    for (size_t i = 0; i < count; i++) {
        Case test = case_in_mode(listing->function, listing->group, i, mode, listing->arena);
        request_record(&requests, &test);
    }
    return recorder_records(&requests);
}

static bool try_test(TrustedRunner *lister, TestList *listing, const Records *runs, size_t index,
                     GError **error) {
    Batch batch = {runs, index, index + 1, true, .on_reply = take_outcome, .context = listing};
    Stop stop;
    listing->answer = NULL;
    return trusted_run(lister, batch, listing->arena, &stop, error);
}

static bool has_passed(const TestList *listing) {
    return listing->answer != NULL && *listing->answer != '\0';
}

/* A test that the reference cannot pass alone may need what the earlier ones leave behind. One that
 * it fails even so stays in, for `cgrade check` to report. */
static bool keep_unskipped(TrustedRunner *lister, TestList *listing, PreparedGroup *cases,
                           GError **error) {
    Records names = recorder_records(&listing->names);
    size_t count = records_count(&names);
    Records alone = requests_for(listing, count, RUN_ALONE);
    Records in_turn = requests_for(listing, count, RUN_AFTER_EARLIER);
    Recorder requests = recorder_new(listing->arena);
    Recorder replies = recorder_new(listing->arena);
    for (size_t i = 0; i < count; i++) {
        if (!suite_takes(&listing->group->suite, listing->tests[i])) {
            continue;
        }
        if (!try_test(lister, listing, &alone, i, error)) {
            return false;
        }
        bool is_skipped = g_strcmp0(listing->answer, "") == 0;
        bool is_retried = i > 0 && !has_passed(listing);
        if (is_retried && !try_test(lister, listing, &in_turn, i, error)) {
            return false;
        }
        if (!is_skipped || has_passed(listing)) {
            recorder_add(&requests,
                         records_at(is_retried && has_passed(listing) ? &in_turn : &alone, i));
            recorder_add(&replies, records_at(&names, i));
        }
    }
    cases->requests = recorder_records(&requests);
    cases->replies = recorder_records(&replies);
    return records_count(&cases->requests) > 0 ||
           node_fail(listing->group->node, error,
                     "the reference skips every test of %s, or 'except' leaves it out",
                     listing->group->suite.name);
}

static bool check_patterns(const TestList *listing, const char *key, GError **error) {
    const Node *list = setting(setting(listing->group->node, "cmocka"), key);
    for (size_t i = 0; i < node_item_count(list); i++) {
        const Node *pattern = node_item(list, i);
        const char **test = listing->tests;
        while (*test != NULL && !g_pattern_match_simple(pattern->text.data, *test)) {
            test++;
        }
        if (*test == NULL) {
            return node_fail_unknown(pattern, "test", pattern->text.data, listing->tests, error);
        }
    }
    return true;
}

/* The list ends at the first test that has no name, or where the suite's main exits. */
bool suite_prepare(const Toolchain *toolchain, const Artifacts *artifacts, const Group *group,
                   PreparedGroup *cases, GError **error) {
    Bytes image;
    if (!suite_build(toolchain, &group->suite, &cases->suite[SANITIZED], &cases->suite[PLAIN],
                     &image, error)) {
        return false;
    }
    g_autoptr(TrustedRunner) lister =
        trusted_new(toolchain->assignment, toolchain->sandbox, artifacts->runner[PLAIN], image);
    TestList listing = {artifacts->suite_function,
                        group,
                        toolchain->arena,
                        recorder_new(toolchain->arena),
                        ARENA_NEW(toolchain->arena, const char *, MAX_TESTS + 2),
                        NULL};
    Records requests = requests_for(&listing, MAX_TESTS + 1, LISTED);
    Batch batch = {&requests, 0, MAX_TESTS + 1, true, .on_reply = take_name, .context = &listing};
    Stop stop;
    if (!trusted_run(lister, batch, toolchain->arena, &stop, error)) {
        return false;
    }
    if (stop.index == 0 || stop.index > MAX_TESTS) {
        return node_fail(group->node, error, "%s must run from 1 to %d cmocka tests",
                         group->suite.name, MAX_TESTS);
    }
    return check_patterns(&listing, "only", error) && check_patterns(&listing, "except", error) &&
           keep_unskipped(lister, &listing, cases, error);
}
