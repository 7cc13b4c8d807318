/* Sequences grow by one call in each round. For `every`, each one of the last round is offered
 * every call. For `sample`, each unfinished one is offered one at random. The reference then says
 * which of the offers meet their condition. */
#include "prepare/sequences.h"

#include "case/request.h"
#include "prepare/blame.h"
#include "spec/sequence_sweep.h"
#include "sweep/chooser.h"
#include "sweep/generate.h"

/* A sample gives up on a sequence after this many offers for each call that it is to have. */
enum { OFFERS_PER_CALL = 8, MOST_CALLS_IN_ALL = 10 * MAX_GROUP_CASES };

typedef struct Sequence Sequence;
struct Sequence {
    const Sequence *start; /* without its last call; NULL if it is empty */
    const Call *call;
    size_t length;
};

typedef struct {
    const Assignment *assignment;
    TrustedRunner *reference;
    const SequenceSweep *sweep;
    const Case *pattern;
    Arena *arena, *scratch;
    GPtrArray **options; /* for each choice, its Calls */
    size_t option_count;
    size_t call_count; /* in all sequences that have been offered */
    GError **error;
} SequenceMaker;

static const CallChoice *choice_of(const SequenceMaker *maker, const Sequence *sequence) {
    return &maker->sweep->choices[sequence->call->pattern - maker->sweep->first_count];
}

/* An argument that is named means the latest call to have given that name. */
static void add_call(const SequenceMaker *maker, const Call *call, Call *calls, size_t *count) {
    size_t size = call->function->param_count * sizeof(Value);
    Value *args = memcpy(arena_alloc(maker->scratch, 1, size), call->args, size);
    for (Value *arg = args; arg < args + call->function->param_count; arg++) {
        if (arg->kind == VALUE_NAMED) {
            Named named = named_unpack(arg->integer);
            const char *name = call_name(&maker->pattern->calls[named.call], named.part);
            named.call = *count - 1;
            while (named.part >= part_count(calls[named.call].function) ||
                   g_strcmp0(call_name(&calls[named.call], named.part), name) != 0) {
                named.call--;
            }
            arg->integer = named_pack(named);
        }
    }
    calls[*count] = *call;
    calls[(*count)++].args = args;
}

static void add_calls(const SequenceMaker *maker, const Sequence *sequence, Call *calls,
                      size_t *count) {
    if (sequence->start != NULL) {
        add_calls(maker, sequence->start, calls, count);
        add_call(maker, sequence->call, calls, count);
    }
}

/* It ends with `condition`, or if that is NULL with the `last` calls. It lasts until the next. */
static Case case_of(const SequenceMaker *maker, const Sequence *sequence, const Call *condition) {
    const Case *pattern = maker->pattern;
    size_t last = maker->sweep->first_count + maker->sweep->choice_count;
    arena_reset(maker->scratch);
    Call *calls = ARENA_NEW(maker->scratch, Call, pattern->call_count + sequence->length);
    size_t count = 0;
    for (size_t i = 0; i < maker->sweep->first_count; i++) {
        add_call(maker, &pattern->calls[i], calls, &count);
    }
    add_calls(maker, sequence, calls, &count);
    for (size_t i = last; condition == NULL && i < pattern->call_count; i++) {
        add_call(maker, &pattern->calls[i], calls, &count);
    }
    Case test = *pattern;
    if (condition != NULL) {
        add_call(maker, condition, calls, &count);
        test.check = NULL;
    }
    test.calls = calls;
    test.call_count = count;
    return test;
}

typedef struct {
    const SequenceMaker *maker;
    Sequence ***asked; /* places among the offers */
} Conditions;

static Case condition_case(const Conditions *conditions, size_t index) {
    const Sequence *offer = *conditions->asked[index];
    return case_of(conditions->maker, offer->start, choice_of(conditions->maker, offer)->condition);
}

static bool take_condition(void *context, size_t index, Bytes *replies) {
    const Conditions *conditions = context;
    Case test = condition_case(conditions, index);
    Reply reply;
    if (!reply_read(conditions->maker->scratch, &test, replies, &reply)) {
        return false;
    }
    const Value *result = &reply_parts(&reply, test.call_count - 1)[PART_RESULT];
    bool is_true = result->kind == VALUE_HANDLE || result->integer != 0;
    if (is_true != choice_of(conditions->maker, *conditions->asked[index])->needs_true) {
        *conditions->asked[index] = NULL;
    }
    return true;
}

/* Makes NULL of each offer that does not meet its condition. */
static bool apply_conditions(const SequenceMaker *maker, GPtrArray *offers) {
    g_autoptr(Arena) arena = arena_new();
    Conditions conditions = {maker, ARENA_NEW(arena, Sequence **, offers->len)};
    Recorder recorder = recorder_new(arena);
    size_t count = 0;
    for (Sequence **offer = (Sequence **)offers->pdata;
         offer < (Sequence **)offers->pdata + offers->len; offer++) {
        if (*offer != NULL && choice_of(maker, *offer)->condition != NULL) {
            conditions.asked[count] = offer;
            Case test = condition_case(&conditions, count++);
            request_record(&recorder, &test);
        }
    }
    Records requests = recorder_records(&recorder);
    Batch batch = {&requests,
                   0,
                   count,
                   maker->pattern->needs_own_process,
                   .on_reply = take_condition,
                   .context = &conditions};
    Stop stop = {.kind = STOP_FINISHED};
    if (count > 0 && !trusted_run(maker->reference, batch, arena, &stop, maker->error)) {
        return false;
    }
    Case test = stop.kind != STOP_FINISHED ? condition_case(&conditions, stop.index) : (Case){0};
    return stop.kind == STOP_FINISHED ||
           fail_reference(maker->assignment, &test, &stop, NULL, maker->error);
}

