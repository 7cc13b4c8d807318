#include "value/conform.h"

#include "value/extent.h"
#include "value/shape.h"

#include <math.h>

static bool conforms(const Type *type, const Value *value, const Siblings *room,
                     const Siblings *siblings);

static bool string_conforms(const Type *type, const Value *value, const Siblings *siblings) {
    size_t room = 0;
    return value->kind == VALUE_STRING &&
           (value->count == 0 || memchr(value->bytes, '\0', value->count) == NULL) &&
           (!extent_length(&type->length, siblings, &room) || value->count < room);
}

static bool count_conforms(const Type *type, size_t count, const Siblings *room,
                           const Siblings *siblings) {
    size_t length = 0;
    bool has_length = extent_length(&type->length, room, &length);
    if (!type->filled.is_given || (siblings->record == NULL && siblings->changed == NULL)) {
        return !has_length || count == length;
    }
    size_t filled = 0;
    return (!has_length || count <= length) &&
           (!extent_length(&type->filled, siblings, &filled) || count == filled);
}

static bool elements_conform(const Type *type, const Value *value, const Siblings *room,
                             const Siblings *siblings) {
    if (value->kind != VALUE_LIST || !count_conforms(type, value->count, room, siblings)) {
        return false;
    }
    for (size_t i = 0; i < value->count; i++) {
        if (!conforms(type->element, &value->items[i], siblings, siblings)) {
            return false;
        }
    }
    return true;
}

static bool fields_conform(const Type *type, const Value *value) {
    if (value->kind != VALUE_LIST || value->count != type->field_count) {
        return false;
    }
    Siblings fields = {.record = type, .values = value->items};
    for (size_t i = 0; i < value->count; i++) {
        if (!conforms(type->fields[i].type, &value->items[i], &fields, &fields)) {
            return false;
        }
    }
    return true;
}

/* The outermost length is worked out from `room`, and all others from `siblings`. The two differ
 * for a parameter: its room was fixed before the call, but the call may change the other
 * lengths. */
static bool conforms(const Type *type, const Value *value, const Siblings *room,
                     const Siblings *siblings) {
    if (value->kind == VALUE_NULL) {
        return type_can_be_null(type);
    }
    switch (type_form(type)) {
    case FORM_INTEGER:
        return value->kind == VALUE_INT && type_holds(type, value->integer);
    case FORM_REAL:
        return value->kind == VALUE_FLOAT && (type->size > sizeof(float) || isnan(value->real) ||
                                              (double)(float)value->real == value->real);
    case FORM_STRING:
        return string_conforms(type, value, room);
    case FORM_ARRAY:
        return elements_conform(type, value, room, siblings);
    case FORM_POINTER:
    case FORM_LINKED:
        return value->kind == VALUE_LIST && value->count == 1 &&
               conforms(type->element, value->items, siblings, siblings);
    case FORM_STRUCT:
        return fields_conform(type, value);
    case FORM_HANDLE:
        return value->kind == VALUE_HANDLE;
    case FORM_NONE:
        break;
    }
    return false;
}

static bool alias_conforms(const Value *alias, const Function *function) {
    if (function == NULL || alias->count != ALIAS_ITEMS) {
        return false;
    }
    const Value *param = &alias->items[ALIAS_PARAM];
    return param->kind == VALUE_INT && (uint64_t)param->integer < function->param_count &&
           type_can_be_null(function->params[param->integer].type) &&
           alias->items[ALIAS_OFFSET].kind == VALUE_INT;
}

bool value_conforms(const Type *type, const Value *value, const Scope *scope) {
    Siblings before = {.function = scope->function, .values = scope->args};
    Siblings after = before;
    if (scope->parts != NULL) {
        after.changed = &scope->parts[PART_PARAMS];
        after.result = &scope->parts[PART_RESULT];
    }
    if (value->kind == VALUE_ALIAS) {
        if (!type_can_be_null(type) || !alias_conforms(value, scope->function)) {
            return false;
        }
        value = value_content(value);
        if (value->kind == VALUE_UNSET) {
            return true;
        }
    }
    /* An argument's room was fixed before the call. A result's length is known only after it. */
    bool is_result = scope->function != NULL && type == scope->function->result;
    return conforms(type, value, is_result ? &after : &before, &after);
}
