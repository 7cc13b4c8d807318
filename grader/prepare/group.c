#include "prepare/group.h"

#include "base/error.h"
#include "case/assess.h"
#include "case/request.h"
#include "execute/stop.h"
#include "prepare/accepted.h"
#include "prepare/blame.h"
#include "prepare/sequences.h"
#include "prepare/suite.h"
#include "sweep/generate.h"
#include "sweep/template.h"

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
    GroupPreparer *preparer;
    const Group *group;
    PreparedGroup *cases;
    Arena *scratch;
    Recorder recorder;
    bool changed_input;
} GroupInProgress;

static bool has_room(const GroupInProgress *work, GError **error) {
    return work->recorder.bytes->len <= MAX_GROUP_BYTES ||
           node_fail(work->group->node, error,
                     "its inputs take more than %d MB, counting a file once for each case",
                     MAX_GROUP_BYTES >> 20);
}

static bool take_input(void *context, size_t index, Bytes *replies) {
    GroupInProgress *work = context;
    const Case *pattern = work->group->cases;
    Value pair;
    arena_reset(work->scratch);
    if (index >= MAX_GROUP_CASES || !value_decode(work->scratch, replies, &pair) ||
        pair.kind != VALUE_LIST || pair.count != 2) {
        return false;
    }
    GString *args = g_string_new(NULL);
    value_encode(args, &pair.items[0]);
    request_record_input(&work->recorder, pattern, arena_take(work->scratch, args),
                         work->group->generator->emits_input ? value_bytes(&pair.items[1])
                                                             : pattern->calls->input);
    return has_room(work, NULL);
}

static bool run_generator(GroupInProgress *work, GError **error) {
    Arena *arena = work->preparer->toolchain->arena;
    const Function *generator = work->group->generator;
    Recorder request = recorder_new(arena);
    request_record_call(&request, generator, &(Value){.kind = VALUE_NULL});
    Records requests = recorder_records(&request);
    Batch batch = {&requests, 0, 1, .is_open_ended = true, .on_reply = take_input, .context = work};
    Stop stop;
    return trusted_run(work->preparer->checks, batch, arena, &stop, error) &&
           has_room(work, error) &&
           (stop.kind == STOP_FINISHED ||
            node_fail(work->group->node, error, "%s failed after %zu inputs: %s", generator->name,
                      stop.index,
                      stop.kind == STOP_REFUSED ? "too many" : verdict_title(stop_verdict(&stop))));
}

static const GArray *sweep_inputs(GroupPreparer *preparer, const Sweep *sweep, GError **error) {
    if (preparer->inputs == NULL || !sweeps_are_alike(preparer->sweep, sweep)) {
        arena_reset(preparer->sweep_arena);
        preparer->sweep = sweep;
        preparer->inputs = sweep_generate(preparer->sweep_arena, sweep, error);
        if (preparer->inputs != NULL) {
            arena_own(preparer->sweep_arena, preparer->inputs, (GDestroyNotify)g_array_unref);
        }
    }
    return preparer->inputs;
}

/* `encoded` has a value for each name of the templates. */
static void record_filled_in(GroupInProgress *work, Bytes encoded) {
    const InputSweep *sweep = work->group->input_sweep;
    Value values;
    arena_reset(work->scratch);
    value_decode(work->scratch, &encoded, &values);
    Call call = work->group->cases->calls[0];
    if (sweep->input != NULL) {
        GString *input = g_string_new(NULL);
        input_sweep_fill(sweep, sweep->input->text, values.items, input);
        call.input = arena_take(work->scratch, input);
    }
    g_autoptr(GString) line = g_string_new(NULL);
    input_sweep_fill(sweep, sweep->args != NULL ? sweep->args->text : bytes_of(""), values.items,
                     line);
    g_auto(GStrv) words = g_strsplit(line->str, " ", -1);
    Value *args = NULL;
    size_t count = 0;
    for (char **word = words; *word != NULL; word++) {
        if (**word != '\0') {
            *ARENA_PUSH(work->scratch, args, count) = value_string(bytes_of(*word));
        }
    }
    Value list = value_list(args, count);
    call.args = sweep->args != NULL || call.args->kind == VALUE_UNSET ? &list : call.args;
    Case test = *work->group->cases;
    test.calls = &call;
    request_record(&work->recorder, &test);
}

