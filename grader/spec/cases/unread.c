/* Finds the fields that `...` leaves unjudged in every answer of a call. They are not even read: a
 * right solution may leave a pointer there unset. */
#include "spec/loader.h"
#include "value/shape.h"

static const Value ALL_IS_READ = {.kind = VALUE_NULL};

static Value unread_in(Arena *arena, const Type *type, GPtrArray *values);

static Value unread_of_items(Arena *arena, const Type *type, GPtrArray *lists, int field) {
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint i = 0; i < lists->len; i++) {
        const Value *list = lists->pdata[i];
        for (size_t k = 0; list->kind == VALUE_LIST && k < list->count; k++) {
            if (field == NO_FIELD || k == (size_t)field) {
                g_ptr_array_add(items, (void *)&list->items[k]);
            }
        }
    }
    bool is_unjudged = field != NO_FIELD && items->len > 0;
    for (guint i = 0; i < items->len; i++) {
        is_unjudged = is_unjudged && ((const Value *)items->pdata[i])->kind == VALUE_UNSET;
    }
    /* A number is safe to read, and may be a length or a tag. */
    const Type *item = type_of_item(type, (size_t)MAX(field, 0));
    return is_unjudged && !type_is_number(type_dereferenced(item)) && !item->is_ignored &&
                   item->when.count == 0
               ? (Value){.kind = VALUE_UNSET}
               : unread_in(arena, item, items);
}

static Value list_unless_all_is_read(const Value *items, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (items[i].kind != VALUE_NULL) {
            return value_list(items, count);
        }
    }
    return ALL_IS_READ;
}

static Value unread_in(Arena *arena, const Type *type, GPtrArray *values) {
    Form form = values->len > 0 && !type->is_node ? type_form(type) : FORM_NONE;
    if (form == FORM_ARRAY || form == FORM_POINTER) {
        return unread_of_items(arena, type, values, NO_FIELD);
    }
    if (form != FORM_STRUCT) {
        return ALL_IS_READ;
    }
    Value *fields = ARENA_NEW(arena, Value, type->field_count);
    for (size_t i = 0; i < type->field_count; i++) {
        fields[i] = unread_of_items(arena, type, values, (int)i);
    }
    return list_unless_all_is_read(fields, type->field_count);
}

/* The reference and a check may need any field. */
static Value unread_of_part(Arena *arena, const Call *call, const Check *check, size_t part) {
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    bool is_needed =
        (part != PART_RESULT && part < PART_PARAMS) || check_binds(check, BIND_ACTUAL, part);
    for (size_t i = 0; i < call->answer_count + (call->failure != NULL); i++) {
        const Value *value = &(i < call->answer_count ? call->answers[i] : call->failure)[part];
        is_needed |= value->kind == VALUE_REFERENCE;
        g_ptr_array_add(values, (void *)value);
    }
    return is_needed ? ALL_IS_READ : unread_in(arena, type_of_part(call->function, part), values);
}

void unread_find(Arena *arena, const Check *check, Call *call) {
    size_t count = part_count(call->function);
    Value *parts = ARENA_NEW(arena, Value, count + 1);
    for (size_t part = 0; part < count; part++) {
        parts[part] = unread_of_part(arena, call, check, part);
    }
    parts[count] = list_unless_all_is_read(parts, count);
    call->unread = parts[count].kind == VALUE_LIST ? &parts[count] : NULL;
}
