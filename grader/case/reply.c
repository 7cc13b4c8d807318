#include "case/reply.h"

#include "case/request.h"
#include "runner/protocol.h"
#include "runner/reads.h"
#include "value/conform.h"
#include "value/show.h"

static bool is_list_of(const Value *value, size_t count) {
    return value->kind == VALUE_LIST && value->count == count;
}

static bool are_files(const Call *call, const Value *files) {
    for (size_t i = 0; is_list_of(files, call->output_file_count) && i < files->count; i++) {
        if (files->items[i].kind != VALUE_STRING && files->items[i].kind != VALUE_NULL) {
            return false;
        }
    }
    return is_list_of(files, call->output_file_count);
}

static bool is_sound_param(const Param *param, const Value *value, bool is_wanted,
                           const Scope *scope) {
    if (value->kind == VALUE_UNSET) {
        return !is_wanted || param->mode != PARAM_INOUT;
    }
    return (is_wanted || param->mode == PARAM_IN) && value->kind != VALUE_ALIAS &&
           value_conforms(param->type, value, scope);
}

static bool is_sound_part(const Call *call, const Value *parts, size_t part, bool is_wanted) {
    const Function *function = call->function;
    Scope scope = {function, call->args, parts,
                   call->unread != NULL && call->unread->items[part].kind != VALUE_NULL};
    const Param *param = part_param(function, part);
    if (param != NULL) {
        return is_sound_param(param, &parts[part], is_wanted, &scope);
    }
    if (!is_wanted) {
        return parts[part].kind == VALUE_UNSET;
    }
    if (part == PART_RESULT || part == PART_ERRNO) {
        return value_conforms(type_of_part(function, part), &parts[part], &scope);
    }
    return part == PART_FILES ? are_files(call, &parts[part]) : parts[part].kind == VALUE_STRING;
}

static bool is_sound_call(const Call *call, uint64_t wanted, const Value *parts) {
    bool is_sound = is_list_of(parts, part_count(call->function));
    for (size_t part = 0; is_sound && part < parts->count; part++) {
        is_sound = is_sound_part(call, parts->items, part, (wanted >> part & 1) != 0);
    }
    return is_sound;
}

/* If `parts` is a list of tries, makes it the last of them. */
static bool unwrap_tries(const Call *call, size_t number, uint64_t wanted, Value *parts,
                         Reply *reply) {
    if (!is_list_of(parts, 1) && !is_list_of(parts, MAX_TRIES)) {
        return true;
    }
    bool is_expected = call->may_lack_memory && reply->lacked_memory == 0;
    reply->lacked_memory = number + 1;
    reply->failed_try = parts->count > 1 ? &parts->items[0] : NULL;
    *parts = parts->items[parts->count - 1];
    return is_expected && (reply->failed_try == NULL ||
                           (call_is_retried(call) &&
                            is_sound_call(call, wanted >> FAILURE_SHIFT, reply->failed_try)));
}

static bool read_leak(const Value *value, Leak *leak) {
    uint64_t numbers[LEAK_ITEMS] = {0};
    for (size_t i = 0; i < LEAK_ITEMS && value->kind != VALUE_NULL; i++) {
        if (!is_list_of(value, LEAK_ITEMS) || value->items[i].kind != VALUE_INT) {
            return false;
        }
        numbers[i] = (uint64_t)value->items[i].integer;
    }
    *leak = (Leak){numbers[LEAK_BLOCKS], numbers[LEAK_BYTES], numbers[LEAK_SITE],
                   MIN(numbers[LEAK_FILES], numbers[LEAK_BLOCKS])};
    return true;
}

/* Leaves the output as a string, as everything else expects it. */
static bool take_out_prompts(Arena *arena, const Case *test, size_t number, const Value *parts,
                             Prompts *prompts) {
    *prompts = (Prompts){0};
    if (!test->comparison.ignore_prompts ||
        (request_wanted_parts(test, number) & WANTS_READS) == 0) {
        return true;
    }
    if (!is_list_of(parts, part_count(test->calls[number].function)) ||
        !prompts_find(arena, test, &test->calls[number], &parts->items[PART_STDOUT], prompts)) {
        return false;
    }
    ((Value *)parts->items)[PART_STDOUT] = value_string(prompts->answer);
    return true;
}

static bool read_calls(Arena *arena, const Case *test, Value *calls, size_t count, Reply *reply) {
    *reply = (Reply){.calls = calls};
    for (size_t i = 0; i < count; i++) {
        uint64_t wanted = request_wanted_parts(test, i);
        if (!unwrap_tries(&test->calls[i], i, wanted, &calls[i], reply) ||
            !take_out_prompts(arena, test, i, &calls[i], &reply->prompts) ||
            !is_sound_call(&test->calls[i], wanted, &calls[i])) {
            return false;
        }
    }
    return true;
}

bool reply_read(Arena *arena, const Case *test, Bytes *bytes, Reply *reply) {
    Value whole;
    return value_decode(arena, bytes, &whole) && is_list_of(&whole, test->call_count + 1) &&
           read_calls(arena, test, (Value *)whole.items, test->call_count, reply) &&
           read_leak(&whole.items[test->call_count], &reply->leak);
}

