/* Reads a sweep over sequences. Each choice is a call like any other in a sequence, except that its
 * arguments may be descriptions. Those are split off, and read as a sweep of their own. */
#include "literal/literal.h"
#include "literal/maps.h"
#include "spec/loader.h"
#include "spec/sequence_sweep.h"

/* How many arguments a sample draws for each choice, to pick from. */
enum { SAMPLED_ARGUMENTS = 1000 };

typedef struct {
    const Loader *loader;
    const Node *group, *sequence;
    SequenceSweep *sweep;
    Call *calls;
    Keys *keys;
    size_t count;
} SequenceReader;

static bool read_next(SequenceReader *reader, const Node *node, bool is_open) {
    Keys *keys = &reader->keys[reader->count++];
    *keys = (Keys){node, reader->sequence, reader->group, .is_swept = true, .is_open = is_open};
    return call_read(reader->loader, keys, reader->calls, reader->count);
}

static bool read_fixed(SequenceReader *reader, const Node *list) {
    bool ok = true;
    for (size_t i = 0; ok && i < node_item_count(list); i++) {
        ok = read_next(reader, node_item(list, i), false);
    }
    return ok;
}

/* It runs only with the reference, so it may be a function that no header declares. */
static bool read_condition(const SequenceReader *reader, const Node *node, CallChoice *choice) {
    const Loader *loader = reader->loader;
    const Node *name = node_get(node, "call");
    if (name == NULL) {
        return node_fail_wanted(node, "a call, as in { call: is_empty, stack: s }", loader->error);
    }
    const DebugFunction *definition = catalog_lookup(loader->catalog, &loader->catalog->reference,
                                                     name, "function", loader->error);
    if (definition == NULL) {
        return false;
    }
    Function *function = ARENA_NEW(loader->arena, Function, 1);
    *function = definition->function;
    function->role = ROLE_CHECK;
    function->next_variant = NULL;
    function->release = RELEASE_NONE;
    size_t count = reader->sweep->first_count;
    Call *calls = ARENA_NEW(loader->arena, Call, count + 1);
    memcpy(calls, reader->calls, count * sizeof *calls);
    Value *answer = ARENA_NEW(loader->arena, Value, part_count(function));
    answer[PART_RESULT].kind = VALUE_REFERENCE;
    calls[count] = (Call){catalog_use(loader->catalog, function),
                          .answers = ARENA_NEW(loader->arena, const Value *, 1), .answer_count = 1};
    calls[count].answers[0] = answer;
    choice->condition = &calls[count];
    Keys keys = {node, .function = function};
    return (type_is_integral(function->result) || type_form(function->result) == FORM_HANDLE ||
            node_fail(name, loader->error, "a condition returns an integer, a bool or a handle")) &&
           keys_check(&keys, WORDS("call"), loader->error) &&
           arguments_read(loader, &keys, calls, count + 1);
}

/* A later call may take any name, so each must be there whichever choices came before. */
static bool check_names(const SequenceReader *reader, const Node *node) {
    const Call *call = &reader->calls[reader->count - 1];
    for (size_t part = 0; part < part_count(call->function); part = MAX(part + 1, PART_PARAMS)) {
        const char *name = call_name(call, part);
        Named named;
        if (name != NULL &&
            (!named_find(&(Node){.text = bytes_of(name)}, reader->calls, reader->sweep->first_count,
                         &named) ||
             named.part != PART_RESULT || part != PART_RESULT ||
             !types_agree(call->function->result, reader->calls[named.call].function->result))) {
            return node_fail(
                node, reader->loader->error,
                "a choice can only renew a name that 'first' gives to a result of the same type");
        }
    }
    return true;
}

static bool read_choice(SequenceReader *reader, const Node *node, CallChoice *choice) {
    const Loader *loader = reader->loader;
    const Node *name = node_get(node, "call");
    const Function *function =
        name != NULL ? catalog_find(loader->catalog, name, loader->error) : NULL;
    if (function == NULL) {
        return name == NULL && node_fail_wanted(node, "a map with 'call'", loader->error);
    }
    Node *call = node_copy_place(loader->arena, node, NODE_MAP);
    Node *description = node_copy_place(loader->arena, node, NODE_MAP);
    for (size_t i = 0; i < node->count; i++) {
        const char *key = node->keys[i]->text.data;
        bool is_param = param_index(function, key) >= 0;
        if (!is_param && g_strv_contains(WORDS("if", "unless"), key) && choice->condition == NULL) {
            choice->needs_true = *key == 'i';
            if (!read_condition(reader, node->items[i], choice)) {
                return false;
            }
            continue;
        }
        bool is_named = named_find(node->items[i], reader->calls, reader->count, &(Named){0});
        node_put_entry(loader->arena, is_param && !is_named ? description : call, node, i);
    }
    if (!read_next(reader, call, true) || !check_names(reader, node)) {
        return false;
    }
    const Call *read = &reader->calls[reader->count - 1];
    Sampling sampling = reader->sweep->sampling;
    SweepText text = {read->function,
                      read->args,
                      description,
                      {sampling.size > 0 ? SAMPLED_ARGUMENTS : 0, sampling.seed + reader->count},
                      true};
    choice->arguments = sweep_of(loader->arena, &loader->assignment->grid, &text, loader->error);
    return choice->arguments != NULL;
}

