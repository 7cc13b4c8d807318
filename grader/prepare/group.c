#include "prepare/group.h"

#include "base/error.h"
#include "case/assess.h"
#include "case/request.h"
#include "execute/stop.h"
#include "explain/describe.h"
#include "prepare/suite.h"
#include "sweep/generate.h"

enum { MAX_GROUP_BYTES = 512 << 20 };

Case group_case(const Artifacts *artifacts, const Group *group, const PreparedGroup *cases,
                size_t index, Arena *arena) {
    switch (group->kind) {
    case GROUP_LISTED:
        return group->cases[index];
    case GROUP_CMOCKA:
        return suite_case(artifacts->suite_function, group, index, true, arena);
    default:
        return request_case(arena, group->cases, records_at(&cases->requests, index));
    }
}

Case group_answered_case(const Artifacts *artifacts, const Group *group, const PreparedGroup *cases,
                         size_t index, Arena *arena) {
    Case test = group_case(artifacts, group, cases, index, arena);
    Bytes given =
        index < records_count(&cases->replies) ? records_at(&cases->replies, index) : (Bytes){0};
    Reply reply;
    return given.size > 0 && reply_read(arena, &test, &given, &reply)
               ? reply_fill_answers(arena, &test, &reply)
               : test;
}

typedef struct {
    GroupPreparer *tools;
    const Group *group;
    PreparedGroup *cases;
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
    Batch batch = {&requests,        0, 1, .is_open_ended = true, .on_reply = hear_input,
                   .context = making};
    Stop stop;
    return trusted_run(making->tools->checks, batch, arena, &stop, error) &&
           (stop.kind == STOP_FINISHED ||
            node_fail(making->group->node, error, "%s failed after %zu inputs: %s", generator->name,
                      stop.index,
                      stop.kind == STOP_REFUSED ? "too many" : verdict_title(stop_verdict(&stop))));
}

static const GArray *sweep_inputs(GroupPreparer *tools, const Sweep *sweep, GError **error) {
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
        if (making->recorder.bytes->len > MAX_GROUP_BYTES) {
            return node_fail(group->node, error, "its inputs take more than %d MB",
                             MAX_GROUP_BYTES >> 20);
        }
    }
    return inputs != NULL;
}

static bool apply_filter(Making *making, GError **error) {
    const Group *group = making->group;
    Records all = making->cases->requests;
    g_autoptr(Arena) arena = arena_new();
    Recorder questions = recorder_new(arena);
    for (size_t i = 0; i < records_count(&all); i++) {
        arena_reset(making->scratch);
        Case test = request_case(making->scratch, group->cases, records_at(&all, i));
        request_record_check(&questions, making->scratch, group->filter, &test, NULL);
    }
    Records asked = recorder_records(&questions);
    Value *keeps = ARENA_NEW(arena, Value, records_count(&all));
    g_autoptr(GError) cause = NULL;
    if (!trusted_ask(making->tools->checks, &asked, arena, keeps, &cause)) {
        return node_fail(group->node, error, "%s: %s", group->filter->function->name,
                         cause->message);
    }
    Recorder kept = recorder_new(making->tools->toolchain->arena);
    for (size_t i = 0; i < records_count(&all); i++) {
        if (keeps[i].integer != 0) {
            recorder_add(&kept, records_at(&all, i));
        }
    }
    making->cases->requests = recorder_records(&kept);
    return true;
}

static bool hear_reference(void *context, size_t index, Bytes *replies) {
    Making *making = context;
    arena_reset(making->scratch);
    Case test =
        group_case(making->tools->artifacts, making->group, making->cases, index, making->scratch);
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
    return !making->changed_input && making->recorder.bytes->len <= MAX_GROUP_BYTES;
}

static bool blame_reference(const Making *making, const Stop *stop, GError **error) {
    const Toolchain *toolchain = making->tools->toolchain;
    Case test = group_case(making->tools->artifacts, making->group, making->cases, stop->index,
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
    Batch batch = {&making->cases->requests,
                   first,
                   last,
                   test->calls->function->role == ROLE_PROGRAM,
                   .on_reply = hear_reference,
                   .context = making};
    Stop stop;
    return trusted_run(making->tools->reference, batch, making->tools->toolchain->arena, &stop,
                       error) &&
           (stop.kind == STOP_FINISHED || blame_reference(making, &stop, error));
}

static bool record_replies(Making *making, GError **error) {
    const Group *group = making->group;
    making->recorder = recorder_new(making->tools->toolchain->arena);
    for (size_t i = 0; i < group->case_count; i++) {
        size_t last = group->kind == GROUP_LISTED ? i + 1 : records_count(&making->cases->requests);
        if (!case_needs_reference(&group->cases[i])) {
            if (group->kind == GROUP_LISTED) {
                recorder_end(&making->recorder);
            }
        } else if (!ask_reference(making, i, last, error)) {
            return false;
        }
    }
    making->cases->replies = recorder_records(&making->recorder);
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
    for (size_t i = 0; i < records_count(&making->cases->requests); i++) {
        arena_reset(making->scratch);
        Case test =
            group_answered_case(making->tools->artifacts, group, making->cases, i, making->scratch);
        request_record(&requests, &test);
    }
    making->cases->requests = recorder_records(&requests);
}

bool group_prepare(GroupPreparer *tools, const Group *group, PreparedGroup *cases, GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    Making making = {tools, group, cases, scratch, recorder_new(tools->toolchain->arena), false};
    if (group->kind == GROUP_CMOCKA) {
        return suite_prepare(tools->toolchain, tools->artifacts, group, cases, error);
    }
    if (!record_inputs(&making, error)) {
        return false;
    }
    cases->requests = recorder_records(&making.recorder);
    if (group->filter != NULL && !apply_filter(&making, error)) {
        return false;
    }
    size_t count = records_count(&cases->requests);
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
