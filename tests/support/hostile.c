#include "support/hostile.h"

#include "case/out_of_memory.h"
#include "case/request.h"
#include "explain/describe.h"
#include "explain/wording.h"
#include "prepare/prepare.h"

enum { CASES_PER_GROUP = 3 };

typedef struct {
    const Assignment *assignment;
    Case test;
    Bytes reference;
} Target;

static Arena *kept;
static Target *targets;
static size_t target_count;

static void add_targets(const Prepared *prepared, const Group *group) {
    const Records *replies = &prepared_group(prepared, group)->replies;
    size_t count = prepared_case_count(prepared, group);
    /* Where the reference leaves errno alone, a student is asked for less than it was. */
    bool is_whole = group->kind == GROUP_CMOCKA ||
                    group->cases->calls->answers[0][PART_ERRNO].kind != VALUE_REFERENCE;
    for (size_t n = 0; n < MIN(count, CASES_PER_GROUP); n++) {
        size_t i = n * count / MIN(count, CASES_PER_GROUP);
        *ARENA_PUSH(kept, targets, target_count) = (Target){
            prepared->assignment, prepared_case(prepared, group, i, kept),
            is_whole && i < records_count(replies) ? records_at(replies, i) : bytes_of("")};
    }
}

void hostile_prepare(const char *const *specs) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Sandbox) sandbox = sandbox_open(true, &error);
    kept = arena_new();
    for (; *specs != NULL; specs++) {
        Assignment *assignment = error == NULL ? spec_open(*specs, &error) : NULL;
        Prepared *prepared = error == NULL ? prepare_assignment(assignment, sandbox, &error) : NULL;
        g_assert_no_error(error);
        arena_own(kept, prepared, (GDestroyNotify)prepared_free);
        for (const Step *step = assignment->steps;
             step < assignment->steps + assignment->step_count; step++) {
            for (size_t g = 0; g < step->group_count; g++) {
                add_targets(prepared, &step->groups[g]);
            }
        }
    }
}

size_t hostile_case_count(void) {
    return target_count;
}

Bytes hostile_reference_reply(size_t number) {
    return targets[number].reference;
}

static void require_printable(const char *text) {
    g_assert(text == NULL || (g_utf8_validate(text, -1, NULL) && strpbrk(text, "\033\r") == NULL));
}

static void require_printable_failure(const Failure *failure) {
    require_printable(failure->summary);
    require_printable(failure->expected.text);
    require_printable(failure->actual.text);
    require_printable(failure->difference);
    for (size_t i = 0; i < failure->output_count; i++) {
        require_printable(failure->outputs[i].text);
    }
}

/* Most of a job's state is text, so a short input is repeated to reach its later fields. */
static void judge_state(Arena *arena, const Target *target, Bytes bytes) {
    Stop stop = {STOP_DIED, .out = bytes, .err = bytes};
    for (size_t i = 0; bytes.size > 0 && i < sizeof stop.state; i += bytes.size) {
        memcpy((char *)&stop.state + i, bytes.data, MIN(bytes.size, sizeof stop.state - i));
    }
    job_state_sanitize(&stop.state);
    Location where = {"a.c", 1, stop.state.call % 24, "f", "sum += grid[i][j] + [k];"};
    StoppedCall stopped = {arena,
                           &stop,
                           &target->assignment->limits,
                           &(Batch){0},
                           target->test.calls->function,
                           where,
                           where,
                           where,
                           {0}};
    Failure failure = {.summary = wording_of_stop(&stopped)};
    describe_outputs(arena, &target->test, &stop, &failure);
    require_printable_failure(&failure);
}

bool hostile_judge(size_t number, Bytes bytes) {
    g_autoptr(Arena) arena = arena_new();
    const Target *target = &targets[number];
    const GridStyle *grid = &target->assignment->grid;
    judge_state(arena, target, bytes);
    Reply reply;
    Case begun = target->test;
    if (reply_read_unfinished(arena, &begun, bytes, &reply)) {
        out_of_memory_settle(arena, &begun, &reply);
        assess_reply(&begun, &reply, &(Mismatch){0});
    }
    if (!reply_read(arena, &target->test, &bytes, &reply)) {
        return false;
    }
    Mismatch mismatch;
    Failure failure = {0};
    bool passes = assess_reply(&target->test, &reply, &mismatch);
    if (!passes) {
        describe_mismatch(arena, grid, &target->test, &reply, &mismatch, &failure);
    } else if (target->test.check != NULL) {
        Recorder question = recorder_new(arena);
        request_record_check(&question, arena, target->test.check, &target->test,
                             reply_parts(&reply, target->test.call_count - 1));
        describe_refusal(arena, grid, &target->test, &reply, bytes, &failure);
    }
    require_printable_failure(&failure);
    return passes;
}
