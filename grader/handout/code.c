/* Writes values as C for the handout's suite, in two ways. code_value() gives an expression that
 * builds a value. code_expect() writes the EXPECT lines that compare a variable with a value, one
 * piece at a time, with the macros of assets/tests/harness.h. */
#include "handout/code.h"

#include "base/text.h"
#include "value/compare.h"
#include "value/shape.h"
#include "value/show.h"

#include <inttypes.h>
#include <math.h>

enum { INDENT = 4, SHORT_TEXT = 40 };

void code_line(const CodeWriter *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(writer->out, "%*s", writer->depth * INDENT, "");
    g_string_append_vprintf(writer->out, format, arguments);
    g_string_append_c(writer->out, '\n');
    va_end(arguments);
}

const char *code_text(const CodeWriter *writer, Bytes text) {
    if (text.size < SHORT_TEXT) {
        return text_quoted(writer->arena, text);
    }
    GString *out = g_string_new("");
    for (size_t start = 0, end = 0; start < text.size; start = end) {
        const char *feed = memchr(text.data + start, '\n', text.size - start);
        end = feed != NULL ? (size_t)(feed - text.data) + 1 : text.size;
        g_string_append_printf(out, "\n%*s%s", (writer->depth + 1) * INDENT, "",
                               text_quoted(writer->arena, (Bytes){text.data + start, end - start}));
    }
    return arena_own(writer->arena, g_string_free(out, FALSE), g_free);
}

bool holds_one_number(const Type *type) {
    return type_is_number(type_dereferenced(type));
}

static bool has_variable_length(const Type *type) {
    return type != NULL && ((type->kind == TYPE_ARRAY && type->length.factor_count > 0) ||
                            has_variable_length(type->element));
}

/* The rows of `int grid[rows][cols]` get their length only from the call. */
static const char *type_name(const CodeWriter *writer, const Type *type, const Siblings *siblings) {
    if (!has_variable_length(type)) {
        return type->name;
    }
    size_t length = 0;
    extent_length(&type->length, siblings, &length);
    const char *element = type_name(writer, type->element, siblings);
    return type->kind == TYPE_ARRAY
               ? arena_printf(writer->arena, "__typeof__(%s)[%zu]", element, length)
               : arena_printf(writer->arena, "__typeof__(%s) *", element);
}

const char *code_declaration(const CodeWriter *writer, const Type *type, const Siblings *siblings,
                             const char *name) {
    const char *spelt = type_name(writer, type, siblings);
    if (strpbrk(spelt, "([") != NULL) {
        return arena_printf(writer->arena, "__typeof__(%s) %s", spelt, name);
    }
    return arena_printf(writer->arena, g_str_has_suffix(spelt, "*") ? "%s%s" : "%s %s", spelt,
                        name);
}

static const char *number_code(const CodeWriter *writer, const Type *type, const Value *value) {
    Arena *arena = writer->arena;
    const char *shown = element_show(arena, writer->grid, type, value);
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
    /* A type that is spelled _Bool comes without <stdbool.h>, so `true` and `false` are unknown. */
    bool is_unknown = type->kind == TYPE_BOOL && strstr(type->name, "_Bool") != NULL;
    return shown[0] == '?' || is_unknown ? arena_printf(arena, "%" PRId64, value->integer) : shown;
}

static const char *initializer(const CodeWriter *writer, const Type *type, const Value *value,
                               const Siblings *siblings);

/* An unset value stands for `count` unset elements. */
static const char *elements(const CodeWriter *writer, const Type *type, const Value *value,
                            size_t count, const Siblings *siblings) {
    GString *out = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        const Value *item = value->kind == VALUE_UNSET ? value : &value->items[i];
        g_string_append(out, i > 0 ? ", " : "");
        g_string_append(out, initializer(writer, type->element, item, siblings));
    }
    return arena_own(writer->arena, g_string_free(out, FALSE), g_free);
}

/* Whether this is a row of an `out` parameter that the test must allocate for the function to
 * fill. */
static bool is_row_pointer(const Type *type, const Siblings *siblings) {
    return type->kind == TYPE_POINTER && extent_length(&type->length, siblings, &(size_t){0});
}

static const char *pointer_code(const CodeWriter *writer, const Type *type, const Value *value,
                                const Siblings *siblings) {
    size_t count = value->kind == VALUE_STRING ? value->count + 1 : value->count;
    if (value->kind != VALUE_LIST && !extent_length(&type->length, siblings, &count)) {
        count = MAX(count, 1);
    }
    if (value->kind == VALUE_STRING) {
        const char *text = text_quoted(writer->arena, value_bytes(value));
        return count <= value->count + 1
                   ? arena_printf(writer->arena, "NEW_STRING(%s)", text)
                   : arena_printf(writer->arena, "NEW_STRING_IN(%zu, %s)", count, text);
    }
    const char *element = type_name(writer, type->element, siblings);
    if (count == 0 || (value->kind == VALUE_UNSET && !is_row_pointer(type->element, siblings))) {
        return arena_printf(writer->arena, "ROOM_FOR(%zu, %s)", count, element);
    }
    return arena_printf(writer->arena, "NEW_ARRAY(%s, %s)", element,
                        elements(writer, type, value, count, siblings));
}

