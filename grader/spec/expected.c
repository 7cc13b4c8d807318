/* What a case expects of one part of a call: a value, a text or files. */
#include "literal/literal.h"
#include "spec/loader.h"

enum { MAX_OUTPUT_FILES = 64 };

static bool read_text(const AnswerReader *reader, const Node *node, Value *value) {
    *value = value_string(node->text);
    if (reader->comparison->text != TEXT_PATTERN) {
        return node->kind == NODE_SCALAR || node_fail_wanted(node, "a text", reader->error);
    }
    const char *pattern = NULL;
    if (!node_text(node, &pattern, reader->error)) {
        return false;
    }
    size_t length = strlen(pattern);
    while (length > 0 && strchr("\r\n", pattern[length - 1]) != NULL) {
        length--;
    }
    /* It is matched inside a group, whose end a comment or an open \Q would swallow. */
    g_autofree char *grouped = g_strdup_printf("(?:%.*s)", (int)length, pattern);
    GRegexCompileFlags flags = g_utf8_validate(pattern, -1, NULL) ? 0 : G_REGEX_RAW;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GRegex) alone = g_regex_new(pattern, flags, 0, &cause);
    g_autoptr(GRegex) regex = alone != NULL ? g_regex_new(grouped, flags, 0, &cause) : NULL;
    return regex != NULL || node_fail(node, reader->error, "bad pattern: %s", cause->message);
}

/* The first `writes` of a call says which files are collected. */
static bool read_file_names(const AnswerReader *reader, const Node *node, size_t count) {
    Call *call = reader->call;
    bool is_first = call->output_files == NULL;
    if (is_first) {
        call->output_files = ARENA_NEW(reader->loader->arena, const char *, count + 1);
    }
    for (size_t i = 0; i < count; i++) {
        const Node *name = node->kind == NODE_MAP ? node->keys[i] : node_item(node, i);
        if (!node_file_name(name, reader->error)) {
            return false;
        }
        if (!g_strv_contains(call->output_files, name->text.data)) {
            if (!is_first) {
                count = 0;
                break;
            }
            call->output_files[call->output_file_count++] = name->text.data;
        }
    }
    return (count > 0 && count == call->output_file_count) ||
           node_fail(node, reader->error,
                     "name each file once, and the same files in every right answer");
}

static bool read_writes(const AnswerReader *reader, const Node *node, Value *value) {
    size_t count = node->kind == NODE_MAP ? node->count : node_item_count(node);
    if (count > MAX_OUTPUT_FILES) {
        return node_fail(node, reader->error, "past the limit of %d files", MAX_OUTPUT_FILES);
    }
    if (!read_file_names(reader, node, count)) {
        return false;
    }
    Value *items = ARENA_NEW(reader->loader->arena, Value, count);
    *value = value_list(items, count);
    for (size_t i = 0; i < count; i++) {
        const Node *content = node_get(node, reader->call->output_files[i]);
        if (content == NULL) {
            items[i].kind = VALUE_REFERENCE;
        } else if (node_is_null(content) && content->text.size > 0) {
            items[i].kind = VALUE_NULL;
        } else if (!read_text(reader, content, &items[i])) {
            return false;
        }
    }
    return true;
}

static bool read_alias(const AnswerReader *reader, const Node *node, Value *value) {
    const Function *function = reader->call->function;
    Value *items = ARENA_NEW(reader->loader->arena, Value, ALIAS_ITEMS);
    *value = (Value){.kind = VALUE_ALIAS, .count = ALIAS_ITEMS, .items = items};
    items[ALIAS_OFFSET] = value_int(0);
    if (!node_check_keys(node, WORDS("same_as", "offset"), reader->error) ||
        !setting_integer(node, "offset", 0, INT32_MAX, &items[ALIAS_OFFSET].integer,
                         reader->error)) {
        return false;
    }
    int index = param_named(function, node_get(node, "same_as"), reader->error);
    items[ALIAS_PARAM] = value_int(index);
    return index >= 0 && ((function->result->kind == TYPE_POINTER &&
                           function->params[index].type->kind == TYPE_POINTER) ||
                          node_fail(node, reader->error,
                                    "'same_as' needs a result and a parameter that are both "
                                    "pointers, and not handles"));
}

static bool read_literal(const AnswerReader *reader, const Type *type, const Node *node,
                         Value *value) {
    bool is_quoted_string = type_form(type) == FORM_STRING && !node->is_plain;
    if (type_can_be_null(type) && !is_quoted_string && strcmp(node->text.data, "not_null") == 0) {
        value->kind = VALUE_HANDLE;
        return true;
    }
    if (type_form(type) == FORM_HANDLE) {
        value->kind = VALUE_NULL;
        return node_is_null(node) ||
               node_fail_wanted(node, "null or not_null for a handle", reader->error);
    }
    const Loader *loader = reader->loader;
    return literal_read(loader->arena, &loader->assignment->grid, type, node, value, reader->error);
}

static bool read_result(const AnswerReader *reader, const Node *node, Value *value) {
    const Function *function = reader->call->function;
    if (function->role == ROLE_PROGRAM) {
        *value = is_any_status(node) ? (Value){.kind = ANY_STATUS} : value_int(0);
        return is_any_status(node) || node_integer(node, 0, 255, &value->integer, reader->error);
    }
    if (function->result->kind == TYPE_VOID) {
        return node_fail(node, reader->error, "%s returns nothing", function->name);
    }
    return node_get(node, "same_as") != NULL ? read_alias(reader, node, value)
                                             : read_literal(reader, function->result, node, value);
}

bool expected_read(const AnswerReader *reader, size_t part, const Node *node, Value *value) {
    switch (part) {
    case PART_RESULT:
        return read_result(reader, node, value);
    case PART_STDOUT:
    case PART_STDERR:
        return read_text(reader, node, value);
    case PART_FILES:
        return read_writes(reader, node, value);
    default:
        return read_literal(reader, type_of_part(reader->call->function, part), node, value);
    }
}
