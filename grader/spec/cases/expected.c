/* What a case expects of one part of a call: a value, a text or files. */
#include "literal/literal.h"
#include "literal/path.h"
#include "spec/loader.h"
#include "value/extent.h"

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

/* What a `zeroed` parameter still holds where the answer leaves off. */
static void pad_with_zeros(Arena *arena, const Type *type, const Siblings *siblings, Value *value) {
    size_t length = type->field_count;
    bool has_length = type->kind == TYPE_STRUCT || extent_length(&type->length, siblings, &length);
    if (value->kind == VALUE_UNSET) {
        *value = type->kind == TYPE_POINTER && !(has_length && type->is_zeroed)
                     ? (Value){.kind = VALUE_NULL}
                 : type->is_string              ? value_string(bytes_of(""))
                 : type->kind == TYPE_FLOAT     ? (Value){.kind = VALUE_FLOAT}
                 : type_is_integral(type)       ? value_int(0)
                 : has_length && !type->is_node ? value_list(NULL, 0)
                                                : *value;
    }
    if (value->kind != VALUE_LIST || !has_length || type->filled.is_given ||
        value->count >= length || length > MAX_NODES) {
        return;
    }
    Value *items = ARENA_NEW(arena, Value, length);
    for (size_t i = 0; i < length; i++) {
        items[i] = i < value->count ? value->items[i] : items[i];
        if (type_of_item(type, i)->when.count == 0) {
            pad_with_zeros(arena, type_of_item(type, i), siblings, &items[i]);
        }
        items[i].is_implied = i >= value->count && type_is_array(type);
    }
    *value = value_list(items, length);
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
    const Call *call = reader->call;
    if (path_is_written(call->function, type, node)) {
        return path_follow(call->function, call->args, type, node, value, reader->error);
    }
    if (!literal_read_expected(loader->arena, &loader->assignment->grid, type, node, value,
                               reader->error)) {
        return false;
    }
    if (type->is_zeroed) {
        pad_with_zeros(loader->arena, type,
                       &(Siblings){.function = call->function, .values = call->args}, value);
    }
    return true;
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
        return expected_text(reader, node, value);
    case PART_FILES:
        return expected_files(reader, node, value);
    default:
        return read_literal(reader, type_of_part(reader->call->function, part), node, value);
    }
}
