#include "explain/describe.h"

#include "base/binary.h"
#include "base/text.h"
#include "value/compare.h"
#include "value/show.h"

enum { MAX_SHOWN_ANSWERS = 3 };

/* The part of a reply that is being described: a result, a parameter, a stream or a file. */
typedef struct {
    Arena *arena;
    const GridStyle *grid;
    const Case *test;
    const Call *call;
    const Value *parts;
    Mismatch at;
} JudgedPart;

static const char *who(const JudgedPart *judged) {
    const Function *function = judged->call->function;
    return function->role == ROLE_PROGRAM ? "The program" : function->name;
}

static const Value *part_of(const JudgedPart *judged, const Value *parts) {
    const Value *part = &parts[judged->at.part];
    return judged->at.part == PART_FILES && part->kind == VALUE_LIST ? &part->items[judged->at.file]
                                                                     : part;
}

static const char *part_name(const JudgedPart *judged) {
    const Function *function = judged->call->function;
    switch (judged->at.part) {
    case PART_ERRNO:
        return "errno";
    case PART_RESULT:
        if (function->role == ROLE_LOOK) {
            Named named = named_unpack(judged->call->args->integer);
            return call_name(&judged->test->calls[named.call], named.part);
        }
        return function->role == ROLE_PROGRAM ? "exit status" : "result";
    case PART_STDOUT:
        return "output";
    case PART_STDERR:
        return "output on stderr";
    case PART_FILES:
        return text_one_line(judged->arena, bytes_of(judged->call->output_files[judged->at.file]));
    default:
        break;
    }
    const Value *given = &judged->call->args[judged->at.part - PART_PARAMS];
    Named named = named_unpack(given->integer);
    if (given->kind == VALUE_NAMED && named.passing == PASS_ITSELF) {
        return call_name(&judged->test->calls[named.call], named.part);
    }
    const char *name = call_name(judged->call, judged->at.part);
    return name != NULL ? name : function->params[judged->at.part - PART_PARAMS].name;
}

static const char *show_alias(const JudgedPart *judged, const Value *alias) {
    const char *name = judged->call->function->params[alias->items[ALIAS_PARAM].integer].name;
    int64_t offset = alias->items[ALIAS_OFFSET].integer;
    return offset == 0 ? arena_printf(judged->arena, "%s itself", name)
                       : arena_printf(judged->arena, "%s + %" G_GINT64_FORMAT, name, offset);
}

static const char *show(const JudgedPart *judged, const Value *value) {
    const Type *type = part_type(judged->call->function, judged->at.part);
    if (type == NULL) {
        return value->kind == VALUE_STRING ? describe_text(judged->arena, value_bytes(value), false)
                                           : "(no such file)";
    }
    if (value->kind == VALUE_ALIAS && value_content(value)->kind == VALUE_UNSET) {
        return show_alias(judged, value);
    }
    return value->kind == VALUE_UNSET ? "(never written)"
                                      : value_show(judged->arena, judged->grid, type, value);
}

/* Each different answer, side by side in words or one below the other if they are pictures. */
static const char *show_answers(const JudgedPart *judged) {
    const char *shown[MAX_SHOWN_ANSWERS + 2] = {0};
    size_t count = 0;
    for (size_t a = 0; a < judged->call->answer_count && count <= MAX_SHOWN_ANSWERS; a++) {
        const Value *answer = part_of(judged, judged->call->answers[a]);
        const char *text = answer->kind != VALUE_UNSET ? show(judged, answer) : NULL;
        if (text != NULL && !g_strv_contains(shown, text)) {
            shown[count] = count < MAX_SHOWN_ANSWERS ? text : "...";
            count++;
        }
    }
    const char *separator = count > 0 && strchr(shown[0], '\n') != NULL ? "\nor\n" : " or ";
    return count > 0 ? arena_own(judged->arena, g_strjoinv(separator, (char **)shown), g_free)
                     : NULL;
}

static void describe_changed_input(const JudgedPart *judged, const Param *param, Failure *failure) {
    const Value *given = &judged->call->args[judged->at.part - PART_PARAMS];
    const Value *after = &judged->parts[judged->at.part];
    failure->verdict = VERDICT_CHANGED_INPUT;
    failure->summary = arena_printf(judged->arena, "%s changed %s, which it is only given to read.",
                                    who(judged), param->name);
    if (given->kind == VALUE_NAMED) {
        failure->actual =
            (Exhibit){"after", param->type->kind != TYPE_HANDLE ? show(judged, after) : NULL};
        return;
    }
    failure->expected = (Exhibit){"before", show(judged, given)};
    failure->actual = (Exhibit){"after", show(judged, after)};
    failure->difference = values_difference(judged->arena, judged->grid, param->name, param->type,
                                            given, after, &UNCHANGED);
}