/* A number, or a range of them. */
static bool read_length(const Node *node, size_t most, SequenceSweep *sweep, GError **error) {
    g_auto(GStrv) bounds = g_strsplit(node->kind == NODE_SCALAR ? node->text.data : "?", "..", 2);
    guint64 low = 0;
    guint64 high = 0;
    bool ok = bounds[0] != NULL &&
              g_ascii_string_to_unsigned(g_strstrip(bounds[0]), 10, 0, most, &low, NULL) &&
              g_ascii_string_to_unsigned(g_strstrip(bounds[bounds[1] != NULL]), 10, low, most,
                                         &high, NULL);
    sweep->shortest = low;
    sweep->longest = high;
    return ok || node_fail(node, error,
                           "expected a number of calls up to %zu, or a range such as 1..5", most);
}

static bool check_group(const Node *group, GError **error) {
    for (const char *const *key = WORDS("where", "given", "program", "args"); *key != NULL; key++) {
        if (setting(group, *key) != NULL) {
            return node_fail(setting(group, *key), error,
                             "'%s' does not go with a sweep over sequences%s", *key,
                             **key == 'w' ? "; a choice can have 'if' or 'unless'" : "");
        }
    }
    return true;
}

bool sequences_read(const Loader *loader, Group *group, Case *pattern) {
    const Node *node = sweep_description(group->node);
    const Node *first = setting(node, "first");
    const Node *choices = setting(node, "calls");
    const Node *last = setting(node, "last");
    SequenceSweep *sweep = ARENA_NEW(loader->arena, SequenceSweep, 1);
    size_t fixed = node_item_count(first) + node_item_count(last);
    if (!setting_keys(node, WORDS("first", "calls", "length", "last"), WORDS("calls", "length"),
                      loader->error) ||
        !node_filled_list(choices, "calls", loader->error) ||
        !check_group(group->node, loader->error) ||
        !(fixed + choices->count <= MAX_CALLS ||
          node_fail(node, loader->error, "past the limit of %d calls in a sequence", MAX_CALLS)) ||
        !read_length(setting(node, "length"), MAX_CALLS - fixed - 1, sweep, loader->error) ||
        !sampling_read(group->node, &sweep->sampling, loader->error)) {
        return false;
    }
    CallChoice *read = ARENA_NEW(loader->arena, CallChoice, choices->count);
    *sweep = (SequenceSweep){node,
                             node_item_count(first),
                             read,
                             choices->count,
                             MAX(sweep->shortest, fixed == 0 ? 1U : 0U),
                             sweep->longest,
                             sweep->sampling};
    Keys keys[MAX_CALLS];
    SequenceReader reader = {loader,
                             group->node,
                             node_copy_place(loader->arena, node, NODE_MAP),
                             sweep,
                             ARENA_NEW(loader->arena, Call, fixed + choices->count),
                             keys,
                             0};
    bool ok = read_fixed(&reader, first);
    for (size_t i = 0; ok && i < choices->count; i++) {
        ok = read_choice(&reader, choices->items[i], &read[i]);
    }
    group->kind = GROUP_SWEEP;
    group->sequences = sweep;
    if (!ok || !read_fixed(&reader, last)) {
        return false;
    }
    *pattern = (Case){group->node, .calls = reader.calls, .call_count = reader.count};
    ok = case_complete(loader, &(Keys){.group = group->node}, keys, pattern);
    /* With nothing named, the state is in global variables, which only a new process resets. */
    pattern->needs_own_process = true;
    for (size_t i = 0; i < reader.count; i++) {
        reader.calls[i].pattern = i;
        pattern->needs_own_process &=
            reader.calls[i].name == NULL && reader.calls[i].argument_names == NULL;
    }
    return ok && (last != NULL || pattern->check == NULL ||
                  node_fail(node, loader->error, "a check judges the last call, so give 'last'"));
}
