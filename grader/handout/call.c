/* One call of an example as C: its arguments, the call, and what is expected of it. */
#include "base/text.h"
#include "handout/code.h"
#include "literal/path.h"
#include "yaml/setting.h"

#include <inttypes.h>

/* One call of an example, and what its arguments and result are called in the code. */
typedef struct {
    const CodeWriter *writer;
    const Call *call;
    Siblings siblings;
    const char *arguments[MAX_PARAMS];
    const char *result;
} CallSite;

static const char *stream_code(size_t part) {
    return part == PART_STDOUT ? "PRINTED" : "PRINTED_ERRORS";
}

/* The variable for what has a name. It ends in the call's number, because the name may be used
 * again by a later call, or by a parameter. */
static const char *variable_for(Arena *arena, const Case *item, size_t index, size_t part) {
    const char *name = call_name(&item->calls[index], part);
    return g_regex_match_simple("^[A-Za-z]\\w*\\z", name, G_REGEX_RAW, 0)
               ? arena_printf(arena, "%s_%zu", name, index + 1)
               : arena_printf(arena, "kept_%zu_%zu", index + 1, part);
}

static const char *named_code(const CallSite *site, const Case *item, const Param *param,
                              Named named) {
    Arena *arena = site->writer->arena;
    const char *name = variable_for(arena, item, named.call, named.part);
    if (named.passing != PASS_ITSELF) {
        return arena_printf(arena, "(%s%s)", named.passing == PASS_ADDRESS ? "&" : "*", name);
    }
    bool is_cast =
        type_of_part(item->calls[named.call].function, named.part)->kind != param->type->kind &&
        param->type->kind == TYPE_POINTER;
    return is_cast ? arena_printf(arena, "((%s)%s)", param->type->name, name) : name;
}

static void set_argument(CallSite *site, size_t index, const char *code) {
    const CodeWriter *writer = site->writer;
    const Param *param = &site->call->function->params[index];
    const char *declaration =
        code_declaration(writer, param->type, &site->siblings, site->arguments[index]);
    if (!param->is_global) {
        code_line(writer, "%s = %s;", declaration, code);
    } else if (param->type->kind == TYPE_ARRAY) {
        code_line(writer, "STORE(&%s, %s);", param->name, code);
    } else {
        code_line(writer, "%s = %s;", param->name, code);
    }
}

/* An argument that is a node of another comes after it. */
static void declare_arguments(CallSite *site, const Case *item, size_t number) {
    const CodeWriter *writer = site->writer;
    const Function *function = site->call->function;
    for (size_t i = 0; i < function->param_count; i++) {
        const char *name = function->params[i].name;
        bool clashes = !function->params[i].is_global &&
                       (strcmp(name, function->name) == 0 ||
                        g_strv_contains(WORDS("some", "result", "nodes"), name));
        site->arguments[i] = arena_printf(writer->arena, "%s%s", name, clashes ? "_" : "");
    }
    for (size_t n = 0; n < 2 * function->param_count; n++) {
        size_t i = n % function->param_count;
        const Param *param = &function->params[i];
        const Value *value = &site->call->args[i];
        const char *path =
            path_to_argument(writer->arena, function, site->call->args, site->arguments, i);
        if ((path != NULL) != (n > i)) {
            continue;
        }
        if (param->is_global) {
            code_line(writer, "extern %s;",
                      code_declaration(writer, param->type, &site->siblings, param->name));
        }
        const char *named = value->kind == VALUE_NAMED
                                ? named_code(site, item, param, named_unpack(value->integer))
                                : NULL;
        if (named != NULL && !param->is_global) {
            site->arguments[i] = named;
        } else if (!param->is_global || value->kind != VALUE_UNSET) {
            set_argument(site, i,
                         named != NULL  ? named
                         : path != NULL ? path
                                        : code_value(writer, param->type, value, &site->siblings));
        }
        if (call_name(site->call, PART_PARAMS + i) != NULL) {
            code_line(writer, "%s = %s;",
                      variable_for(writer->arena, item, number, PART_PARAMS + i),
                      site->arguments[i]);
        }
    }
}

/* Whether C has a `void *` where the shape has another pointer, somewhere below the top. */
static bool hides_void_pointer(const Type *type) {
    return type->element != NULL &&
           (type->element->is_void_pointer || hides_void_pointer(type->element));
}

static const char *call_code(Arena *arena, const Function *function, const char **arguments) {
    const char *text = "";
    for (size_t i = 0; i < function->param_count && !function->params[i].is_global; i++) {
        text = arena_printf(arena, "%s%s%s%s", text, i > 0 ? ", " : "",
                            hides_void_pointer(function->params[i].type) ? "(void *)" : "",
                            arguments[i]);
    }
    return function->role == ROLE_LOOK
               ? text
               : arena_printf(arena, "%s%s(%s)",
                              hides_void_pointer(function->result) ? "(void *)" : "",
                              function->name, text);
}

