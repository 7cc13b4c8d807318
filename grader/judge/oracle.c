#include "judge/oracle.h"

#include "base/error.h"
#include "judge/request.h"
#include "judge/verdict.h"

/* How much more time than a student it has. `cgrade check` holds the reference to less. */
enum { PATIENCE = 10 };

struct Oracle {
    Sandbox *sandbox;
    Limits limits;
    Bytes runner, image;
    Server *server;
};

Oracle *oracle_new(const Assignment *assignment, Sandbox *sandbox, Bytes runner, Bytes image) {
    Oracle *oracle = g_new(Oracle, 1);
    *oracle = (Oracle){sandbox, assignment->limits, runner, image, NULL};
    oracle->limits.memory = MAX(oracle->limits.memory, (size_t)512 << 20);
    return oracle;
}

void oracle_free(Oracle *oracle) {
    g_clear_pointer(&oracle->server, server_free);
    g_free(oracle);
}

void oracle_dismiss(const Oracle *oracle) {
    server_dismiss(oracle->server);
}

bool oracle_start(Oracle *oracle, GError **error) {
    oracle->server =
        server_new(oracle->sandbox, OWNER_INSTRUCTOR, oracle->runner, &oracle->limits, error);
    return oracle->server != NULL && server_install(oracle->server, oracle->image, error);
}

bool oracle_play(Oracle *oracle, Play play, Arena *arena, Stop *stop, GError **error) {
    if (oracle->server == NULL && !oracle_start(oracle, error)) {
        return false;
    }
    play.cpu = MAX(oracle->limits.cpu, MIN(oracle->limits.cpu * PATIENCE, 10));
    play.wall = MAX(oracle->limits.wall, MIN(oracle->limits.wall * PATIENCE, 10));
    play.allowance = oracle->limits.deadline * PATIENCE;
    return play_run(oracle->server, &play, arena, stop, error);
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

bool oracle_ask(Oracle *oracle, const Records *requests, Arena *arena, Value *results,
                GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    Asking asking = {arena, scratch, results};
    Play play = {requests, 0, records_count(requests), .listen = hear_result, .context = &asking};
    Stop stop;
    return oracle_play(oracle, play, arena, &stop, error) &&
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

void oracle_record_check(Recorder *requests, Arena *scratch, const Check *check, const Case *test,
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
