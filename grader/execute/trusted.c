#include "execute/trusted.h"

#include "base/error.h"
#include "case/request.h"
#include "execute/stop.h"

/* How much more time than a student it has. `cgrade check` holds the reference to less. */
enum { PATIENCE = 10 };

struct TrustedRunner {
    Sandbox *sandbox;
    Limits limits;
    Bytes executable, image;
    Runner *runner;
};

TrustedRunner *trusted_new(const Assignment *assignment, Sandbox *sandbox, Bytes executable,
                           Bytes image) {
    TrustedRunner *trusted = g_new(TrustedRunner, 1);
    *trusted = (TrustedRunner){sandbox, assignment->limits, executable, image, NULL};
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
    batch.cpu = MAX(trusted->limits.cpu, MIN(trusted->limits.cpu * PATIENCE, 10));
    batch.wall = MAX(trusted->limits.wall, MIN(trusted->limits.wall * PATIENCE, 10));
    batch.allowance = trusted->limits.deadline * PATIENCE;
    return batch_run(trusted->runner, &batch, arena, stop, error);
}

typedef struct {
    Arena *arena, *scratch;
    Value *results;
} Asking;

static bool hear_result(void *context, size_t index, Bytes *replies) {
    Asking *asking = context;
    Value reply;
    arena_reset(asking->scratch);
    if (!value_decode(asking->scratch, replies, &reply) || reply.kind != VALUE_LIST ||
        reply.count == 0 || reply.items[0].kind != VALUE_LIST || reply.items[0].count == 0) {
        return false;
    }
    Value result = *value_content(&reply.items[0].items[PART_RESULT]);
    if (result.kind == VALUE_STRING) {
        result = value_string(arena_bytes(asking->arena, value_bytes(&result)));
    }
    asking->results[index] = result;
    return result.kind != VALUE_LIST;
}

bool trusted_ask(TrustedRunner *trusted, const Records *requests, Arena *arena, Value *results,
                 GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    Asking asking = {arena, scratch, results};
    Batch batch = {requests, 0, records_count(requests), .on_reply = hear_result,
                   .context = &asking};
    Stop stop;
    return trusted_run(trusted, batch, arena, &stop, error) &&
           (stop.kind == STOP_FINISHED ||
            fail_fault(error, "a function of the assignment's checks failed (%s)",
                       verdict_title(stop_verdict(&stop))));
}

/* A check takes text as a C string, which a NUL would cut short. */
static Value as_c_string(Arena *arena, Bytes text) {
    char *copy = (char *)arena_bytes(arena, text).data;
    for (size_t i = 0; i < text.size; i++) {
        copy[i] = (char)(copy[i] == '\0' ? '\x7f' : copy[i]);
    }
    return value_string((Bytes){copy, text.size});
}

static Value bound_value(Arena *arena, const Binding *binding, const Call *call,
                         const Value *parts) {
    if (binding->kind == BIND_STDIN) {
        return as_c_string(arena, call->input);
    }
    const Value *value = NULL;
    if (binding->kind == BIND_ARGUMENT) {
        value = &call->args[binding->index];
    } else {
        value = &(binding->kind == BIND_ACTUAL ? parts : call->answers[0])[binding->index];
        if (value->kind == VALUE_UNSET && binding->index >= PART_PARAMS) {
            value = &call->args[binding->index - PART_PARAMS];
        } else if (binding->index == PART_STDOUT || binding->index == PART_STDERR) {
            return as_c_string(arena, value_bytes(value));
        }
    }
    value = value_content(value);
    bool is_unknown = value->kind == VALUE_UNSET || value->kind == VALUE_NAMED;
    return is_unknown ? (Value){.kind = VALUE_NULL} : *value;
}

void request_record_check(Recorder *requests, Arena *scratch, const Check *check, const Case *test,
                          const Reply *reply) {
    size_t last = test->call_count - 1;
    Value args[MAX_PARAMS];
    for (size_t i = 0; i < check->function->param_count; i++) {
        args[i] =
            bound_value(scratch, &check->bindings[i], &test->calls[last],
                        reply != NULL ? reply_parts(reply, last) : test->calls[last].answers[0]);
    }
    request_record_call(requests, check->function, args);
}