static bool record_inputs(GroupInProgress *work, GError **error) {
    const Group *group = work->group;
    if (group->kind == GROUP_MADE) {
        return run_generator(work, error);
    }
    if (group->kind == GROUP_LISTED) {
        for (size_t i = 0; i < group->case_count; i++) {
            request_record(&work->recorder, &group->cases[i]);
            if (!has_room(work, error)) {
                return false;
            }
        }
        return true;
    }
    if (group->sequences != NULL) {
        return sequences_record(work->preparer->toolchain->assignment, work->preparer->reference,
                                group, &work->recorder, error) &&
               has_room(work, error);
    }
    const GArray *inputs = sweep_inputs(work->preparer, group->sweep, error);
    for (guint i = 0; inputs != NULL && i < inputs->len; i++) {
        if (group->input_sweep != NULL) {
            record_filled_in(work, g_array_index(inputs, Bytes, i));
        } else {
            request_record_input(&work->recorder, group->cases, g_array_index(inputs, Bytes, i),
                                 group->cases->calls->input);
        }
        if (!has_room(work, error)) {
            return false;
        }
    }
    return inputs != NULL;
}

static bool apply_filter(GroupInProgress *work, GError **error) {
    const Group *group = work->group;
    Records all = work->cases->requests;
    g_autoptr(Arena) arena = arena_new();
    Recorder questions = recorder_new(arena);
    for (size_t i = 0; i < records_count(&all); i++) {
        arena_reset(work->scratch);
        Case test = request_case(work->scratch, group->cases, records_at(&all, i));
        request_record_check(&questions, work->scratch, group->filter, &test, NULL);
    }
    Records asked = recorder_records(&questions);
    Value *keeps = ARENA_NEW(arena, Value, records_count(&all));
    g_autoptr(GError) cause = NULL;
    Stop stop;
    if (!trusted_ask(work->preparer->checks, &asked, arena, keeps, &stop, &cause)) {
        return node_fail(group->node, error, "%s: %s", group->filter->function->name,
                         stop.kind != STOP_FINISHED
                             ? trusted_explain(work->preparer->checks, &stop, arena)
                             : cause->message);
    }
    Recorder kept = recorder_new(work->preparer->toolchain->arena);
    for (size_t i = 0; i < records_count(&all); i++) {
        if (keeps[i].integer != 0) {
            recorder_add(&kept, records_at(&all, i));
        }
    }
    work->cases->requests = recorder_records(&kept);
    return true;
}

static bool take_reference_reply(void *context, size_t index, Bytes *replies) {
    GroupInProgress *work = context;
    arena_reset(work->scratch);
    Case test =
        group_case(work->preparer->artifacts, work->group, work->cases, index, work->scratch);
    const char *start = replies->data;
    Reply reply;
    if (!reply_read(work->scratch, &test, replies, &reply)) {
        return false;
    }
    Case answered = reply_fill_answers(work->scratch, &test, &reply);
    answered.comparison.text = TEXT_EXACT;
    Mismatch at;
    const Param *param = assess_reply(&answered, &reply, &at)
                             ? NULL
                             : part_param(test.calls[at.call].function, at.part);
    work->changed_input = param != NULL && param->mode == PARAM_IN;
    recorder_add(&work->recorder, (Bytes){start, (size_t)(replies->data - start)});
    return !work->changed_input && work->recorder.bytes->len <= MAX_GROUP_BYTES;
}