static void describe_text_part(const JudgedPart *judged, const Value *expected, const Value *actual,
                               Failure *failure) {
    failure->verdict = VERDICT_WRONG_OUTPUT;
    if (judged->at.part != PART_FILES) {
        failure->summary =
            arena_printf(judged->arena, "The %s is not what was expected.", part_name(judged));
    } else {
        failure->summary =
            arena_printf(judged->arena, "The file %s %s.", part_name(judged),
                         actual->kind == VALUE_NULL ? "was not written" : "is not as expected");
    }
    Comparison comparison = comparison_of_text(judged->test, judged->at.part, expected);
    if (comparison.text == TEXT_PATTERN && expected->kind != VALUE_UNSET) {
        failure->expected.label = "expected pattern";
    }
    if (comparison.text == TEXT_BYTES) {
        size_t at = bytes_first_difference(value_bytes(expected), value_bytes(actual));
        failure->expected.text = bytes_in_hex(judged->arena, value_bytes(expected), at);
        if (actual->kind == VALUE_STRING) {
            failure->actual.text = bytes_in_hex(judged->arena, value_bytes(actual), at);
        }
    }
    if (comparison.ignore_prompts) {
        failure->actual.label = "got, prompts aside";
    }
    if (judged->at.part == PART_STDOUT && actual->count == 0) {
        failure->summary = arena_printf(judged->arena, "%s printed nothing%s.", who(judged),
                                        comparison.ignore_prompts ? ", prompts aside" : "");
        failure->actual.text = NULL;
    } else if (expected->kind == VALUE_STRING && actual->kind == VALUE_STRING) {
        failure->difference = texts_difference(judged->arena, value_bytes(expected),
                                               value_bytes(actual), &comparison);
    }
}

static bool is_same_place(const Value *alias, const Value *other) {
    return other->kind == VALUE_ALIAS &&
           other->items[ALIAS_PARAM].integer == alias->items[ALIAS_PARAM].integer &&
           other->items[ALIAS_OFFSET].integer == alias->items[ALIAS_OFFSET].integer;
}

static void describe_wrong_pointer(const JudgedPart *judged, const Value *expected,
                                   const Value *actual, Failure *failure) {
    failure->summary = arena_printf(
        judged->arena, "%s must return %s, not %s.", who(judged), show_alias(judged, expected),
        actual->kind == VALUE_NULL ? "NULL" : "a pointer to a copy or to another place");
    failure->expected.text = show_alias(judged, expected);
    failure->actual.text = actual->kind == VALUE_NULL ? "NULL" : "a pointer to other memory";
    if (actual->kind == VALUE_ALIAS) {
        failure->actual.text = show_alias(judged, actual);
    }
}

static const char *wrong_value_summary(const JudgedPart *judged) {
    if (judged->at.part != PART_RESULT || judged->call->function->role == ROLE_LOOK) {
        return arena_printf(judged->arena, "After the call, %s is not as expected.",
                            part_name(judged));
    }
    return judged->call->function->role == ROLE_PROGRAM
               ? "The program ended with the wrong exit status."
               : arena_printf(judged->arena, "%s returned the wrong value.", who(judged));
}

static bool has_content(const Value *value) {
    return value->kind != VALUE_UNSET && value->kind != VALUE_NULL;
}

void describe_mismatch(Arena *arena, const GridStyle *grid, const Case *test, const Reply *reply,
                       const Mismatch *at, Failure *failure) {
    JudgedPart judged = {arena, grid, test, &test->calls[at->call], reply_parts(reply, at->call),
                         *at};
    const Function *function = judged.call->function;
    failure->verdict = VERDICT_WRONG_RESULT;
    if (function->role == ROLE_SUITE) {
        failure->summary = "This cmocka test failed.";
        return;
    }
    const Param *param = part_param(function, at->part);
    if (param != NULL && param->mode == PARAM_IN) {
        describe_changed_input(&judged, param, failure);
        return;
    }
    const Value *expected = part_of(&judged, judged.call->answers[0]);
    const Value *actual = part_of(&judged, judged.parts);
    const Type *type = part_type(function, at->part);
    failure->expected = (Exhibit){"expected", show_answers(&judged)};
    failure->actual = (Exhibit){"got", show(&judged, actual)};
    if (type == NULL) {
        describe_text_part(&judged, expected, actual, failure);
    } else if (expected->kind == VALUE_ALIAS && !is_same_place(expected, actual)) {
        describe_wrong_pointer(&judged, expected, actual, failure);
    } else {
        failure->summary = wrong_value_summary(&judged);
        if (judged.call->answer_count == 1 && has_content(expected) && has_content(actual)) {
            failure->difference = values_difference(arena, grid, part_name(&judged), type, expected,
                                                    actual, &test->comparison);
        }
    }
}

void describe_refusal(Arena *arena, const GridStyle *grid, const Case *test, const Reply *reply,
                      Bytes reason, Failure *failure) {
    size_t last = test->call_count - 1;
    JudgedPart judged = {arena,          grid, test, &test->calls[last], reply_parts(reply, last),
                         .at.call = last};
    failure->verdict = VERDICT_WRONG_RESULT;
    failure->summary = text_printable(arena, reason);
    for (size_t i = 0; i < test->check->function->param_count && failure->actual.text == NULL;
         i++) {
        const Binding *binding = &test->check->bindings[i];
        judged.at.part = binding->index;
        if (binding->kind != BIND_ACTUAL || judged.parts[binding->index].kind == VALUE_UNSET) {
            continue;
        }
        /* Text is shown with the other output, where the input can be put into it. */
        if (part_type(judged.call->function, binding->index) == NULL) {
            failure->verdict = VERDICT_WRONG_OUTPUT;
        } else {
            const char *name = part_name(&judged);
            failure->actual = (Exhibit){
                binding->index == PART_RESULT ? name : arena_printf(arena, "%s afterwards", name),
                show(&judged, &judged.parts[binding->index])};
        }
    }
}
