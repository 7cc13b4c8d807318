/* The answers that a case spells out. First each part gets the node that gives it; then every
 * combination of the parts' `one_of` choices becomes one answer. */
#include "literal/literal.h"
#include "literal/maps.h"
#include "spec/loader.h"
#include "value/conform.h"

enum { MAX_ANSWERS = 1000, MAX_PARTS = PART_PARAMS + MAX_PARAMS };

typedef struct {
    const Node *nodes[MAX_PARTS];
    const Node *unchanged; /* the word under `after`, which is about every inout parameter */
} AnswerNodes;

bool answers_are_given(const Keys *keys) {
    for (const char *const *key = WORDS(ANSWER_KEYS, "one_of", "is"); *key != NULL; key++) {
        const Node *node = keys_get(keys, *key);
        /* Taken for an answer, `status: any` alone would leave nothing to judge. */
        if (node != NULL && !(strcmp(*key, "status") == 0 && is_any_status(node))) {
            return true;
        }
    }
    for (size_t i = 0; i < keys->function->param_count; i++) {
        const Param *param = &keys->function->params[i];
        if (param->mode == PARAM_OUT && param_node(keys->own, param) != NULL) {
            return true;
        }
    }
    return false;
}

static bool gather_after(const Keys *keys, AnswerNodes *written, GError **error) {
    const Function *function = keys->function;
    const Node *map = keys_get(keys, "after");
    if (map != NULL && strcmp(map->text.data, "unchanged") == 0) {
        written->unchanged = map;
        return true;
    }
    if (map != NULL && map->kind != NODE_MAP) {
        return node_fail_wanted(map, "parameters, each with its value after the call", error);
    }
    for (size_t i = 0; map != NULL && i < map->count; i++) {
        int index = param_named(function, map->keys[i], error);
        if (index < 0) {
            return false;
        }
        const Param *param = &function->params[index];
        if (!param_is_written(param)) {
            return node_fail(map->keys[i], error,
                             "'after' is for parameters that 'functions' marks as out or inout, "
                             "and %s is not one",
                             param->name);
        }
        written->nodes[PART_PARAMS + index] = map->items[i];
    }
    return true;
}

/* Adds what one map says, over what the maps around it have said. */
static bool gather(const Keys *keys, AnswerNodes *written, GError **error) {
    const Function *function = keys->function;
    bool is_program = function->role == ROLE_PROGRAM;
    const char *names[] = {is_program                    ? "status"
                           : function->role == ROLE_LOOK ? "is"
                                                         : "returns",
                           "stdout", "stderr", "writes", "errno"};
    const Node *misplaced = keys_get(keys, is_program ? "returns" : "status");
    if (misplaced != NULL) {
        return node_fail(misplaced, error, "a program has 'status', and a function 'returns'");
    }
    if (is_program && keys_get(keys, "errno") != NULL) {
        return node_fail(keys_get(keys, "errno"), error, "a program leaves no errno to judge");
    }
    for (size_t part = 0; part < G_N_ELEMENTS(names); part++) {
        const Node *node = keys_get(keys, names[part]);
        written->nodes[part] = node != NULL ? node : written->nodes[part];
    }
    if (!gather_after(keys, written, error)) {
        return false;
    }
    for (size_t i = 0; i < function->param_count; i++) {
        const Node *node = param_node(keys->own, &function->params[i]);
        if (node == NULL || function->params[i].mode != PARAM_OUT) {
            continue;
        }
        if (param_node(keys_get(keys, "after"), &function->params[i]) != NULL) {
            return node_fail(node, error, "%s is also under 'after'", function->params[i].name);
        }
        written->nodes[PART_PARAMS + i] = node;
    }
    return true;
}

static bool check_lengths(const AnswerReader *reader, const AnswerNodes *written,
                          const Value *parts) {
    const Function *function = reader->call->function;
    Scope scope = {function, reader->call->args, parts, true};
    for (size_t part = 0; part < part_count(function); part++) {
        bool is_typed = part == PART_RESULT || part_param(function, part) != NULL;
        if (is_typed && written->nodes[part] != NULL && value_has_data(&parts[part]) &&
            !value_conforms(type_of_part(function, part), &parts[part], &scope)) {
            return node_fail(written->nodes[part], reader->error,
                             "this does not have the length that its shape under 'functions' and "
                             "the case's other values call for");
        }
    }
    return true;
}

static bool is_inout(const Param *param) {
    return param != NULL && param_is_written(param) && param->mode == PARAM_INOUT;
}

/* In a failure, the argument is looked up for each case. */
static bool read_unchanged(const AnswerReader *reader, const Node *word, size_t part,
                           Value *value) {
    const Value *given = &reader->call->args[part - PART_PARAMS];
    *value = reader->call->may_lack_memory ? (Value){.kind = AS_GIVEN} : *given;
    return (value->kind != VALUE_UNSET && value->kind != VALUE_NAMED) ||
           node_fail(word, reader->error,
                     "this call does not spell out %s, so write 'expect: reference'",
                     part_param(reader->call->function, part)->name);
}

