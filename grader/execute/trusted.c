#include "execute/trusted.h"

#include "base/error.h"
#include "compile/lines.h"
#include "execute/stop.h"

/* The instructor's code gets this many times the most that a student has in any group. `cgrade
 * check` is stricter. */
enum { EXTRA_TIME = 10 };

struct TrustedRunner {
    const Assignment *assignment;
    Sandbox *sandbox;
    Limits limits;
    Bytes executable, image;
    Runner *runner;
};

TrustedRunner *trusted_new(const Assignment *assignment, Sandbox *sandbox, Bytes executable,
                           Bytes image) {
    TrustedRunner *trusted = g_new(TrustedRunner, 1);
    *trusted = (TrustedRunner){assignment, sandbox, assignment->limits, executable, image, NULL};
    for (const Step *step = assignment->steps; step < assignment->steps + assignment->step_count;
         step++) {
        for (size_t g = 0; g < step->group_count; g++) {
            limits_widen(&trusted->limits, &step->groups[g].limits);
        }
    }
    trusted->limits.memory = MAX(trusted->limits.memory, (size_t)512 << 20);
    return trusted;
}

void trusted_free(TrustedRunner *trusted) {
    g_clear_pointer(&trusted->runner, runner_free);
    g_free(trusted);
}

void trusted_dismiss(const TrustedRunner *trusted) {
    runner_dismiss(trusted->runner);
}

bool trusted_start(TrustedRunner *trusted, GError **error) {
    trusted->runner = runner_new(trusted->sandbox, OWNER_INSTRUCTOR, trusted->executable,
                                 &trusted->limits, error);
    return trusted->runner != NULL && runner_install(trusted->runner, trusted->image, error);
}

bool trusted_run(TrustedRunner *trusted, Batch batch, Arena *arena, Stop *stop, GError **error) {
    if (trusted->runner == NULL && !trusted_start(trusted, error)) {
        return false;
    }
    batch.cpu = MAX(trusted->limits.cpu, MIN(trusted->limits.cpu * EXTRA_TIME, 10));
    batch.wall = MAX(trusted->limits.wall, MIN(trusted->limits.wall * EXTRA_TIME, 10));
    batch.allowance = trusted->limits.deadline * EXTRA_TIME;
    return batch_run(trusted->runner, &batch, arena, stop, error);
}

typedef struct {
    Arena *arena, *scratch;
    Value *results;
} Results;

static bool take_result(void *context, size_t index, Bytes *replies) {
    Results *taken = context;
    Value reply;
    arena_reset(taken->scratch);
    if (!value_decode(taken->scratch, replies, &reply) || reply.kind != VALUE_LIST ||
        reply.count == 0 || reply.items[0].kind != VALUE_LIST || reply.items[0].count == 0) {
        return false;
    }
    Value result = *value_content(&reply.items[0].items[PART_RESULT]);
    if (result.kind == VALUE_STRING) {
        result = value_string(arena_bytes(taken->arena, value_bytes(&result)));
    }
    taken->results[index] = result;
    return result.kind != VALUE_LIST;
}

const char *trusted_explain(const TrustedRunner *trusted, const Stop *stop, Arena *arena) {
    const Fault *fault = &stop->state.fault;
    Toolchain toolchain = {arena, trusted->assignment, .sandbox = trusted->sandbox};
    SourceLine line = {0};
    if (fault->frame_count > 0) {
        lines_resolve(&toolchain, trusted->image, fault->frames, 1, &line, NULL);
    }
    const char *title = verdict_title(stop_verdict(stop));
    return line.file != NULL ? arena_printf(arena, "%s at %s:%zu", title, line.file, line.line)
                             : title;
}

bool trusted_ask(TrustedRunner *trusted, const Records *requests, Arena *arena, Value *results,
                 Stop *stop, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    Results taken = {arena, scratch, results};
    Batch batch = {requests, 0, records_count(requests), .on_reply = take_result,
                   .context = &taken};
    *stop = (Stop){.kind = STOP_FINISHED};
    return trusted_run(trusted, batch, arena, stop, error) &&
           (stop->kind == STOP_FINISHED ||
            fail_fault(error, "a function of the assignment's checks failed (%s)",
                       verdict_title(stop_verdict(stop))));
}
