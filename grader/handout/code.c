#include "handout/code.h"

#include "base/text.h"
#include "value/compare.h"
#include "value/shape.h"
#include "value/show.h"

#include <inttypes.h>
#include <math.h>

enum { INDENT = 4, SHORT_TEXT = 40 };

void code_line(const Coder *coder, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(coder->out, "%*s", coder->depth * INDENT, "");
    g_string_append_vprintf(coder->out, format, arguments);
    g_string_append_c(coder->out, '\n');
    va_end(arguments);
}

const char *code_text(const Coder *coder, Bytes text) {
    if (text.size < SHORT_TEXT) {
        return text_quoted(coder->arena, text);
    }
    GString *out = g_string_new("");
    for (size_t start = 0, end = 0; start < text.size; start = end) {
        const char *feed = memchr(text.data + start, '\n', text.size - start);
        end = feed != NULL ? (size_t)(feed - text.data) + 1 : text.size;
        g_string_append_printf(out, "\n%*s%s", (coder->depth + 1) * INDENT, "",
                               text_quoted(coder->arena, (Bytes){text.data + start, end - start}));
    }
    return arena_own(coder->arena, g_string_free(out, FALSE), g_free);
}

bool holds_one_number(const Type *type) {
    return type_is_number(type_dereferenced(type));
}

static bool has_variable_length(const Type *type) {
    return type != NULL && ((type->kind == TYPE_ARRAY && type->length.factor_count > 0) ||
                            has_variable_length(type->element));
}

/* The rows of `int grid[rows][cols]` get their length only from the call. */
static const char *type_name(const Coder *coder, const Type *type, const Siblings *siblings) {
    if (!has_variable_length(type)) {
        return type->name;
    }
    size_t length = 0;
    extent_length(&type->length, siblings, &length);
    const char *element = type_name(coder, type->element, siblings);
    return type->kind == TYPE_ARRAY
               ? arena_printf(coder->arena, "__typeof__(%s)[%zu]", element, length)
               : arena_printf(coder->arena, "__typeof__(%s) *", element);
}

const char *code_declaration(const Coder *coder, const Type *type, const Siblings *siblings,
                             const char *name) {
    const char *spelt = type_name(coder, type, siblings);
    if (strpbrk(spelt, "([") != NULL) {
        return arena_printf(coder->arena, "__typeof__(%s) %s", spelt, name);
    }
    return arena_printf(coder->arena, g_str_has_suffix(spelt, "*") ? "%s%s" : "%s %s", spelt, name);
}

static const char *number_code(const Coder *coder, const Type *type, const Value *value) {
    Arena *arena = coder->arena;
    const char *shown = element_show(arena, coder->grid, type, value);
    if (value->kind == VALUE_FLOAT && !isfinite(value->real)) {
        return isnan(value->real) ? "__builtin_nan(\"\")"
               : value->real > 0  ? "__builtin_inf()"
                                  : "-__builtin_inf()";
    }
    if (value->kind == VALUE_FLOAT) {
        return shown[0] == '?'
                   ? arena_printf(arena, "%a", value->real)
                   : arena_printf(arena, "%s%s", shown, type->size == sizeof(float) ? "f" : "");
    }
    if (value->integer == INT64_MIN || (value->integer < 0 && !type->is_signed)) {
        return arena_printf(arena, "(%s)%" PRIu64 "u", type->name, (uint64_t)value->integer);
    }
    /* Without <stdbool.h>, or outside the header, a name would not be known. */
    bool is_unknown = type->kind == TYPE_BOOL && strstr(type->name, "_Bool") != NULL;
    return shown[0] == '?' || is_unknown ? arena_printf(arena, "%" PRId64, value->integer) : shown;
}

static const char *initializer(const Coder *coder, const Type *type, const Value *value,
                               const Siblings *siblings);

