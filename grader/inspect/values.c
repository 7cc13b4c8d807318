/* Student code can forge its own debug information, so libdw reads it in an isolated process. That
 * answers in JSON, with every variable of the innermost call and the parameters of the others. */
#include "inspect/values.h"

#include "base/text.h"
#include "inspect/draw.h"

#include <jansson.h>

enum { MOST_SHOWN = 8 };

typedef struct {
    Bytes image, snapshot;
    const Statements *statements;
    const char *marks;
} ValuesQuestion;

static bool is_students(const Statements *statements, const StackFrame *frame) {
    for (size_t i = 0; i < statements->count; i++) {
        if (strcmp(statements->items[i].function, frame->function) == 0 &&
            strcmp(statements->items[i].file, frame->file) == 0) {
            return true;
        }
    }
    return false;
}

static json_t *variables_json(Arena *arena, const StackFrames *frames, const StackFrame *frame,
                              const char *marks, bool only_parameters) {
    json_t *list = json_array();
    for (size_t i = 0; i < frame->variable_count; i++) {
        if (frame->variables[i].is_parameter || !only_parameters) {
            Variable drawn = draw_variable(arena, frames, &frame->variables[i], marks);
            json_array_append_new(list, json_pack("[ss?bb]", drawn.name, drawn.text,
                                                  drawn.is_unwritten, drawn.lacks_terminator));
        }
    }
    return list;
}

/* Runs in the isolated process, whose end frees everything. */
static void answer(const void *data, GString *out) {
    const ValuesQuestion *question = data;
    Arena *arena = arena_new();
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)arena_bytes(arena, question->image).data, question->image.size);
    Dwarf *dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    JobSnapshot snapshot = snapshot_read(arena, question->snapshot);
    StackFrames frames;
    frames_read(arena, dwarf, &snapshot, &frames);
    json_t *calls = json_array();
    for (const StackFrame *frame = frames.items; frame < frames.items + frames.count; frame++) {
        if (is_students(question->statements, frame)) {
            json_t *visible = json_array_size(calls) == 0
                                  ? variables_json(arena, &frames, frame, question->marks, false)
                                  : json_array();
            json_array_append_new(
                calls,
                json_pack("[ssIoo]", frame->function, frame->file, (json_int_t)frame->line,
                          variables_json(arena, &frames, frame, question->marks, true), visible));
        }
    }
    g_string_append(out, arena_own(arena, json_dumps(calls, JSON_COMPACT), free));
}

static const char *text_at(Arena *arena, const json_t *list, size_t index) {
    const char *text = json_string_value(json_array_get(list, index));
    return text != NULL ? text_one_line(arena, bytes_of(text)) : "";
}

static Variable variable_from(Arena *arena, const json_t *item) {
    return (Variable){text_at(arena, item, 0), text_at(arena, item, 1),
                      json_is_true(json_array_get(item, 2)), json_is_true(json_array_get(item, 3))};
}

static CallFrame call_from(Arena *arena, const json_t *item) {
    CallFrame call = {text_at(arena, item, 0), text_at(arena, item, 1),
                      .line = (size_t)json_integer_value(json_array_get(item, 2))};
    const json_t *parameters = json_array_get(item, 3);
    for (size_t i = 0; i < MIN(json_array_size(parameters), MOST_SHOWN); i++) {
        Variable argument = variable_from(arena, json_array_get(parameters, i));
        if (*argument.text != '\0') {
            *ARENA_PUSH(arena, call.arguments, call.argument_count) = argument;
        }
    }
    return call;
}

/* Adds the variable that this token names, unless it is only about to be given a value. */
static void add_named(Arena *arena, const json_t *visible, const BodyToken *name, Values *values) {
    for (size_t i = 0; i < values->count; i++) {
        if (body_is(name, values->variables[i].name)) {
            return;
        }
    }
    for (size_t i = 0; i < json_array_size(visible) && values->count < MOST_SHOWN; i++) {
        const json_t *item = json_array_get(visible, i);
        const char *known = json_string_value(json_array_get(item, 0));
        if (known != NULL && body_is(name, known)) {
            Variable variable = variable_from(arena, item);
            if (*variable.text != '\0' && !body_is(name + 1, "=") &&
                !(variable.is_unwritten && body_is(name - 1, "&"))) {
                *ARENA_PUSH(arena, values->variables, values->count) = variable;
            }
            return;
        }
    }
}

static void add_statement(Arena *arena, const json_t *visible, const Statement *statement,
                          bool has_begun, Values *values) {
    /* Until a `for` begins, its counter holds what was left in it. */
    const BodyToken *assignment = statement_find(statement, "=");
    Bytes counter = !has_begun && body_is(statement->first, "for") && assignment != NULL
                        ? assignment[-1].token.text
                        : bytes_of("");
    for (const BodyToken *token = statement->first; token < statement->end; token++) {
        if (token->token.kind == TOKEN_WORD && !body_is_any(token - 1, ". ->") &&
            !bytes_equal(token->token.text, counter)) {
            add_named(arena, visible, token, values);
        }
    }
}

static void choose_variables(Arena *arena, const json_t *visible, const Statements *statements,
                             bool is_paused, Values *values) {
    const Statement *last = NULL;
    for (size_t i = 0; i < statements->count; i++) {
        if (statement_has_line(&statements->items[i], values->calls->file, values->calls->line)) {
            last = &statements->items[i];
            add_statement(arena, visible, last, !is_paused, values);
        }
    }
    while (last != NULL && last->governor >= 0) {
        last = &statements->items[last->governor];
        if (statement_is_loop(last)) {
            add_statement(arena, visible, last, true, values);
        }
    }
}

Values values_read(Arena *arena, Sandbox *sandbox, Bytes image, Bytes snapshot,
                   const Statements *statements, const char *marks, bool is_paused) {
    Values values = {0};
    Bytes text =
        isolated_run(sandbox, arena, answer, &(ValuesQuestion){image, snapshot, statements, marks});
    json_auto_t *calls = json_loadb(text.data, text.size, 0, NULL);
    for (size_t i = 0; i < MIN(json_array_size(calls), SNAPSHOT_FRAMES); i++) {
        *ARENA_PUSH(arena, values.calls, values.call_count) =
            call_from(arena, json_array_get(calls, i));
    }
    if (values.call_count > 0) {
        choose_variables(arena, json_array_get(json_array_get(calls, 0), 4), statements, is_paused,
                         &values);
    }
    return values;
}

const char *call_arguments(Arena *arena, const CallFrame *call) {
    enum { LONGEST = 30 };
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < call->argument_count; i++) {
        const Variable *argument = &call->arguments[i];
        g_string_append_printf(text, "%s%s = %s", i > 0 ? ", " : "", argument->name,
                               strlen(argument->text) <= LONGEST ? argument->text : "...");
    }
    return arena_take(arena, text).data;
}
