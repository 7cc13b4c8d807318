/* Writes the EXPECT lines that compare a variable with a value, one piece at a time. */
#include "base/text.h"
#include "handout/code.h"

#include <math.h>

static void expect_value(const CodeWriter *writer, const char *place, const Type *type,
                         const Value *value, bool any_order);

/* `start` is the place with its "." or "->". Numbers come first, as they may be lengths or tags,
 * and back and last links once the nodes have their places. */
static void expect_fields(const CodeWriter *writer, const char *start, const Type *type,
                          const Value *value, bool has_links) {
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < value->count; i++) {
            const Field *field = &type->fields[i];
            int turn = holds_one_number(field->type) && field->type->when.count == 0 ? 0
                       : field->type->link == LINK_PLAIN                             ? 1
                                                                                     : 2;
            if (turn == pass && !field->type->is_ignored && (has_links || !is_self_link(type, i))) {
                expect_value(writer, arena_printf(writer->arena, "%s%s", start, field->name),
                             field->type, &value->items[i], false);
            }
        }
    }
}

/* Gives the index of the element to expect; close_element() must follow. */
static const char *open_element(CodeWriter *inner, size_t index, size_t count, bool any_order) {
    if (!any_order) {
        return arena_printf(inner->arena, "%zu", index);
    }
    code_line(inner, "FOR_SOME_ELEMENT(%zu, %zu) {", index, count);
    inner->depth++;
    return "some";
}

static void close_element(const CodeWriter *writer, bool any_order) {
    if (any_order) {
        code_line(writer, "}");
    }
}

static void expect_list(const CodeWriter *writer, const char *place, const Type *type,
                        const Value *value, bool any_order) {
    const char *next = type->element->fields[next_field(type->element)].name;
    Value nodes = list_nodes(writer->arena, type, value, &(const Value *){NULL});
    code_line(writer, "EXPECT_NODES(%s, %s, %zu);", place, next, nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        CodeWriter inner = *writer;
        const char *index = open_element(&inner, i, nodes.count, any_order);
        expect_fields(&inner,
                      arena_printf(writer->arena, "NODE_AT(%s, %s, %s)->", place, next, index),
                      type->element, &nodes.items[i], false);
        close_element(writer, any_order);
    }
}

/* Puts brackets around `*p`, so that "[", "." or "->" can follow it. */
static const char *as_operand(const CodeWriter *writer, const char *place) {
    return place[0] == '*' ? arena_printf(writer->arena, "(%s)", place) : place;
}

static void expect_elements(const CodeWriter *writer, const char *place, const Type *type,
                            const Value *value, bool any_order) {
    if (type_is_integral(type->element) && value->count > 0 && !any_order) {
        code_line(writer, "EXPECT_INTEGERS(%s, %s);", place,
                  code_elements(writer, type, value, value->count, NULL));
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        CodeWriter inner = *writer;
        const char *index = open_element(&inner, i, value->count, any_order);
        expect_value(&inner, arena_printf(writer->arena, "%s[%s]", place, index), type->element,
                     &value->items[i], false);
        close_element(writer, any_order);
    }
}

static void expect_array(const CodeWriter *writer, const char *place, const Type *type,
                         const Value *value, bool any_order) {
    const Extent *end = type->length.has_sentinel ? &type->length : &type->filled;
    if (type->kind == TYPE_POINTER && (value->count > 0 || end->has_sentinel)) {
        code_line(writer, "EXPECT_NOT_NULL(%s);", place);
    }
    place = as_operand(writer, place);
    expect_elements(writer, place, type, value, any_order);
    if (end->has_sentinel &&
        !(extent_is_constant(&type->length) && type->length.constant == (int64_t)value->count)) {
        const Field *field =
            end->sentinel_field != NO_FIELD ? &type->element->fields[end->sentinel_field] : NULL;
        const Type *last = field != NULL ? field->type : type->element;
        Value sentinel =
            type_is_integral(last) ? value_int(end->constant) : (Value){.kind = VALUE_NULL};
        expect_value(writer,
                     arena_printf(writer->arena, "%s[%zu]%s%s", place, value->count,
                                  field != NULL ? "." : "", field != NULL ? field->name : ""),
                     last, &sentinel, false);
    }
}