static bool add_answer(const AnswerReader *reader, const AnswerNodes *written, const Node *where) {
    Call *call = reader->call;
    if (call->answer_count == MAX_ANSWERS) {
        return node_fail(where, reader->error, "past the limit of %d right answers", MAX_ANSWERS);
    }
    Value *parts = ARENA_NEW(reader->loader->arena, Value, part_count(call->function));
    for (size_t part = 0; part < part_count(call->function); part++) {
        const Node *node = written->nodes[part];
        if (node != NULL && !expected_read(reader, part, node, &parts[part])) {
            return false;
        }
        if (node == NULL && written->unchanged != NULL &&
            is_inout(part_param(call->function, part)) &&
            !read_unchanged(reader, written->unchanged, part, &parts[part])) {
            return false;
        }
    }
    *ARENA_PUSH(reader->loader->arena, call->answers, call->answer_count) = parts;
    return check_lengths(reader, written, parts);
}

/* Adds an answer for each combination of the choices in the parts from `part` on. */
static bool add_answers(const AnswerReader *reader, AnswerNodes written, size_t part,
                        const Node *where) {
    while (part < MAX_PARTS && node_get(written.nodes[part], "one_of") == NULL) {
        part++;
    }
    if (part == MAX_PARTS) {
        return add_answer(reader, &written, where);
    }
    const Node *choices = node_get(written.nodes[part], "one_of");
    bool ok = node_check_keys(written.nodes[part], WORDS("one_of"), reader->error) &&
              node_filled_list(choices, "right answers", reader->error);
    for (size_t i = 0; ok && i < choices->count; i++) {
        written.nodes[part] = choices->items[i];
        ok = add_answers(reader, written, part + 1, choices);
    }
    return ok;
}

/* An empty answer would accept anything, and an argument in it would be ignored. */
static bool check_alternative(const Keys *keys, GError **error) {
    if (!keys_check(keys, WORDS(ANSWER_KEYS), error)) {
        return false;
    }
    for (size_t i = 0; i < keys->function->param_count; i++) {
        const Param *param = &keys->function->params[i];
        if (param->mode != PARAM_OUT && param_node(keys->own, param) != NULL) {
            return node_fail(param_node(keys->own, param), error,
                             "an answer has no arguments; what %s becomes goes under 'after'",
                             param->name);
        }
    }
    return answers_are_given(keys) || node_fail(keys->own, error, "this answer is empty");
}

bool answers_read(const Loader *loader, const Keys *keys, const Comparison *comparison,
                  Call *call) {
    AnswerReader reader = {loader, comparison, call, loader->error};
    AnswerNodes shared = {0};
    if (!gather(&(Keys){.group = keys->group, .function = keys->function}, &shared, reader.error) ||
        !gather(&(Keys){.sequence = keys->sequence, .function = keys->function}, &shared,
                reader.error) ||
        !gather(&(Keys){.own = keys->own, .function = keys->function}, &shared, reader.error)) {
        return false;
    }
    const Node *list = keys_get(keys, "one_of");
    if (list == NULL) {
        return add_answers(&reader, shared, 0, keys->group);
    }
    bool ok = node_filled_list(list, "right answers", reader.error);
    for (size_t i = 0; ok && i < list->count; i++) {
        Keys inner = {.own = list->items[i], .function = keys->function};
        AnswerNodes written = shared;
        ok = check_alternative(&inner, reader.error) && gather(&inner, &written, reader.error) &&
             add_answers(&reader, written, 0, list);
    }
    return ok;
}

/* A value that is no map is the result. An empty map gives no way to fail. */
static bool gather_failure(const Node *node, const Function *function, AnswerNodes *written,
                           GError **error) {
    Keys inner = {.own = node, .function = function};
    written->nodes[PART_RESULT] = node->kind != NODE_MAP ? node : NULL;
    return node->kind != NODE_MAP ||
           (check_alternative(&inner, error) && gather(&inner, written, error));
}

bool failure_read(const Loader *loader, const Keys *keys, const Case *owner, Call *call) {
    const Node *node = call->function->role != ROLE_LOOK ? keys_get(keys, "out_of_memory") : NULL;
    call->may_lack_memory = node != NULL;
    if (node == NULL || (node->kind == NODE_MAP && node->count == 0)) {
        return true;
    }
    Call failing = *call;
    failing.answers = NULL;
    failing.answer_count = 0;
    AnswerReader reader = {loader, &owner->comparison, &failing, loader->error};
    AnswerNodes written = {0};
    if (!gather_failure(node, call->function, &written, loader->error) ||
        !add_answer(&reader, &written, node)) {
        return false;
    }
    const Value *failure = call->failure = failing.answers[0];
    if (call->function->role == ROLE_PROGRAM && failure[PART_RESULT].kind != VALUE_INT) {
        return node_fail(node, loader->error, "give the 'status' with which the program fails");
    }
    if (written.nodes[PART_FILES] != NULL) {
        return node_fail(written.nodes[PART_FILES], loader->error,
                         "'out_of_memory' cannot judge files");
    }
    bool is_last = call == &owner->calls[owner->call_count - 1] && !keys->is_open;
    return is_last || call_is_retried(call) ||
           node_fail(node, loader->error,
                     "for the sequence to go on, this must give a result that is a number or null");
}