static Sequence *extended(SequenceMaker *maker, const Sequence *start, const Call *call) {
    Sequence *sequence = ARENA_NEW(maker->arena, Sequence, 1);
    *sequence = (Sequence){start, call, start->length + 1};
    return sequence;
}

static bool fail_too_many(const SequenceMaker *maker) {
    return node_fail(maker->sweep->node, maker->error,
                     "this sweep has more than %d cases or %d calls; shorten it, or use 'sample'",
                     MAX_GROUP_CASES, MOST_CALLS_IN_ALL);
}

static bool make_every(SequenceMaker *maker, const Sequence *empty, GPtrArray *all) {
    g_ptr_array_add(all, (void *)empty);
    for (size_t length = 1, from = 0; length <= maker->sweep->longest; length++) {
        g_autoptr(GPtrArray) offers = g_ptr_array_new();
        size_t count = (all->len - from) * maker->option_count;
        maker->call_count += count * length;
        if (all->len + count > MAX_GROUP_CASES || maker->call_count > MOST_CALLS_IN_ALL) {
            return fail_too_many(maker);
        }
        for (; from < all->len; from++) {
            for (size_t c = 0; c < maker->sweep->choice_count; c++) {
                for (guint i = 0; i < maker->options[c]->len; i++) {
                    g_ptr_array_add(offers,
                                    extended(maker, all->pdata[from], maker->options[c]->pdata[i]));
                }
            }
        }
        if (!apply_conditions(maker, offers)) {
            return false;
        }
        for (guint i = 0; i < offers->len; i++) {
            if (offers->pdata[i] != NULL) {
                g_ptr_array_add(all, offers->pdata[i]);
            }
        }
    }
    return true;
}

static gint by_length(gconstpointer a, gconstpointer b) {
    return (gint)(*(const Sequence *const *)a)->length -
           (gint)(*(const Sequence *const *)b)->length;
}

static bool make_sample(SequenceMaker *maker, const Sequence *empty, GPtrArray *all) {
    const SequenceSweep *sweep = maker->sweep;
    if (sweep->sampling.size * sweep->longest > MOST_CALLS_IN_ALL) {
        return fail_too_many(maker);
    }
    g_auto(Chooser) chooser = chooser_new(true, sweep->sampling.seed);
    size_t *lengths = ARENA_NEW(maker->arena, size_t, sweep->sampling.size);
    for (size_t i = 0; i < sweep->sampling.size; i++) {
        lengths[i] = sweep->shortest + chooser_pick(&chooser, sweep->longest - sweep->shortest);
        g_ptr_array_add(all, (void *)empty);
    }
    for (size_t round = 0; round < OFFERS_PER_CALL * sweep->longest; round++) {
        g_autoptr(GPtrArray) offers = g_ptr_array_new();
        for (guint i = 0; i < all->len; i++) {
            const Sequence *start = all->pdata[i];
            const GPtrArray *options =
                maker->options[chooser_pick(&chooser, sweep->choice_count - 1)];
            const Call *call = options->pdata[chooser_pick(&chooser, options->len - 1)];
            g_ptr_array_add(offers,
                            start->length < lengths[i] ? extended(maker, start, call) : NULL);
        }
        if (!apply_conditions(maker, offers)) {
            return false;
        }
        for (guint i = 0; i < all->len; i++) {
            all->pdata[i] = offers->pdata[i] != NULL ? offers->pdata[i] : all->pdata[i];
        }
    }
    g_ptr_array_sort(all, by_length);
    return true;
}

static bool list_options(SequenceMaker *maker, size_t choice) {
    g_autoptr(GArray) inputs =
        sweep_generate(maker->arena, maker->sweep->choices[choice].arguments, maker->error);
    GPtrArray *options =
        arena_own(maker->arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; inputs != NULL && i < inputs->len; i++) {
        Value args;
        value_decode(maker->arena, &g_array_index(inputs, Bytes, i), &args);
        Call *call = ARENA_NEW(maker->arena, Call, 1);
        *call = maker->pattern->calls[maker->sweep->first_count + choice];
        call->args = args.items;
        g_ptr_array_add(options, call);
    }
    maker->options[choice] = options;
    maker->option_count += options->len;
    return inputs != NULL;
}

bool sequences_record(const Assignment *assignment, TrustedRunner *reference, const Group *group,
                      Recorder *requests, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    const SequenceSweep *sweep = group->sequences;
    SequenceMaker maker = {assignment,
                           reference,
                           sweep,
                           group->cases,
                           arena,
                           scratch,
                           ARENA_NEW(arena, GPtrArray *, sweep->choice_count),
                           .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < sweep->choice_count; i++) {
        ok = list_options(&maker, i);
    }
    const Sequence empty = {0};
    ok = ok && (sweep->sampling.size > 0 ? make_sample : make_every)(&maker, &empty, all);
    for (guint i = 0; ok && i < all->len; i++) {
        const Sequence *sequence = all->pdata[i];
        if (sequence->length >= sweep->shortest) {
            Case test = case_of(&maker, sequence, NULL);
            request_record(requests, &test);
        }
    }
    return ok;
}