static bool blame_reference(const GroupInProgress *work, const Stop *stop, GError **error) {
    const Toolchain *toolchain = work->preparer->toolchain;
    Case test = group_case(work->preparer->artifacts, work->group, work->cases, stop->index,
                           toolchain->arena);
    return fail_reference(
        toolchain->assignment, &test, stop,
        work->changed_input ? "it changes a parameter that is not 'out' or 'inout'" : NULL, error);
}

static bool ask_reference(GroupInProgress *work, size_t first, size_t last, GError **error) {
    const Case *test = &work->group->cases[first];
    if (work->preparer->toolchain->assignment->reference_folder == NULL) {
        return node_fail(test->node, error,
                         "this needs an expected value, as there is no reference");
    }
    Batch batch = {&work->cases->requests,           first,          last, test->needs_own_process,
                   .on_reply = take_reference_reply, .context = work};
    Stop stop;
    return trusted_run(work->preparer->reference, batch, work->preparer->toolchain->arena, &stop,
                       error) &&
           (stop.kind == STOP_FINISHED || blame_reference(work, &stop, error));
}

static bool record_replies(GroupInProgress *work, GError **error) {
    const Group *group = work->group;
    work->recorder = recorder_new(work->preparer->toolchain->arena);
    for (size_t i = 0; i < group->case_count; i++) {
        size_t last = group->kind == GROUP_LISTED ? i + 1 : records_count(&work->cases->requests);
        if (!case_needs_reference(&group->cases[i])) {
            if (group->kind == GROUP_LISTED) {
                recorder_end(&work->recorder);
            }
        } else if (!ask_reference(work, i, last, error)) {
            return false;
        }
    }
    work->cases->replies = recorder_records(&work->recorder);
    return true;
}

/* An output that the reference never wrote is not judged, so a student's must not even be read. */
static void drop_unwritten_outputs(const GroupInProgress *work) {
    const Group *group = work->group;
    const Call *call = group->cases->calls;
    bool has_outputs = group->kind == GROUP_LISTED || group->sequences != NULL ||
                       call->answers[0][PART_ERRNO].kind == VALUE_REFERENCE;
    for (size_t i = 0; i < call->function->param_count; i++) {
        has_outputs |= call->function->params[i].mode == PARAM_OUT;
    }
    if (!has_outputs) {
        return;
    }
    Recorder requests = recorder_new(work->preparer->toolchain->arena);
    for (size_t i = 0; i < records_count(&work->cases->requests); i++) {
        arena_reset(work->scratch);
        Case test =
            group_answered_case(work->preparer->artifacts, group, work->cases, i, work->scratch);
        request_record(&requests, &test);
    }
    work->cases->requests = recorder_records(&requests);
}

static bool is_checked_sweep(const Group *group) {
    const Case *pattern = group->cases;
    return group->kind != GROUP_LISTED && pattern->check != NULL &&
           !case_needs_reference(pattern) && pattern->calls->function->role == ROLE_GRADED &&
           group->sequences == NULL;
}

bool group_prepare(GroupPreparer *preparer, const Group *group, PreparedGroup *cases,
                   GError **error) {
    g_autoptr(Arena) scratch = arena_new();
    GroupInProgress work = {
        preparer, group, cases, scratch, recorder_new(preparer->toolchain->arena), false};
    if (group->kind == GROUP_CMOCKA) {
        return suite_prepare(preparer->toolchain, preparer->artifacts, group, cases, error);
    }
    if (!record_inputs(&work, error)) {
        return false;
    }
    cases->requests = recorder_records(&work.recorder);
    if (group->filter != NULL && !apply_filter(&work, error)) {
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
    if (!record_replies(&work, error)) {
        return false;
    }
    drop_unwritten_outputs(&work);
    if (is_checked_sweep(group) && preparer->toolchain->assignment->reference_folder != NULL) {
        cases->accepted = accepted_replies(preparer->toolchain->arena, preparer->reference,
                                           preparer->checks, group->cases, cases);
    }
    return true;
}