static void expect_pointee(const CodeWriter *writer, const char *place, const Type *element,
                           const Value *value) {
    code_line(writer, "EXPECT_NOT_NULL(%s);", place);
    if (type_form(element) == FORM_STRUCT) {
        expect_fields(writer, arena_printf(writer->arena, "%s->", as_operand(writer, place)),
                      element, value, true);
    } else {
        expect_value(writer, arena_printf(writer->arena, "*%s", place), element, value, false);
    }
}

/* Where sharing matters, a node that comes up again must be the one in its first place. */
static void expect_link(const CodeWriter *writer, const char *place, const Type *type,
                        const Value *value, bool any_order) {
    const char *first =
        writer->places != NULL ? g_hash_table_lookup(writer->places, value->items) : NULL;
    if (first != NULL) {
        code_line(writer, "EXPECT_SAME(%s, %s);", place, first);
    } else if (writer->places == NULL && next_field(type->element) != NO_FIELD) {
        expect_list(writer, place, type, value, any_order);
    } else {
        if (writer->places != NULL) {
            g_hash_table_insert(writer->places, (void *)value->items, (void *)place);
        }
        expect_pointee(writer, place, type->element, value);
    }
}

static void expect_value(const CodeWriter *writer, const char *place, const Type *type,
                         const Value *value, bool any_order) {
    if (!value_has_data(value)) {
        if (value->kind != VALUE_UNSET && !value_is_empty_array(value)) {
            code_line(writer, "EXPECT_%sNULL(%s);", value->kind == VALUE_NULL ? "" : "NOT_", place);
        }
        return;
    }
    any_order = any_order || type->is_unordered;
    place =
        type->is_void_pointer ? arena_printf(writer->arena, "((%s)%s)", type->name, place) : place;
    switch (type_form(type)) {
    case FORM_INTEGER:
        code_line(writer, "EXPECT_INTEGER(%s, %s);", place, code_number(writer, type, value));
        break;
    case FORM_REAL:
        code_line(writer, "EXPECT_REAL(%s, %s, %.15g);", place, code_number(writer, type, value),
                  comparison_tolerance(writer->comparison, type) /
                      (writer->comparison->is_absolute ? fmax(1, fabs(value->real)) : 1));
        break;
    case FORM_STRING:
        code_line(writer, "EXPECT_TEXT(%s, %s, EXACTLY%s);", place,
                  text_quoted(writer->arena, value_bytes(value)),
                  writer->comparison->ignore_case ? " | IN_ANY_CASE" : "");
        break;
    case FORM_ARRAY:
        expect_array(writer, place, type, value, any_order);
        break;
    case FORM_POINTER:
        expect_pointee(writer, place, type->element, value->items);
        break;
    case FORM_LINKED:
        expect_link(writer, place, type, value, any_order);
        break;
    case FORM_FUNCTION:
        code_line(writer, "EXPECT_SAME(%s, %s);", place, code_value(writer, type, value, NULL));
        break;
    case FORM_STRUCT:
        expect_fields(writer, arena_printf(writer->arena, "%s.", as_operand(writer, place)), type,
                      value, true);
        break;
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
}

void code_expect(const CodeWriter *writer, const char *place, const Type *type, const Value *value,
                 bool any_order) {
    g_autoptr(GHashTable) places =
        type->has_nodes && nodes_sharing_matters(type, value) ? g_hash_table_new(NULL, NULL) : NULL;
    CodeWriter inner = *writer;
    inner.places = places;
    expect_value(&inner, place, type, value, any_order);
}