/* An unset value stands for `count` unset elements. */
static const char *elements(const Coder *coder, const Type *type, const Value *value, size_t count,
                            const Siblings *siblings) {
    GString *out = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        const Value *item = value->kind == VALUE_UNSET ? value : &value->items[i];
        g_string_append(out, i > 0 ? ", " : "");
        g_string_append(out, initializer(coder, type->element, item, siblings));
    }
    return arena_own(coder->arena, g_string_free(out, FALSE), g_free);
}

/* Rows that a function is to fill must be there for it. */
static bool is_row_pointer(const Type *type, const Siblings *siblings) {
    return type->kind == TYPE_POINTER && extent_length(&type->length, siblings, &(size_t){0});
}

static const char *pointer_code(const Coder *coder, const Type *type, const Value *value,
                                const Siblings *siblings) {
    size_t count = value->kind == VALUE_STRING ? value->count + 1 : value->count;
    if (value->kind != VALUE_LIST && !extent_length(&type->length, siblings, &count)) {
        count = MAX(count, 1);
    }
    if (value->kind == VALUE_STRING) {
        const char *text = text_quoted(coder->arena, value_bytes(value));
        return count <= value->count + 1
                   ? arena_printf(coder->arena, "NEW_STRING(%s)", text)
                   : arena_printf(coder->arena, "NEW_STRING_IN(%zu, %s)", count, text);
    }
    const char *element = type_name(coder, type->element, siblings);
    if (count == 0 || (value->kind == VALUE_UNSET && !is_row_pointer(type->element, siblings))) {
        return arena_printf(coder->arena, "ROOM_FOR(%zu, %s)", count, element);
    }
    return arena_printf(coder->arena, "NEW_ARRAY(%s, %s)", element,
                        elements(coder, type, value, count, siblings));
}

static const char *struct_code(const Coder *coder, const Type *type, const Value *value) {
    Siblings fields = {.record = type, .values = value->items};
    const char *text = "";
    for (size_t i = 0; i < value->count; i++) {
        text = arena_printf(coder->arena, "%s%s.%s = %s", text, i > 0 ? ", " : "",
                            type->fields[i].name,
                            initializer(coder, type->fields[i].type, &value->items[i], &fields));
    }
    return arena_printf(coder->arena, "{%s}", text);
}

static const char *initializer(const Coder *coder, const Type *type, const Value *value,
                               const Siblings *siblings) {
    if (value->kind == VALUE_NULL) {
        return "NULL";
    }
    bool is_in_place = type->kind == TYPE_ARRAY;
    switch (type_form(type)) {
    case FORM_INTEGER:
    case FORM_REAL:
        return number_code(coder, type, value);
    case FORM_STRING:
        return is_in_place ? text_quoted(coder->arena, value_bytes(value))
                           : pointer_code(coder, type, value, siblings);
    case FORM_ARRAY:
        return is_in_place ? arena_printf(coder->arena, "{%s}",
                                          elements(coder, type, value, value->count, siblings))
                           : pointer_code(coder, type, value, siblings);
    case FORM_POINTER:
    case FORM_LINKED:
        return pointer_code(coder, type, value, siblings);
    case FORM_STRUCT:
        return struct_code(coder, type, value);
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
    return "{}";
}

const char *code_value(const Coder *coder, const Type *type, const Value *value,
                       const Siblings *siblings) {
    const char *text = initializer(coder, type, value, siblings);
    return type_form(type) == FORM_STRUCT ? arena_printf(coder->arena, "(%s)%s", type->name, text)
                                          : text;
}

/* `start` is the place with its "." or "->". `link` is a field to leave out, or -1. */
static void expect_fields(const Coder *coder, const char *start, const Type *type,
                          const Value *value, int link) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < value->count; i++) {
            const Field *field = &type->fields[i];
            if (holds_one_number(field->type) == (pass == 0) && (int)i != link) {
                code_expect(coder, arena_printf(coder->arena, "%s%s", start, field->name),
                            field->type, &value->items[i], false);
            }
        }
    }
}

/* Gives the index of the element to expect; close_element() must follow. */
static const char *open_element(Coder *inner, size_t index, size_t count, bool any_order) {
    if (!any_order) {
        return arena_printf(inner->arena, "%zu", index);
    }
    code_line(inner, "FOR_SOME_ELEMENT(%zu, %zu) {", index, count);
    inner->depth++;
    return "some";
}

