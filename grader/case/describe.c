#include "case/describe.h"

#include "base/text.h"
#include "literal/path.h"
#include "value/nodes.h"
#include "value/shape.h"
#include "value/show.h"

enum { LONGEST_INLINE = 32 };

typedef struct {
    Arena *arena;
    const Assignment *assignment;
    const Case *test;
    Failure *failure;
    GString *text;
} CallWriter;

static void add_input(const CallWriter *writer, const char *label, const char *text) {
    Failure *failure = writer->failure;
    *ARENA_PUSH(writer->arena, failure->inputs, failure->input_count) =
        (Exhibit){arena_strdup(writer->arena, label), text};
}

static const char *named_text(const CallWriter *writer, const Value *value) {
    static const char *const SIGNS[] = {
        [PASS_ITSELF] = "", [PASS_ADDRESS] = "&", [PASS_TARGET] = "*"};
    Named named = named_unpack(value->integer);
    return arena_printf(writer->arena, "%s%s", SIGNS[named.passing],
                        call_name(&writer->test->calls[named.call], named.part));
}

static bool holds_another(const CallWriter *writer, const Call *call, size_t index) {
    bool holds = false;
    for (size_t i = 0; i < call->function->param_count; i++) {
        holds |= i != index && call->function->params[index].type->has_nodes &&
                 path_to_argument(writer->arena, call->function, call->args, NULL, i) != NULL;
    }
    return holds;
}

static const char *argument_text(const CallWriter *writer, const Call *call, size_t index) {
    const Param *param = &call->function->params[index];
    const Value *value = &call->args[index];
    const char *own_name = call_name(call, PART_PARAMS + index);
    const char *name = own_name != NULL ? own_name : param->name;
    const char *path = path_to_argument(writer->arena, call->function, call->args, NULL, index);
    if (value->kind == VALUE_NAMED || value->kind == VALUE_UNSET || path != NULL) {
        return value->kind == VALUE_NAMED ? named_text(writer, value) : path != NULL ? path : name;
    }
    const char *shown = value_show(writer->arena, &writer->assignment->grid, param->type, value);
    bool needs_name = param->mode == PARAM_INOUT || type_is_grid(param->type) || own_name != NULL ||
                      (value_is_node(value) && next_field(record_of(param->type)) == NO_FIELD) ||
                      holds_another(writer, call, index);
    if (strlen(shown) <= LONGEST_INLINE && strchr(shown, '\n') == NULL &&
        (!needs_name || param->is_global)) {
        return shown;
    }
    add_input(writer, name, shown);
    return name;
}

static void append_globals(const CallWriter *writer, const Call *call) {
    for (size_t i = 0; i < call->function->param_count; i++) {
        const Param *param = &call->function->params[i];
        const char *text = param->is_global ? argument_text(writer, call, i) : param->name;
        if (text != param->name) {
            g_string_append_printf(writer->text, "%s = %s\n", param->name, text);
        }
    }
}

static void append_call(const CallWriter *writer, const Call *call) {
    const Function *function = call->function;
    append_globals(writer, call);
    if (call->name != NULL) {
        g_string_append_printf(writer->text, "%s = ", call->name);
    }
    g_string_append_printf(writer->text, "%s(", function->name);
    for (size_t i = 0; i < function->param_count && !function->params[i].is_global; i++) {
        g_string_append_printf(writer->text, "%s%s", i > 0 ? ", " : "",
                               argument_text(writer, call, i));
    }
    g_string_append_c(writer->text, ')');
}

static void append_command(const CallWriter *writer, const Call *call) {
    g_string_append_printf(writer->text, "./%s", writer->assignment->name);
    for (size_t i = 0; i < call->args[0].count; i++) {
        const char *word = text_one_line(writer->arena, value_bytes(&call->args[0].items[i]));
        g_autofree char *quoted = g_shell_quote(word);
        bool is_plain = g_regex_match_simple("^[\\w./=:,+-]+$", word, 0, 0);
        g_string_append_printf(writer->text, " %s", is_plain ? word : quoted);
    }
}

static void add_streams(const CallWriter *writer, const Call *call) {
    Arena *arena = writer->arena;
    for (const File *file = call->input_files.items;
         file < call->input_files.items + call->input_files.count; file++) {
        add_input(writer,
                  arena_printf(arena, "file %s", text_one_line(arena, bytes_of(file->name))),
                  describe_content(arena, file->content));
    }
    if (call->input.size > 0) {
        add_input(writer, INPUT_LABEL, describe_content(arena, call->input));
    }
}

static const char *printable(Arena *arena, const char *text) {
    return text != NULL ? g_strchomp(text_printable(arena, bytes_of(text))) : NULL;
}

void describe_inputs(Arena *arena, const Assignment *assignment, const Case *test, size_t last_call,
                     Failure *failure) {
    CallWriter writer = {arena, assignment, test, failure, g_string_new(NULL)};
    for (const Call *call = test->calls; call <= test->calls + last_call; call++) {
        if (call->function->role == ROLE_PROGRAM) {
            append_command(&writer, call);
        } else if (call->function->role == ROLE_LOOK) {
            continue;
        } else if (call->function->role != ROLE_SUITE) {
            append_call(&writer, call);
        }
        g_string_append_c(writer.text, '\n');
        add_streams(&writer, call);
    }
    const char *calls = printable(arena, arena_take(arena, writer.text).data);
    failure->call = *calls != '\0' ? calls : NULL;
    failure->title = printable(arena, test->title);
    failure->hint = printable(arena, test->hint);
}
