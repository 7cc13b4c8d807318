#include "judge/script.h"

#include "base/error.h"
#include "cases/generate.h"
#include "judge/assess.h"
#include "judge/describe.h"
#include "judge/request.h"
#include "judge/suite.h"
#include "judge/verdict.h"

enum { MAX_SCRIPT_BYTES = 512 << 20 };

Case script_case(const Artifacts *artifacts, const Group *group, const Script *script, size_t index,
                 Arena *arena) {
    switch (group->kind) {
    case GROUP_LISTED:
        return group->cases[index];
    case GROUP_CMOCKA:
        return suite_case(artifacts->suite_function, group, index, true, arena);
    default:
        return request_case(arena, group->cases, records_at(&script->requests, index));
    }
}

Case script_answered_case(const Artifacts *artifacts, const Group *group, const Script *script,
                          size_t index, Arena *arena) {
    Case test = script_case(artifacts, group, script, index, arena);
    Bytes given =
        index < records_count(&script->replies) ? records_at(&script->replies, index) : (Bytes){0};
    Reply reply;
    return given.size > 0 && reply_read(arena, &test, &given, &reply)
               ? reply_fill_answers(arena, &test, &reply)
               : test;
}

typedef struct {
    Scriptorium *tools;
    const Group *group;
    Script *script;
    Arena *scratch;
    Recorder recorder;
    bool changed_input;
} Making;

static bool hear_input(void *context, size_t index, Bytes *replies) {
    Making *making = context;
    const Case *pattern = making->group->cases;
    Value pair;
    arena_reset(making->scratch);
    if (index >= MAX_GROUP_CASES || !value_decode(making->scratch, replies, &pair) ||
        pair.kind != VALUE_LIST || pair.count != 2) {
        return false;
    }
    GString *args = g_string_new(NULL);
    value_encode(args, &pair.items[0]);
    request_record_input(&making->recorder, pattern, arena_take(making->scratch, args),
                         making->group->generator->emits_input ? value_bytes(&pair.items[1])
                                                               : pattern->calls->input);
    return true;
}

static bool run_generator(Making *making, GError **error) {
    Arena *arena = making->tools->toolchain->arena;
    const Function *generator = making->group->generator;
    Recorder request = recorder_new(arena);
    request_record_call(&request, generator, &(Value){.kind = VALUE_NULL});
    Records requests = recorder_records(&request);
    Play play = {&requests, 0, 1, .is_open_ended = true, .listen = hear_input, .context = making};
    Stop stop;
    return oracle_play(making->tools->checks, play, arena, &stop, error) &&
           (stop.kind == STOP_FINISHED ||
            node_fail(making->group->node, error, "%s failed after %zu inputs: %s", generator->name,
                      stop.index,
                      stop.kind == STOP_REFUSED ? "too many" : verdict_title(stop_verdict(&stop))));
}

static const GArray *sweep_inputs(Scriptorium *tools, const Sweep *sweep, GError **error) {
    if (tools->inputs == NULL || !sweeps_are_alike(tools->sweep, sweep)) {
        arena_reset(tools->sweep_arena);
        tools->sweep = sweep;
        tools->inputs = sweep_generate(tools->sweep_arena, sweep, error);
        if (tools->inputs != NULL) {
            arena_own(tools->sweep_arena, tools->inputs, (GDestroyNotify)g_array_unref);
        }
    }
    return tools->inputs;
}

static bool record_inputs(Making *making, GError **error) {
    const Group *group = making->group;
    if (group->kind == GROUP_MADE) {
        return run_generator(making, error);
    }
    if (group->kind == GROUP_LISTED) {
        for (size_t i = 0; i < group->case_count; i++) {
            request_record(&making->recorder, &group->cases[i]);
        }
        return true;
    }
    const GArray *inputs = sweep_inputs(making->tools, group->sweep, error);
    for (guint i = 0; inputs != NULL && i < inputs->len; i++) {
        request_record_input(&making->recorder, group->cases, g_array_index(inputs, Bytes, i),
                             group->cases->calls->input);
        if (making->recorder.bytes->len > MAX_SCRIPT_BYTES) {
            return node_fail(group->node, error, "its inputs take more than %d MB",
                             MAX_SCRIPT_BYTES >> 20);
        }
    }
    return inputs != NULL;
}

static bool apply_filter(Making *making, GError **error) {
    const Group *group = making->group;
    Records all = making->script->requests;
    g_autoptr(Arena) arena = arena_new();
    Recorder questions = recorder_new(arena);
    for (size_t i = 0; i < records_count(&all); i++) {
        arena_reset(making->scratch);
        Case test = request_case(making->scratch, group->cases, records_at(&all, i));
        oracle_record_check(&questions, making->scratch, group->filter, &test, NULL);
    }
    Records asked = recorder_records(&questions);
    Value *keeps = ARENA_NEW(arena, Value, records_count(&all));
    g_autoptr(GError) cause = NULL;
    if (!oracle_ask(making->tools->checks, &asked, arena, keeps, &cause)) {
        return node_fail(group->node, error, "%s: %s", group->filter->function->name,
                         cause->message);
    }
    Recorder kept = recorder_new(making->tools->toolchain->arena);
    for (size_t i = 0; i < records_count(&all); i++) {
        if (keeps[i].integer != 0) {
            recorder_add(&kept, records_at(&all, i));
        }
    }
    making->script->requests = recorder_records(&kept);
    return true;
}

