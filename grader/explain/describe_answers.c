#include "explain/describe.h"

#include "base/text.h"
#include "value/compare.h"
#include "value/show.h"

enum { MAX_SHOWN_ANSWERS = 3 };

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    const Case *test;
    const Call *call;
    const Value *parts;
    Mismatch at;
} Subject;

static const char *who(const Subject *subject) {
    const Function *function = subject->call->function;
    return function->role == ROLE_PROGRAM ? "The program" : function->name;
}

static const Value *part_of(const Subject *subject, const Value *parts) {
    const Value *part = &parts[subject->at.part];
    return subject->at.part == PART_FILES && part->kind == VALUE_LIST
               ? &part->items[subject->at.file]
               : part;
}

static const char *part_name(const Subject *subject) {
    const Function *function = subject->call->function;
    switch (subject->at.part) {
    case PART_RESULT:
        return function->role == ROLE_PROGRAM ? "exit status" : "result";
    case PART_STDOUT:
        return "output";
    case PART_STDERR:
        return "output on stderr";
    case PART_FILES:
        return text_one_line(subject->arena,
                             bytes_of(subject->call->output_files[subject->at.file]));
    default:
        return function->params[subject->at.part - PART_PARAMS].name;
    }
}

static const char *show_alias(const Subject *subject, const Value *alias) {
    const char *name = subject->call->function->params[alias->items[ALIAS_PARAM].integer].name;
    int64_t offset = alias->items[ALIAS_OFFSET].integer;
    return offset == 0 ? arena_printf(subject->arena, "%s itself", name)
                       : arena_printf(subject->arena, "%s + %" G_GINT64_FORMAT, name, offset);
}

static const char *show(const Subject *subject, const Value *value) {
    const Type *type = part_type(subject->call->function, subject->at.part);
    if (type == NULL) {
        return value->kind == VALUE_STRING
                   ? describe_text(subject->arena, value_bytes(value), false)
                   : "(no such file)";
    }
    if (value->kind == VALUE_ALIAS && value_content(value)->kind == VALUE_UNSET) {
        return show_alias(subject, value);
    }
    return value->kind == VALUE_UNSET ? "(never written)"
                                      : value_show(subject->arena, subject->grid, type, value);
}

/* Each different answer, side by side in words or one below the other if they are pictures. */
static const char *show_answers(const Subject *subject) {
    const char *shown[MAX_SHOWN_ANSWERS + 2] = {0};
    size_t count = 0;
    for (size_t a = 0; a < subject->call->answer_count && count <= MAX_SHOWN_ANSWERS; a++) {
        const Value *answer = part_of(subject, subject->call->answers[a]);
        const char *text = answer->kind != VALUE_UNSET ? show(subject, answer) : NULL;
        if (text != NULL && !g_strv_contains(shown, text)) {
            shown[count] = count < MAX_SHOWN_ANSWERS ? text : "...";
            count++;
        }
    }
    const char *separator = count > 0 && strchr(shown[0], '\n') != NULL ? "\nor\n" : " or ";
    return count > 0 ? arena_own(subject->arena, g_strjoinv(separator, (char **)shown), g_free)
                     : NULL;
}

static void describe_changed_input(const Subject *subject, const Param *param, Failure *failure) {
    const Value *given = &subject->call->args[subject->at.part - PART_PARAMS];
    const Value *after = &subject->parts[subject->at.part];
    failure->verdict = VERDICT_CHANGED_INPUT;
    failure->summary =
        arena_printf(subject->arena, "%s changed %s, which it is only given to read.", who(subject),
                     param->name);
    failure->expected = (Exhibit){"before", show(subject, given)};
    failure->actual = (Exhibit){"after", show(subject, after)};
    failure->difference = values_difference(subject->arena, subject->grid, param->name, param->type,
                                            given, after, &UNCHANGED);
}

static void describe_text_part(const Subject *subject, const Value *expected, const Value *actual,
                               Failure *failure) {
    failure->verdict = VERDICT_WRONG_OUTPUT;
    if (subject->at.part != PART_FILES) {
        failure->summary =
            arena_printf(subject->arena, "The %s is not what was expected.", part_name(subject));
    } else {
        failure->summary =
            arena_printf(subject->arena, "The file %s %s.", part_name(subject),
                         actual->kind == VALUE_NULL ? "was not written" : "is not as expected");
    }
    if (subject->test->comparison.text == TEXT_PATTERN) {
        failure->expected.label = "expected pattern";
    }
    if (subject->at.part == PART_STDOUT && actual->count == 0) {
        failure->summary = arena_printf(subject->arena, "%s printed nothing.", who(subject));
        failure->actual.text = NULL;
    } else if (expected->kind == VALUE_STRING && actual->kind == VALUE_STRING) {
        failure->difference = texts_difference(subject->arena, value_bytes(expected),
                                               value_bytes(actual), &subject->test->comparison);
    }
}