static const char *struct_code(const CodeWriter *writer, const Type *type, const Value *value) {
    Siblings fields = {.record = type, .values = value->items};
    const char *text = "";
    for (size_t i = 0; i < value->count; i++) {
        text = arena_printf(writer->arena, "%s%s.%s = %s", text, i > 0 ? ", " : "",
                            type->fields[i].name,
                            initializer(writer, type->fields[i].type, &value->items[i], &fields));
    }
    return arena_printf(writer->arena, "{%s}", text);
}

static const char *initializer(const CodeWriter *writer, const Type *type, const Value *value,
                               const Siblings *siblings) {
    if (value->kind == VALUE_NULL) {
        return "NULL";
    }
    bool is_in_place = type->kind == TYPE_ARRAY;
    switch (type_form(type)) {
    case FORM_INTEGER:
    case FORM_REAL:
        return number_code(writer, type, value);
    case FORM_STRING:
        return is_in_place ? text_quoted(writer->arena, value_bytes(value))
                           : pointer_code(writer, type, value, siblings);
    case FORM_ARRAY:
        return is_in_place ? arena_printf(writer->arena, "{%s}",
                                          elements(writer, type, value, value->count, siblings))
                           : pointer_code(writer, type, value, siblings);
    case FORM_POINTER:
    case FORM_LINKED:
        return pointer_code(writer, type, value, siblings);
    case FORM_STRUCT:
        return struct_code(writer, type, value);
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
    return "{}";
}

const char *code_value(const CodeWriter *writer, const Type *type, const Value *value,
                       const Siblings *siblings) {
    const char *text = initializer(writer, type, value, siblings);
    return type_form(type) == FORM_STRUCT ? arena_printf(writer->arena, "(%s)%s", type->name, text)
                                          : text;
}

/* `start` is the place with its "." or "->". `link` is a field to leave out, or -1. */
static void expect_fields(const CodeWriter *writer, const char *start, const Type *type,
                          const Value *value, int link) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < value->count; i++) {
            const Field *field = &type->fields[i];
            if (holds_one_number(field->type) == (pass == 0) && (int)i != link) {
                code_expect(writer, arena_printf(writer->arena, "%s%s", start, field->name),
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

static void expect_linked(const CodeWriter *writer, const char *place, const Type *type,
                          const Value *value, bool any_order) {
    int link = type_link_field(type);
    const char *next = type->element->fields[link].name;
    size_t count = 0;
    for (const Value *at = value; at->kind == VALUE_LIST; at = &at->items->items[link]) {
        count++;
    }
    code_line(writer, "EXPECT_NODES(%s, %s, %zu);", place, next, count);
    for (size_t i = 0; i < count; i++, value = &value->items->items[link]) {
        CodeWriter inner = *writer;
        const char *index = open_element(&inner, i, count, any_order);
        expect_fields(&inner,
                      arena_printf(writer->arena, "NODE_AT(%s, %s, %s)->", place, next, index),
                      type->element, value->items, link);
        close_element(writer, any_order);
    }
}

/* Puts brackets around `*p`, so that "[", "." or "->" can follow it. */
static const char *as_operand(const CodeWriter *writer, const char *place) {
    return place[0] == '*' ? arena_printf(writer->arena, "(%s)", place) : place;
}

static void expect_array(const CodeWriter *writer, const char *place, const Type *type,
                         const Value *value, bool any_order) {
    if (type->kind == TYPE_POINTER) {
        code_line(writer, "EXPECT_NOT_NULL(%s);", place);
    }
    place = as_operand(writer, place);
    if (type_is_integral(type->element) && value->count > 0 && !any_order) {
        code_line(writer, "EXPECT_INTEGERS(%s, %s);", place,
                  elements(writer, type, value, value->count, NULL));
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        CodeWriter inner = *writer;
        const char *index = open_element(&inner, i, value->count, any_order);
        code_expect(&inner, arena_printf(writer->arena, "%s[%s]", place, index), type->element,
                    &value->items[i], false);
        close_element(writer, any_order);
    }
}

static void expect_pointee(const CodeWriter *writer, const char *place, const Type *element,
                           const Value *value) {
    code_line(writer, "EXPECT_NOT_NULL(%s);", place);
    if (type_form(element) == FORM_STRUCT) {
        expect_fields(writer, arena_printf(writer->arena, "%s->", as_operand(writer, place)),
                      element, value, -1);
    } else {
        code_expect(writer, arena_printf(writer->arena, "*%s", place), element, value, false);
    }
}

void code_expect(const CodeWriter *writer, const char *place, const Type *type, const Value *value,
                 bool any_order) {
    if (!value_has_data(value)) {
        if (value->kind != VALUE_UNSET) {
            code_line(writer, "EXPECT_%sNULL(%s);", value->kind == VALUE_NULL ? "" : "NOT_", place);
        }
        return;
    }
    switch (type_form(type)) {
    case FORM_INTEGER:
        code_line(writer, "EXPECT_INTEGER(%s, %s);", place, number_code(writer, type, value));
        break;
    case FORM_REAL:
        code_line(writer, "EXPECT_REAL(%s, %s, %.15g);", place, number_code(writer, type, value),
                  comparison_tolerance(writer->comparison, type));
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
        expect_linked(writer, place, type, value, any_order);
        break;
    case FORM_STRUCT:
        expect_fields(writer, arena_printf(writer->arena, "%s.", as_operand(writer, place)), type,
                      value, -1);
        break;
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
}