bool reply_read_unfinished(Arena *arena, Case *test, Bytes bytes, Reply *reply) {
    const char *at = bytes.data;
    ValueKind kind = VALUE_UNSET;
    if (bytes.size == 0 || !wire_get(&at, at + bytes.size, &kind, &(uint64_t){0})) {
        return false;
    }
    Bytes rest = {at, bytes.size - (size_t)(at - bytes.data)};
    Value *calls = ARENA_NEW(arena, Value, test->call_count);
    size_t count = 0;
    while (count < test->call_count && value_decode(arena, &rest, &calls[count])) {
        count++;
    }
    bool is_sound = count > 0 && read_calls(arena, test, calls, count, reply);
    test->check = count == test->call_count ? test->check : NULL;
    test->call_count = count;
    return is_sound;
}

Bytes reply_without_leak(Bytes reply) {
    g_autoptr(Arena) arena = arena_new();
    const char *at = reply.data;
    ValueKind kind = VALUE_UNSET;
    uint64_t count = 0;
    wire_get(&at, reply.data + reply.size, &kind, &count);
    Bytes rest = {at, reply.size - (size_t)(at - reply.data)};
    for (Value call; count > 1 && value_decode(arena, &rest, &call);) {
        count--;
    }
    return (Bytes){reply.data, reply.size - rest.size};
}

/* Makes VALUE_UNSET of whatever the reference left unwritten in an `out` parameter, so that a
 * student may put anything there. A lone byte that equals GARBAGE could be a real answer, and is
 * kept. */
static Value without_garbage(Arena *arena, const Type *type, const Value *value) {
    if (value->kind != VALUE_LIST) {
        bool is_garbage =
            (type->size > 1 || type->kind == TYPE_BOOL) && value_is_unwritten(type, value);
        return is_garbage ? (Value){.kind = VALUE_UNSET} : *value;
    }
    Value *items = ARENA_NEW(arena, Value, value->count);
    for (size_t i = 0; i < value->count; i++) {
        items[i] = without_garbage(arena, type_of_item(type, i), &value->items[i]);
    }
    return value_list(items, value->count);
}

static Value fill_files(Arena *arena, const Value *files, const Value *given) {
    Value *items = ARENA_NEW(arena, Value, files->count);
    for (size_t i = 0; i < files->count; i++) {
        items[i] = files->items[i].kind == VALUE_REFERENCE ? given->items[i] : files->items[i];
    }
    return value_list(items, files->count);
}

static const Value *fill_answer(Arena *arena, const Case *test, const Function *function,
                                const Value *answer, const Value *given) {
    Value *parts = ARENA_NEW(arena, Value, part_count(function));
    for (size_t part = 0; part < part_count(function); part++) {
        const Param *param = part_param(function, part);
        if (part == PART_FILES && answer[part].kind == VALUE_LIST) {
            parts[part] = fill_files(arena, &answer[part], &given[part]);
        } else if (answer[part].kind != VALUE_REFERENCE) {
            parts[part] = answer[part];
        } else if (part == PART_ERRNO && given[part].integer == 0) {
            parts[part].kind = VALUE_UNSET; /* a call that succeeds may leave anything there */
        } else if (param != NULL && param->mode == PARAM_OUT && !param->is_global &&
                   test->check == NULL) {
            parts[part] = without_garbage(arena, param->type, &given[part]);
        } else {
            parts[part] = given[part];
        }
    }
    return parts;
}

Case reply_fill_answers(Arena *arena, const Case *test, const Reply *reference) {
    Call *calls = ARENA_NEW(arena, Call, test->call_count);
    for (size_t i = 0; i < test->call_count; i++) {
        calls[i] = test->calls[i];
        calls[i].answers = ARENA_NEW(arena, const Value *, calls[i].answer_count);
        for (size_t a = 0; a < calls[i].answer_count; a++) {
            calls[i].answers[a] = fill_answer(arena, test, calls[i].function,
                                              test->calls[i].answers[a], reply_parts(reference, i));
        }
    }
    Case filled = *test;
    filled.calls = calls;
    return filled;
}

static bool answer_needs_reference(const Function *function, const Value *answer) {
    bool needs = false;
    for (size_t part = 0; part < part_count(function); part++) {
        needs |= answer[part].kind == VALUE_REFERENCE;
    }
    for (size_t i = 0; answer[PART_FILES].kind == VALUE_LIST && i < answer[PART_FILES].count; i++) {
        needs |= answer[PART_FILES].items[i].kind == VALUE_REFERENCE;
    }
    return needs;
}

bool case_needs_reference(const Case *test) {
    for (const Call *call = test->calls; call < test->calls + test->call_count; call++) {
        for (size_t a = 0; a < call->answer_count; a++) {
            if (answer_needs_reference(call->function, call->answers[a])) {
                return true;
            }
        }
    }
    return false;
}
