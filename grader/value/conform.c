#include "value/conform.h"

#include "value/extent.h"
#include "value/shape.h"

#include <math.h>

/* Nodes wait their turn here, so that a long list needs no deep recursion. */
typedef struct {
    bool allows_unset;
    GHashTable *types; /* of the nodes that have come up, by their fields; NULL until one has */
    GQueue waiting;    /* their fields */
} Conformity;

static bool conforms(Conformity *walk, const Type *type, const Value *value, const Siblings *room,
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

static bool elements_conform(Conformity *walk, const Type *type, const Value *value,
                             const Siblings *room, const Siblings *siblings) {
    if (value->kind != VALUE_LIST || !count_conforms(type, value->count, room, siblings)) {
        return false;
    }
    for (size_t i = 0; i < value->count; i++) {
        if (!conforms(walk, type->element, &value->items[i], siblings, siblings)) {
            return false;
        }
    }
    return true;
}

static bool fields_conform(Conformity *walk, const Type *type, const Value *values) {
    Siblings fields = {.record = type, .values = values};
    for (size_t i = 0; i < type->field_count; i++) {
        const Type *field = type->fields[i].type;
        bool is_unset = values[i].kind == VALUE_UNSET;
        if (field_counts(type, values, i) ? !(is_unset && field->is_ignored) &&
                                                !conforms(walk, field, &values[i], &fields, &fields)
                                          : !is_unset) {
            return false;
        }
    }
    return true;
}

/* A check may call it, so a student must not be able to name just any function. */
static bool is_choice(const Type *callback, const Value *name) {
    bool is_one = false;
    for (size_t i = 0; i < callback->enumerator_count; i++) {
        is_one |= bytes_equal(bytes_of(callback->enumerators[i].name), value_bytes(name));
    }
    return is_one;
}

/* A node must be of one type wherever it comes up. */
static bool node_conforms(Conformity *walk, const Type *type, const Value *value) {
    walk->types = walk->types != NULL ? walk->types : g_hash_table_new(NULL, NULL);
    const Type *known = g_hash_table_lookup(walk->types, value->items);
    if (known == NULL) {
        g_hash_table_insert(walk->types, (void *)value->items, (void *)type);
        g_queue_push_tail(&walk->waiting, (void *)value->items);
    }
    return value->count == type->field_count && g_hash_table_size(walk->types) <= MAX_NODES &&
           (known == NULL || known->fields == type->fields);
}

/* The outermost length is worked out from `room`, and all others from `siblings`. The two differ
 * for a parameter: its room was fixed before the call, but the call may change the other
 * lengths. */
static bool conforms(Conformity *walk, const Type *type, const Value *value, const Siblings *room,
                     const Siblings *siblings) {
    if (value->kind == VALUE_NULL || value->kind == VALUE_UNSET) {
        return value->kind == VALUE_NULL ? type_can_be_null(type) : walk->allows_unset;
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
        return elements_conform(walk, type, value, room, siblings);
    case FORM_POINTER:
        return value->kind == VALUE_LIST && value->count == 1 &&
               conforms(walk, type->element, value->items, siblings, siblings);
    case FORM_LINKED:
        return value->kind == VALUE_LINK && node_conforms(walk, type->element, value);
    case FORM_STRUCT:
        return type->is_node ? value->kind == VALUE_NODE && node_conforms(walk, type, value)
                             : value->kind == VALUE_LIST && value->count == type->field_count &&
                                   fields_conform(walk, type, value->items);
    case FORM_FUNCTION:
        return value->kind == VALUE_HANDLE ||
               (value->kind == VALUE_STRING && is_choice(type, value));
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
    Conformity walk = {.allows_unset = scope->allows_unset};
    bool ok = conforms(&walk, type, value, is_result ? &after : &before, &after);
    for (const Value *fields = NULL; (fields = g_queue_pop_head(&walk.waiting)) != NULL;) {
        ok = ok && fields_conform(&walk, g_hash_table_lookup(walk.types, fields), fields);
    }
    g_clear_pointer(&walk.types, g_hash_table_unref);
    return ok;
}