static void close_element(const Coder *coder, bool any_order) {
    if (any_order) {
        code_line(coder, "}");
    }
}

static void expect_linked(const Coder *coder, const char *place, const Type *type,
                          const Value *value, bool any_order) {
    int link = type_link_field(type);
    const char *next = type->element->fields[link].name;
    size_t count = 0;
    for (const Value *at = value; at->kind == VALUE_LIST; at = &at->items->items[link]) {
        count++;
    }
    code_line(coder, "EXPECT_NODES(%s, %s, %zu);", place, next, count);
    for (size_t i = 0; i < count; i++, value = &value->items->items[link]) {
        Coder inner = *coder;
        const char *index = open_element(&inner, i, count, any_order);
        expect_fields(&inner,
                      arena_printf(coder->arena, "NODE_AT(%s, %s, %s)->", place, next, index),
                      type->element, value->items, link);
        close_element(coder, any_order);
    }
}

/* Puts brackets around `*p`, so that "[", "." or "->" can follow it. */
static const char *as_operand(const Coder *coder, const char *place) {
    return place[0] == '*' ? arena_printf(coder->arena, "(%s)", place) : place;
}

static void expect_array(const Coder *coder, const char *place, const Type *type,
                         const Value *value, bool any_order) {
    if (type->kind == TYPE_POINTER) {
        code_line(coder, "EXPECT_NOT_NULL(%s);", place);
    }
    place = as_operand(coder, place);
    if (type_is_integral(type->element) && value->count > 0 && !any_order) {
        code_line(coder, "EXPECT_INTEGERS(%s, %s);", place,
                  elements(coder, type, value, value->count, NULL));
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        Coder inner = *coder;
        const char *index = open_element(&inner, i, value->count, any_order);
        code_expect(&inner, arena_printf(coder->arena, "%s[%s]", place, index), type->element,
                    &value->items[i], false);
        close_element(coder, any_order);
    }
}

static void expect_pointee(const Coder *coder, const char *place, const Type *element,
                           const Value *value) {
    code_line(coder, "EXPECT_NOT_NULL(%s);", place);
    if (type_form(element) == FORM_STRUCT) {
        expect_fields(coder, arena_printf(coder->arena, "%s->", as_operand(coder, place)), element,
                      value, -1);
    } else {
        code_expect(coder, arena_printf(coder->arena, "*%s", place), element, value, false);
    }
}

void code_expect(const Coder *coder, const char *place, const Type *type, const Value *value,
                 bool any_order) {
    if (!value_has_data(value)) {
        if (value->kind != VALUE_UNSET) {
            code_line(coder, "EXPECT_%sNULL(%s);", value->kind == VALUE_NULL ? "" : "NOT_", place);
        }
        return;
    }
    switch (type_form(type)) {
    case FORM_INTEGER:
        code_line(coder, "EXPECT_INTEGER(%s, %s);", place, number_code(coder, type, value));
        break;
    case FORM_REAL:
        code_line(coder, "EXPECT_REAL(%s, %s, %.15g);", place, number_code(coder, type, value),
                  comparison_tolerance(coder->comparison, type));
        break;
    case FORM_STRING:
        code_line(coder, "EXPECT_TEXT(%s, %s, EXACTLY%s);", place,
                  text_quoted(coder->arena, value_bytes(value)),
                  coder->comparison->ignore_case ? " | IN_ANY_CASE" : "");
        break;
    case FORM_ARRAY:
        expect_array(coder, place, type, value, any_order);
        break;
    case FORM_POINTER:
        expect_pointee(coder, place, type->element, value->items);
        break;
    case FORM_LINKED:
        expect_linked(coder, place, type, value, any_order);
        break;
    case FORM_STRUCT:
        expect_fields(coder, arena_printf(coder->arena, "%s.", as_operand(coder, place)), type,
                      value, -1);
        break;
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
}