bool call_expects(const Call *call, size_t part) {
    bool found = false;
    for (size_t i = 0; i < call->answer_count; i++) {
        found = found || call->answers[i][part].kind != VALUE_UNSET;
    }
    return found;
}

static void write_invocation(CallSite *site, const Check *check) {
    const CodeWriter *writer = site->writer;
    const Call *call = site->call;
    for (size_t i = 0; i < call->input_files.count; i++) {
        const File *file = &call->input_files.items[i];
        code_line(writer, "GIVE_FILE(%s, %s);", text_quoted(writer->arena, bytes_of(file->name)),
                  code_text(writer, file->content));
    }
    if (call->input.size > 0) {
        code_line(writer, "GIVE_INPUT(%s);", code_text(writer, call->input));
    }
    bool captures = false;
    static const size_t STREAMS[] = {PART_STDOUT, PART_STDERR};
    for (size_t i = 0; i < G_N_ELEMENTS(STREAMS); i++) {
        size_t part = STREAMS[i];
        if (call_expects(call, part) || check_binds(check, BIND_ACTUAL, part)) {
            code_line(writer, "START_CAPTURE(%s);", part == PART_STDOUT ? "stdout" : "stderr");
            captures = true;
        }
    }
    bool judges_errno =
        call_expects(call, PART_ERRNO) || check_binds(check, BIND_ACTUAL, PART_ERRNO);
    if (judges_errno) {
        code_line(writer, "errno = 0;");
    }
    const char *code = call_code(writer->arena, call->function, site->arguments);
    if (call->function->result->kind == TYPE_VOID) {
        code_line(writer, "%s;", code);
    } else {
        code_line(writer, "%s = %s;",
                  call->name != NULL ? site->result
                                     : code_declaration(writer, call->function->result,
                                                        &site->siblings, site->result),
                  code);
    }
    if (judges_errno) {
        code_line(writer, "int errno_afterwards = errno;");
    }
    if (captures) {
        code_line(writer, "END_CAPTURE();");
    }
}

static void expect_text(const CodeWriter *writer, const char *place, const Value *value) {
    static const char *const MODES[] = {[TEXT_LINES] = "BY_LINES",
                                        [TEXT_TRIMMED] = "TRIMMED",
                                        [TEXT_EXACT] = "EXACTLY",
                                        [TEXT_TOKENS] = "BY_WORDS"};
    if (value->kind == VALUE_STRING) {
        code_line(writer, "EXPECT_TEXT(%s, %s, %s%s);", place,
                  code_text(writer, value_bytes(value)), MODES[writer->comparison->text],
                  writer->comparison->ignore_case ? " | IN_ANY_CASE" : "");
    } else if (value->kind == VALUE_NULL) {
        code_line(writer, "EXPECT_NULL(%s);", place);
    }
}

static const char *place_of_part(const CallSite *site, size_t part) {
    if (part_param(site->call->function, part) != NULL) {
        return site->arguments[part - PART_PARAMS];
    }
    return part == PART_RESULT  ? site->result
           : part == PART_ERRNO ? "errno_afterwards"
                                : stream_code(part);
}

static void expect_part(const CallSite *site, size_t part, const Value *value) {
    const CodeWriter *writer = site->writer;
    if (part == PART_FILES) {
        for (size_t i = 0; value->kind == VALUE_LIST && i < value->count; i++) {
            const char *name = text_quoted(writer->arena, bytes_of(site->call->output_files[i]));
            expect_text(writer, arena_printf(writer->arena, "FILE_TEXT(%s)", name),
                        &value->items[i]);
        }
    } else if (part == PART_STDOUT || part == PART_STDERR) {
        expect_text(writer, stream_code(part), value);
    } else if (value->kind == VALUE_ALIAS) {
        int64_t offset = value->items[ALIAS_OFFSET].integer;
        code_line(writer, "EXPECT_SAME(%s, %s%s);", site->result,
                  site->arguments[value->items[ALIAS_PARAM].integer],
                  offset != 0 ? arena_printf(writer->arena, " + %" PRId64, offset) : "");
    } else {
        code_expect(writer, place_of_part(site, part), type_of_part(site->call->function, part),
                    value, writer->comparison->any_order);
    }
}

static void write_answer(const CallSite *site, const Check *check, const Value *parts) {
    const Function *function = site->call->function;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t part = 0; part < part_count(function); part++) {
            if (holds_one_number(type_of_part(function, part)) == (pass == 0) &&
                !check_binds(check, BIND_EXPECTED, part)) {
                expect_part(site, part, &parts[part]);
            }
        }
    }
}

static void write_answers(const CallSite *site, const Check *check) {
    size_t start = site->writer->out->len;
    for (size_t i = 0; i < site->call->answer_count; i++) {
        if (i > 0) {
            code_line(site->writer, "OR_ELSE();");
        }
        write_answer(site, check, site->call->answers[i]);
    }
    if (site->writer->out->len > start) {
        code_line(site->writer, "VERDICT();");
    }
}

