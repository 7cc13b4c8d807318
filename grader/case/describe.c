#include "case/describe.h"

#include "base/text.h"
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

static const char *argument_text(const CallWriter *writer, const Param *param, const Value *value) {
    if (value->kind == VALUE_NAMED) {
        return writer->test->calls[value->integer].name;
    }
    if (value->kind == VALUE_UNSET) {
        return param->name;
    }
    const char *shown = value_show(writer->arena, &writer->assignment->grid, param->type, value);
    bool needs_name = param->mode == PARAM_INOUT || type_is_grid(param->type);
    if (strlen(shown) <= LONGEST_INLINE && strchr(shown, '\n') == NULL && !needs_name) {
        return shown;
    }
    add_input(writer, param->name, shown);
    return param->name;
}

static void append_call(const CallWriter *writer, const Call *call) {
    const Function *function = call->function;
    if (call->name != NULL) {
        g_string_append_printf(writer->text, "%s = ", call->name);
    }
    g_string_append_printf(writer->text, "%s(", function->name);
    for (size_t i = 0; i < function->param_count; i++) {
        g_string_append_printf(writer->text, "%s%s", i > 0 ? ", " : "",
                               argument_text(writer, &function->params[i], &call->args[i]));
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
        } else if (call->function->role == ROLE_GRADED) {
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
