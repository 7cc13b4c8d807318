/* Decides what is expected of each part that a case does not mention: the reference's value, exit
 * status 0, or nothing. Doing that here means that the judge needs no defaults of its own. */
#include "spec/loader.h"

/* A set of parts has the bit `1 << part` for each. */
typedef uint32_t PartSet;

static PartSet only(size_t part) {
    return (PartSet)1 << part;
}

static PartSet usual_parts(const Keys *keys) {
    const Function *function = keys->function;
    PartSet parts = function->result->kind != TYPE_VOID ? only(PART_RESULT) : 0;
    for (size_t i = 0; i < function->param_count; i++) {
        parts |= param_is_written(&function->params[i]) ? only(PART_PARAMS + i) : 0;
    }
    /* Most void calls of a sequence only set things up, and a debug print there costs nothing. */
    bool sets_up = keys->sequence != NULL &&
                   keys_get(&(Keys){.own = keys->own, .function = function}, "expect") == NULL;
    bool prints = function->role == ROLE_PROGRAM || (parts == 0 && !sets_up);
    return parts | (prints ? only(PART_STDOUT) : 0);
}

static bool read_judged_part(const Function *function, const Node *name, PartSet *parts,
                             GError **error) {
    const char *names[PART_PARAMS + MAX_PARAMS + 1] = {"stdout", "stderr", "errno"};
    size_t indexes[G_N_ELEMENTS(names)] = {PART_STDOUT, PART_STDERR, PART_ERRNO};
    size_t count = function->role == ROLE_PROGRAM ? 2 : 3;
    names[count] = NULL;
    if (function->result->kind != TYPE_VOID) {
        indexes[count] = PART_RESULT;
        names[count++] = function->role == ROLE_PROGRAM ? "status" : "returns";
    }
    for (size_t i = 0; i < function->param_count; i++) {
        if (param_is_written(&function->params[i])) {
            indexes[count] = PART_PARAMS + i;
            names[count++] = function->params[i].name;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const Param *param = part_param(function, indexes[i]);
        if (strcmp(names[i], name->text.data) == 0 ||
            (param != NULL && g_strcmp0(param->other_name, name->text.data) == 0)) {
            *parts |= only(indexes[i]);
            return true;
        }
    }
    return node_fail_unknown(name, "part to judge", name->text.data, names, error);
}

/* Finds the parts whose expected value comes from the reference: those that `judge` lists, or else
 * the usual ones if the case says `expect: reference` or gives no answer at all. */
static bool read_reference_parts(const Keys *keys, bool gives_no_answer, PartSet *parts,
                                 GError **error) {
    const Node *expect = keys_get(keys, "expect");
    const Node *judge = keys->function->role != ROLE_LOOK ? keys_get(keys, "judge") : NULL;
    /* There is no other reason to look at something. */
    gives_no_answer |= keys->function->role == ROLE_LOOK && keys_get(keys, "check") == NULL;
    if (expect != NULL && strcmp(expect->text.data, "reference") != 0) {
        return node_fail_wanted(expect, "'reference' (a literal goes under 'returns')", error);
    }
    if (judge == NULL) {
        *parts = expect != NULL || gives_no_answer ? usual_parts(keys) : 0;
        return true;
    }
    for (size_t i = 0; i < node_item_count(judge); i++) {
        if (!read_judged_part(keys->function, node_item(judge, i), parts, error)) {
            return false;
        }
    }
    return *parts != 0 || node_fail(judge, error, "the list of parts to judge is empty");
}

static PartSet bound_parts(const Check *check, BindingKind kind) {
    PartSet parts = 0;
    for (size_t i = 0; check != NULL && i < check->function->param_count; i++) {
        parts |= check->bindings[i].kind == kind ? only(check->bindings[i].index) : 0;
    }
    return parts;
}

static PartSet parts_from_reference(const Call *call, const Value *answer) {
    PartSet parts = 0;
    for (size_t part = 0; part < part_count(call->function); part++) {
        parts |= answer[part].kind == VALUE_REFERENCE ? only(part) : 0;
    }
    for (size_t i = 0; answer[PART_FILES].kind == VALUE_LIST && i < call->output_file_count; i++) {
        parts |= answer[PART_FILES].items[i].kind == VALUE_REFERENCE ? only(PART_FILES) : 0;
    }
    return parts;
}

/* Says why this answer cannot be used, or returns NULL. `expected` is the set of parts whose
 * expected values the check takes. */
static const char *answer_problem(const Loader *loader, const Case *owner, const Call *call,
                                  const Value *answer, PartSet expected) {
    PartSet wanted = parts_from_reference(call, answer);
    PartSet texts = only(PART_STDOUT) | only(PART_STDERR) | only(PART_FILES);
    if (wanted != 0 && loader->assignment->reference_folder == NULL) {
        return "a handout has no reference, so this case must spell out what it expects";
    }
    if ((wanted & texts & ~expected) != 0 && owner->comparison.text == TEXT_PATTERN) {
        return "the reference cannot give a pattern, so this case must spell it out";
    }
    if (expected != 0 && call->answer_count > 1) {
        return "the check takes an expected value, so this case cannot have 'one_of'";
    }
    for (size_t part = 0; part < part_count(call->function); part++) {
        bool is_vague = answer[part].kind == VALUE_ALIAS || answer[part].kind == VALUE_HANDLE;
        if (is_vague && (expected & only(part)) != 0) {
            return "the check takes an expected value, and 'same_as' or 'not_null' gives none";
        }
    }
    return NULL;
}

static const char *any_status_problem(const Call *call, const Value *answer, const Check *check,
                                      PartSet expected) {
    if ((expected & only(PART_RESULT)) != 0) {
        return "the check takes an expected status, and 'any' gives none";
    }
    bool is_judged = check != NULL;
    for (size_t part = 0; part < part_count(call->function); part++) {
        is_judged |= answer[part].kind != VALUE_UNSET;
    }
    return is_judged ? NULL : "with 'status: any' this case judges nothing, so anything would pass";
}

bool answers_complete(const Loader *loader, const Keys *keys, const Case *owner, const Check *check,
                      bool gives_no_answer, Call *call) {
    PartSet parts = 0;
    if (!read_reference_parts(keys, gives_no_answer, &parts, loader->error)) {
        return false;
    }
    PartSet expected = bound_parts(check, BIND_EXPECTED);
    bool must_succeed = call->function->role == ROLE_PROGRAM &&
                        (bound_parts(check, BIND_ACTUAL) & only(PART_RESULT)) == 0;
    for (size_t i = 0; i < call->answer_count; i++) {
        Value *answer = (Value *)call->answers[i];
        for (size_t part = 0; part < part_count(call->function); part++) {
            if (answer[part].kind == VALUE_UNSET && ((parts | expected) & only(part)) != 0) {
                answer[part].kind = VALUE_REFERENCE;
            }
        }
        if (must_succeed && answer[PART_RESULT].kind == VALUE_UNSET) {
            answer[PART_RESULT] = value_int(0);
        }
        const char *fault = answer_problem(loader, owner, call, answer, expected);
        if (call->function->role == ROLE_PROGRAM && answer[PART_RESULT].kind == ANY_STATUS) {
            answer[PART_RESULT].kind = VALUE_UNSET;
            fault = fault != NULL ? fault : any_status_problem(call, answer, check, expected);
        }
        if (fault != NULL) {
            return node_fail(keys->own != NULL ? keys->own : keys->group, loader->error, "%s",
                             fault);
        }
    }
    return true;
}