static bool is_same_place(const Value *alias, const Value *other) {
    return other->kind == VALUE_ALIAS &&
           other->items[ALIAS_PARAM].integer == alias->items[ALIAS_PARAM].integer &&
           other->items[ALIAS_OFFSET].integer == alias->items[ALIAS_OFFSET].integer;
}

static void describe_wrong_pointer(const Subject *subject, const Value *expected,
                                   const Value *actual, Failure *failure) {
    failure->summary = arena_printf(
        subject->arena, "%s must return %s, not a pointer to a copy or to another place.",
        who(subject), show_alias(subject, expected));
    failure->expected.text = show_alias(subject, expected);
    failure->actual.text = actual->kind == VALUE_NULL ? "NULL" : "a pointer to other memory";
    if (actual->kind == VALUE_ALIAS) {
        failure->actual.text = show_alias(subject, actual);
    }
}

static const char *wrong_value_summary(const Subject *subject) {
    if (subject->at.part != PART_RESULT) {
        return arena_printf(subject->arena, "After the call, %s is not as expected.",
                            part_name(subject));
    }
    return subject->call->function->role == ROLE_PROGRAM
               ? "The program ended with the wrong exit status."
               : arena_printf(subject->arena, "%s returned the wrong value.", who(subject));
}

static bool has_content(const Value *value) {
    return value->kind != VALUE_UNSET && value->kind != VALUE_NULL;
}

void describe_mismatch(Arena *arena, const GridStyle *grid, const Case *test, const Reply *reply,
                       const Mismatch *at, Failure *failure) {
    Subject subject = {arena, grid, test, &test->calls[at->call], reply_parts(reply, at->call),
                       *at};
    const Function *function = subject.call->function;
    failure->verdict = VERDICT_WRONG_RESULT;
    if (function->role == ROLE_SUITE) {
        failure->summary = "This cmocka test failed.";
        return;
    }
    if (at->part >= PART_PARAMS && function->params[at->part - PART_PARAMS].mode == PARAM_IN) {
        describe_changed_input(&subject, &function->params[at->part - PART_PARAMS], failure);
        return;
    }
    const Value *expected = part_of(&subject, subject.call->answers[0]);
    const Value *actual = part_of(&subject, subject.parts);
    const Type *type = part_type(function, at->part);
    failure->expected = (Exhibit){"expected", show_answers(&subject)};
    failure->actual = (Exhibit){"got", show(&subject, actual)};
    if (type == NULL) {
        describe_text_part(&subject, expected, actual, failure);
    } else if (expected->kind == VALUE_ALIAS && !is_same_place(expected, actual)) {
        describe_wrong_pointer(&subject, expected, actual, failure);
    } else {
        failure->summary = wrong_value_summary(&subject);
        if (subject.call->answer_count == 1 && has_content(expected) && has_content(actual)) {
            failure->difference = values_difference(arena, grid, part_name(&subject), type,
                                                    expected, actual, &test->comparison);
        }
    }
}

void describe_refusal(Arena *arena, const GridStyle *grid, const Case *test, const Reply *reply,
                      Bytes reason, Failure *failure) {
    size_t last = test->call_count - 1;
    Subject subject = {arena,          grid, test, &test->calls[last], reply_parts(reply, last),
                       .at.call = last};
    failure->verdict = VERDICT_WRONG_RESULT;
    failure->summary = text_printable(arena, reason);
    for (size_t i = 0; i < test->check->function->param_count && failure->actual.text == NULL;
         i++) {
        const Binding *binding = &test->check->bindings[i];
        subject.at.part = binding->index;
        if (binding->kind != BIND_ACTUAL || subject.parts[binding->index].kind == VALUE_UNSET) {
            continue;
        }
        /* Text is shown with the other output, where the input can be put into it. */
        if (part_type(subject.call->function, binding->index) == NULL) {
            failure->verdict = VERDICT_WRONG_OUTPUT;
        } else {
            const char *name = part_name(&subject);
            failure->actual = (Exhibit){
                binding->index == PART_RESULT ? name : arena_printf(arena, "%s afterwards", name),
                show(&subject, &subject.parts[binding->index])};
        }
    }
}
