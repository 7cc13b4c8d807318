#include "case/assess.h"

#include "value/compare.h"

const Comparison UNCHANGED = {.text = TEXT_EXACT, .tolerance = 0};

/* A file that is left to the check has only to be there. */
static bool text_matches(const Case *test, size_t part, const Value *expected,
                         const Value *actual) {
    if (expected->kind != VALUE_STRING || actual->kind != VALUE_STRING) {
        return actual->kind == (expected->kind == VALUE_UNSET ? VALUE_STRING : expected->kind);
    }
    Comparison comparison = comparison_of_text(test, part, expected);
    return texts_match(value_bytes(expected), value_bytes(actual), &comparison);
}

static bool part_matches(const Case *test, const Value *expected, const Value *actual,
                         Mismatch *at) {
    const Type *type = part_type(test->calls[at->call].function, at->part);
    if (type != NULL) {
        return actual->kind != VALUE_UNSET &&
               values_match(type, expected, actual, &test->comparison);
    }
    if (at->part != PART_FILES) {
        return text_matches(test, at->part, expected, actual);
    }
    for (at->file = 0; at->file < expected->count; at->file++) {
        if (!text_matches(test, at->part, &expected->items[at->file], &actual->items[at->file])) {
            return false;
        }
    }
    return true;
}

static bool answer_matches(const Case *test, const Value *answer, const Value *parts,
                           Mismatch *at) {
    const Function *function = test->calls[at->call].function;
    const Check *check = at->call + 1 == test->call_count ? test->check : NULL;
    /* A program's wrong output explains more than the status that came with it. */
    size_t shift = function->role == ROLE_PROGRAM ? 1 : 0;
    for (size_t i = 0; i < part_count(function); i++) {
        at->part = (i + shift) % part_count(function);
        bool is_compared =
            answer[at->part].kind != VALUE_UNSET && !check_binds(check, BIND_EXPECTED, at->part);
        if (is_compared && !part_matches(test, &answer[at->part], &parts[at->part], at)) {
            return false;
        }
    }
    return true;
}

/* Inputs are unchanged, and an output that the check will read has been written. An earlier call's
 * result comes back only if it changed. */
static bool params_are_in_order(const Case *test, const Value *parts, Mismatch *at) {
    const Call *call = &test->calls[at->call];
    const Check *check = at->call + 1 == test->call_count ? test->check : NULL;
    for (size_t i = 0; i < call->function->param_count; i++) {
        const Param *param = &call->function->params[i];
        at->part = PART_PARAMS + i;
        const Value *after = &parts[at->part];
        if (after->kind == VALUE_UNSET
                ? param->mode == PARAM_OUT && check_binds(check, BIND_ACTUAL, at->part)
                : param->mode == PARAM_IN &&
                      (call->args[i].kind == VALUE_NAMED ||
                       !values_match(param->type, &call->args[i], after, &UNCHANGED))) {
            return false;
        }
    }
    return true;
}

static bool call_is_right(const Case *test, const Value *parts, Mismatch *at) {
    const Call *call = &test->calls[at->call];
    if (!params_are_in_order(test, parts, at)) {
        return false;
    }
    /* Backwards, so that what is left in `at` is about the first answer. */
    for (size_t a = call->answer_count; a-- > 0;) {
        if (answer_matches(test, call->answers[a], parts, at)) {
            return true;
        }
    }
    return false;
}

bool assess_reply(const Case *test, const Reply *reply, Mismatch *mismatch) {
    for (*mismatch = (Mismatch){0}; mismatch->call < test->call_count; mismatch->call++) {
        if (!call_is_right(test, reply_parts(reply, mismatch->call), mismatch)) {
            return false;
        }
    }
    return true;
}
