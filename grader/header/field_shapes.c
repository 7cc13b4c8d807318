#include "header/field_shapes.h"

#include "literal/scalar.h"
#include "value/nodes.h"

static bool apply_condition(Arena *arena, const Type *record, Type *type, const Shape *shape,
                            GError **error) {
    Condition *when = &type->when;
    if (!sibling_find(arena, shape->node, &(Siblings){.record = record}, shape->tag, &when->tag,
                      error)) {
        return false;
    }
    const Field *tag = &record->fields[when->tag];
    if (!type_is_integral(tag->type) || tag->union_number != 0 || tag->type == type) {
        return node_fail(shape->node, error,
                         "'%s' cannot be a tag: that is an enum or an integer beside the union",
                         tag->name);
    }
    when->count = g_strv_length(shape->tag_values);
    int64_t *values = ARENA_NEW(arena, int64_t, when->count);
    when->values = values;
    for (size_t i = 0; i < when->count; i++) {
        Node word = {NODE_SCALAR, shape->node->file, shape->node->line, shape->node->column,
                     .text = bytes_of(shape->tag_values[i])};
        if (word.text.size == strlen("'c'") && word.text.data[0] == '\'') {
            word.text = arena_bytes(arena, (Bytes){word.text.data + 1, 1});
        }
        Value value;
        if (!scalar_read(arena, tag->type, &word, &value, error)) {
            return false;
        }
        values[i] = value.integer;
    }
    return true;
}

static bool apply_link(Arena *arena, const Type *record, size_t index, const Shape *shape,
                       GError **error) {
    Type *type = (Type *)record->fields[index].type;
    type->link = shape->link;
    if (shape->link_source == NULL) {
        return is_self_link(record, index) ||
               node_fail(shape->node, error, "only a pointer to a %s can point back or forward",
                         record->name);
    }
    if (!sibling_find(arena, shape->node, &(Siblings){.record = record}, shape->link_source,
                      &type->link_source, error)) {
        return false;
    }
    const Type *source = record->fields[type->link_source].type;
    if (shape->link == LINK_COUNT) {
        return (type->kind == TYPE_INT && source->element != NULL) ||
               node_fail(shape->node, error,
                         "a count is an integer, of the nodes behind a pointer");
    }
    return (type->kind == TYPE_POINTER && source->kind == TYPE_POINTER && source != type &&
            type->element->fields != NULL && type->element->fields == source->element->fields) ||
           node_fail(shape->node, error, "this and '%s' must point to nodes of one kind",
                     shape->link_source);
}

bool field_shape_apply(Arena *arena, const Type *record, size_t index, const Shape *shape,
                       GError **error) {
    Type *type = (Type *)record->fields[index].type;
    type->is_ignored = shape->is_ignored;
    return (!shape->has_link || apply_link(arena, record, index, shape, error)) &&
           (shape->tag == NULL || apply_condition(arena, record, type, shape, error));
}

void field_shapes_by_name(const Type *record) {
    static const char *const BACK[] = {"prev", "previous", "parent", "back", NULL};
    size_t links = 0;
    for (size_t i = 0; i < record->field_count; i++) {
        const Type *type = record->fields[i].type;
        while (type->element != NULL) {
            type = type->element;
        }
        links += type->fields == record->fields;
    }
    for (size_t i = 0; i < record->field_count && links > 1; i++) {
        if (is_self_link(record, i) && g_strv_contains(BACK, record->fields[i].name)) {
            ((Type *)record->fields[i].type)->link = LINK_BACK;
        }
    }
}
