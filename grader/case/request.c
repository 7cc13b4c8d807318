#include "case/request.h"

#include "case/written.h"
#include "runner/protocol.h"
#include "runner/reads.h"

static uint64_t answer_parts(const Function *function, const Value *answer) {
    uint64_t parts = 0;
    for (size_t part = 0; answer != NULL && part < part_count(function); part++) {
        parts |= (uint64_t)(answer[part].kind != VALUE_UNSET) << part;
    }
    return parts;
}

uint64_t request_wanted_parts(const Case *test, size_t call) {
    const Call *made = &test->calls[call];
    /* Reading a result that the caller owns is what finds shared or dangling memory in it. */
    uint64_t wanted = made->function->release != RELEASE_NONE ? 1U << PART_RESULT : 0;
    for (size_t a = 0; a < made->answer_count; a++) {
        wanted |= answer_parts(made->function, made->answers[a]);
    }
    wanted |= answer_parts(made->function, made->failure)
              << (call_is_retried(made) ? FAILURE_SHIFT : 0);
    const Check *check = call + 1 == test->call_count ? test->check : NULL;
    for (size_t i = 0; check != NULL && i < check->function->param_count; i++) {
        wanted |= (uint64_t)(check->bindings[i].kind == BIND_ACTUAL) << check->bindings[i].index;
    }
    bool has_prompts = test->comparison.ignore_prompts && (wanted >> PART_STDOUT & 1) != 0;
    return wanted | (has_prompts ? WANTS_READS : 0);
}

static void put_list(GString *out, size_t count) {
    value_encode_head(out, VALUE_LIST, count);
}

static void put_string(GString *out, Bytes bytes) {
    Value string = value_string(bytes);
    value_encode(out, &string);
}

static void put_streams(GString *out, const Call *call, Bytes input) {
    if (input.size == 0 && call->input_files.count == 0 && call->output_file_count == 0) {
        value_encode_head(out, VALUE_NULL, 0);
        return;
    }
    put_list(out, STREAM_ITEMS);
    put_string(out, input);
    put_list(out, 2 * call->input_files.count);
    for (size_t i = 0; i < call->input_files.count; i++) {
        put_string(out, bytes_of(call->input_files.items[i].name));
        put_string(out, call->input_files.items[i].content);
    }
    put_list(out, call->output_file_count);
    for (size_t i = 0; i < call->output_file_count; i++) {
        put_string(out, bytes_of(call->output_files[i]));
    }
}

/* Everything but the arguments, which come last. */
static void begin_call(GString *out, const Call *call, uint64_t wanted, Bytes input) {
    put_list(out, CALL_ITEMS + (size_t)call->may_lack_memory);
    value_encode_head(out, VALUE_INT,
                      call->function->index | call->function->variant << VARIANT_SHIFT);
    value_encode_head(out, VALUE_INT, wanted | (uint64_t)call->pattern << PATTERN_SHIFT);
    value_encode(out, call->unread != NULL ? call->unread : &(Value){.kind = VALUE_NULL});
    put_streams(out, call, input);
    if (call->may_lack_memory) {
        value_encode(out, call_is_retried(call) ? &call->failure[PART_RESULT] : &(Value){0});
    }
}

static void put_call(GString *out, const Call *call, uint64_t wanted) {
    begin_call(out, call, wanted, call->input);
    Value args = value_list(call->args, call->function->param_count);
    value_encode(out, &args);
}

void request_record(Recorder *requests, const Case *test) {
    put_list(requests->bytes, test->call_count);
    for (size_t i = 0; i < test->call_count; i++) {
        put_call(requests->bytes, &test->calls[i], request_wanted_parts(test, i));
    }
    recorder_end(requests);
}

void request_record_input(Recorder *requests, const Case *pattern, Bytes args, Bytes input) {
    put_list(requests->bytes, 1);
    begin_call(requests->bytes, pattern->calls, request_wanted_parts(pattern, 0), input);
    recorder_add(requests, args);
}

void request_record_call(Recorder *requests, const Function *function, const Value *args) {
    put_list(requests->bytes, 1);
    put_call(requests->bytes, &(Call){function, args, .name = NULL}, 1U << PART_RESULT);
    recorder_end(requests);
}

Case request_case(Arena *arena, const Case *pattern, Bytes request) {
    Value calls;
    bool is_ours = value_decode(arena, &request, &calls);
    g_assert(is_ours);
    Call *made = ARENA_NEW(arena, Call, calls.count);
    for (size_t i = 0; i < calls.count; i++) {
        const Value *items = calls.items[i].items;
        made[i] = pattern->calls[(uint8_t)(items[CALL_WANTED].integer >> PATTERN_SHIFT)];
        made[i].args = items[calls.items[i].count - 1].items;
        if (items[CALL_STREAMS].kind == VALUE_LIST) {
            made[i].input = value_bytes(&items[CALL_STREAMS].items[STREAM_INPUT]);
        }
    }
    Case test = *pattern;
    test.calls = made;
    test.call_count = calls.count;
    return test;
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
        if (value->kind == VALUE_UNSET && part_param(call->function, binding->index) != NULL) {
            /* The check may have the argument too, and must be free to change either. */
            value = &call->args[binding->index - PART_PARAMS];
            if (type_of_part(call->function, binding->index)->has_nodes && value_has_data(value)) {
                return value_copy(arena, value);
            }
        } else if (binding->index == PART_STDOUT || binding->index == PART_STDERR) {
            return as_c_string(arena, value_bytes(value));
        }
    }
    value = value_content(value);
    bool is_unknown = value->kind == VALUE_UNSET || value->kind == VALUE_NAMED;
    return is_unknown ? (Value){.kind = VALUE_NULL} : *value;
}

void request_record_check(Recorder *requests, Arena *scratch, const Check *check, const Case *test,
                          const Value *parts) {
    size_t last = test->call_count - 1;
    Value args[MAX_PARAMS];
    for (size_t i = 0; i < check->function->param_count; i++) {
        args[i] = bound_value(scratch, &check->bindings[i], &test->calls[last],
                              parts != NULL ? parts : test->calls[last].answers[0]);
    }
    Call call = {check->function, args, .name = NULL};
    give_written_files(scratch, &test->calls[last], parts, &call);
    put_list(requests->bytes, 1);
    put_call(requests->bytes, &call, 1U << PART_RESULT);
    recorder_end(requests);
}