static bool hear_reference(void *context, size_t index, Bytes *replies) {
    Making *making = context;
    arena_reset(making->scratch);
    Case test = script_case(making->tools->artifacts, making->group, making->script, index,
                            making->scratch);
    const char *start = replies->data;
    Reply reply;
    if (!reply_read(making->scratch, &test, replies, &reply)) {
        return false;
    }
    Case answered = reply_fill_answers(making->scratch, &test, &reply);
    answered.comparison.text = TEXT_EXACT;
    Mismatch at;
    const Function *function =
        assess_reply(&answered, &reply, &at) ? NULL : test.calls[at.call].function;
    making->changed_input = function != NULL && at.part >= PART_PARAMS &&
                            function->params[at.part - PART_PARAMS].mode == PARAM_IN;
    recorder_add(&making->recorder, (Bytes){start, (size_t)(replies->data - start)});
    return !making->changed_input && making->recorder.bytes->len <= MAX_SCRIPT_BYTES;
}

static bool blame_reference(const Making *making, const Stop *stop, GError **error) {
    const Toolchain *toolchain = making->tools->toolchain;
    Case test = script_case(making->tools->artifacts, making->group, making->script, stop->index,
                            toolchain->arena);
    Failure failure = {0};
    describe_inputs(toolchain->arena, toolchain->assignment, &test, test.call_count - 1, &failure);
    g_autoptr(GString) inputs = g_string_new(failure.call);
    for (size_t i = 0; i < failure.input_count; i++) {
        g_string_append_printf(inputs, "\n%s:\n%s", failure.inputs[i].label,
                               failure.inputs[i].text);
    }
    return node_fail(test.node, error, "the reference fails here (%s):\n%s",
                     making->changed_input ? "it changes a parameter that is not 'out' or 'inout'"
                                           : verdict_title(stop_verdict(stop)),
                     inputs->str);
}

static bool ask_reference(Making *making, size_t first, size_t last, GError **error) {
    const Case *test = &making->group->cases[first];
    if (making->tools->toolchain->assignment->reference_folder == NULL) {
        return node_fail(test->node, error,
                         "this needs an expected value, as there is no reference");
    }
    Play play = {&making->script->requests,
                 first,
                 last,
                 test->calls->function->role == ROLE_PROGRAM,
                 .listen = hear_reference,
                 .context = making};
    Stop stop;
    return oracle_play(making->tools->reference, play, making->tools->toolchain->arena, &stop,
                       error) &&
           (stop.kind == STOP_FINISHED || blame_reference(making, &stop, error));
}

static bool record_replies(Making *making, GError **error) {
    const Group *group = making->group;
    making->recorder = recorder_new(making->tools->toolchain->arena);
    for (size_t i = 0; i < group->case_count; i++) {
        size_t last =
            group->kind == GROUP_LISTED ? i + 1 : records_count(&making->script->requests);
        if (!case_needs_reference(&group->cases[i])) {
            if (group->kind == GROUP_LISTED) {
                recorder_end(&making->recorder);
            }
        } else if (!ask_reference(making, i, last, error)) {
            return false;
        }
    }
    making->script->replies = recorder_records(&making->recorder);
    return true;
}

/* An output that the reference never wrote is not judged, so a student's must not even be read. */
static void drop_unwritten_outputs(const Making *making) {
    const Group *group = making->group;
    const Function *function = group->cases->calls->function;
    bool has_outputs = group->kind == GROUP_LISTED;
    for (size_t i = 0; i < function->param_count; i++) {
        has_outputs |= function->params[i].mode == PARAM_OUT;
    }
    if (!has_outputs) {
        return;
    }
    Recorder requests = recorder_new(making->tools->toolchain->arena);
    for (size_t i = 0; i < records_count(&making->script->requests); i++) {
        arena_reset(making->scratch);
        Case test = script_answered_case(making->tools->artifacts, group, making->script, i,
                                         making->scratch);
        request_record(&requests, &test);
    }
    making->script->requests = recorder_records(&requests);
}

bool script_make(Scriptorium *tools, const Group *group, Script *script, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    Making making = {tools, group, script, scratch, recorder_new(tools->toolchain->arena), false};
    if (group->kind == GROUP_CMOCKA) {
        return suite_script(tools->toolchain, tools->artifacts, group, script, error);
    }
    if (!record_inputs(&making, error)) {
        return false;
    }
    script->requests = recorder_records(&making.recorder);
    if (group->filter != NULL && !apply_filter(&making, error)) {
        return false;
    }
    size_t count = records_count(&script->requests);
    if (group->count >= 0 && count != (size_t)group->count) {
        return node_fail(group->node, error,
                         "this group has %zu cases, but its count says %" G_GINT64_FORMAT, count,
                         group->count);
    }
    if (count == 0) {
        return node_fail(group->node, error, "this group is empty, so anything would pass it");
    }
    if (!record_replies(&making, error)) {
        return false;
    }
    drop_unwritten_outputs(&making);
    return true;
}