static void write_unchanged(const CallSite *site) {
    const Function *function = site->call->function;
    for (size_t i = 0; i < function->param_count; i++) {
        const Type *type = function->params[i].type;
        const Value *value = &site->call->args[i];
        bool is_read_only =
            type->kind == TYPE_POINTER && type->element->is_const &&
            (type_is_number(type->element) || type_form(type->element) == FORM_HANDLE);
        if (function->params[i].mode == PARAM_IN &&
            (type->kind == TYPE_POINTER || function->params[i].is_global) && !is_read_only &&
            value_has_data(value) &&
            path_to_argument(site->writer->arena, function, site->call->args, NULL, i) == NULL) {
            CodeWriter exact = *site->writer;
            exact.comparison = &(Comparison){.tolerance = 0};
            code_expect(&exact, site->arguments[i], type, value, false);
            code_line(&exact, "VERDICT_UNCHANGED(%s);", site->arguments[i]);
        }
    }
}

static const char *binding_code(const CallSite *site, Binding binding) {
    const CodeWriter *writer = site->writer;
    const Call *call = site->call;
    if (binding.kind == BIND_STDIN) {
        return code_text(writer, call->input);
    }
    if (binding.kind == BIND_ACTUAL) {
        return place_of_part(site, binding.index);
    }
    if (binding.kind == BIND_EXPECTED && binding.index == PART_STDOUT) {
        return code_text(writer, value_bytes(&call->answers[0][PART_STDOUT]));
    }
    bool is_argument = binding.kind == BIND_ARGUMENT;
    const Value *value =
        is_argument ? &call->args[binding.index] : value_content(&call->answers[0][binding.index]);
    if (value->kind == VALUE_NAMED || (is_argument && value->kind == VALUE_UNSET)) {
        return site->arguments[binding.index];
    }
    size_t part = binding.index + (is_argument ? PART_PARAMS : 0);
    return code_value(writer, type_of_part(call->function, part), value, &site->siblings);
}

static void write_check(const CallSite *site, const Check *check) {
    const char *arguments[MAX_PARAMS];
    for (size_t i = 0; i < check->function->param_count; i++) {
        arguments[i] = binding_code(site, check->bindings[i]);
    }
    code_line(site->writer, "VERDICT_OF(%s);",
              call_code(site->writer->arena, check->function, arguments));
}

/* A named result is for later calls, which may release it themselves. */
static void write_release(const CallSite *site) {
    const Function *function = site->call->function;
    if (function->release == RELEASE_NONE || site->call->name != NULL) {
        return;
    }
    const char *code =
        arena_printf(site->writer->arena, "__builtin_free((void *)%s)", site->result);
    if (function->release == RELEASE_FUNCTION) {
        const char *arguments[MAX_PARAMS];
        for (size_t i = 0;
             i < function->releaser->param_count && !function->releaser->params[i].is_global; i++) {
            int index = function->releaser_args[i];
            arguments[i] =
                index != EXTENT_RESULT
                    ? site->arguments[index]
                    : arena_printf(site->writer->arena, "%s%s",
                                   function->is_released_by_address ? "&" : "", site->result);
        }
        code_line(site->writer, "NEEDS(%s);", function->releaser->name);
        code = call_code(site->writer->arena, function->releaser, arguments);
    }
    if (!type_can_be_null(function->result)) {
        code_line(site->writer, "%s;", code);
    } else {
        code_line(site->writer, "if (%s != NULL) { %s; }", site->result, code);
    }
}

void code_call(const CodeWriter *outer, const Case *item, size_t index) {
    const Call *call = &item->calls[index];
    const Check *check = index + 1 == item->call_count ? item->check : NULL;
    CodeWriter writer = *outer;
    CallSite site = {
        &writer, call, {.function = call->function, .values = call->args}, {0}, "result"};
    for (size_t part = 0; part < part_count(call->function); part = MAX(part + 1, PART_PARAMS)) {
        if (call_name(call, part) != NULL) {
            const char *name = variable_for(writer.arena, item, index, part);
            site.result = part == PART_RESULT ? name : site.result;
            code_line(
                outer, "%s;",
                code_declaration(outer, type_of_part(call->function, part), &site.siblings, name));
        }
    }
    if (item->call_count > 1) {
        code_line(outer, "{");
        writer.depth++;
    }
    if (call->function->role == ROLE_GRADED) {
        code_line(&writer, "NEEDS(%s);", call->function->name);
    }
    declare_arguments(&site, item, index);
    write_invocation(&site, check);
    write_answers(&site, check);
    write_unchanged(&site);
    if (check != NULL) {
        write_check(&site, check);
    }
    write_release(&site);
    if (item->call_count > 1) {
        code_line(outer, "}");
    }
}
