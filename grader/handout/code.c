/* Writes values as C expressions for the handout's suite, with the macros of
 * assets/tests/harness.h. */
#include "handout/code.h"

#include "base/text.h"
#include "value/nodes.h"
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
    return type != NULL && ((type->kind == TYPE_ARRAY && type->length.is_given &&
                             !extent_is_constant(&type->length)) ||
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

const char *code_number(const CodeWriter *writer, const Type *type, const Value *value) {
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
const char *code_elements(const CodeWriter *writer, const Type *type, const Value *value,
                          size_t count, const Siblings *siblings) {
    GString *out = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        const Value *item = value->kind == VALUE_UNSET ? value : &value->items[i];
        g_string_append(out, i > 0 ? ", " : "");
        g_string_append(out, initializer(writer, type->element, item, siblings));
    }
    const Extent *end = type->length.has_sentinel ? &type->length : &type->filled;
    size_t room = SIZE_MAX;
    if (end->has_sentinel && value->kind == VALUE_LIST && siblings != NULL &&
        (!extent_length(&type->length, siblings, &room) || count < room)) {
        bool is_struct = end->sentinel_field != NO_FIELD;
        g_string_append_printf(out, "%s%s%s%s%" PRId64 "%s", count > 0 ? ", " : "",
                               is_struct ? "{." : "",
                               is_struct ? type->element->fields[end->sentinel_field].name : "",
                               is_struct ? " = " : "", end->constant, is_struct ? "}" : "");
    }
    return arena_own(writer->arena, g_string_free(out, FALSE), g_free);
}

/* Whether this is a row of an `out` parameter that the test must allocate for the function to
 * fill. */
static bool is_row_pointer(const Type *type, const Siblings *siblings) {
    return type->kind == TYPE_POINTER && extent_length(&type->length, siblings, &(size_t){0});
}

static const char *struct_code(const CodeWriter *writer, const Type *type, const Value *values) {
    Siblings fields = {.record = type, .values = values};
    const char *text = "";
    for (size_t i = 0; i < type->field_count; i++) {
        if (values[i].kind != VALUE_UNSET && &type->fields[i] != flexible_member(type)) {
            text = arena_printf(writer->arena, "%s%s.%s = %s", text, *text != '\0' ? ", " : "",
                                type->fields[i].name,
                                initializer(writer, type->fields[i].type, &values[i], &fields));
        }
    }
    return arena_printf(writer->arena, "{%s}", text);
}

static const char *flexible_code(const CodeWriter *writer, const Type *record,
                                 const Value *values) {
    const Field *field = flexible_member(record);
    Siblings fields = {.record = record, .values = values};
    size_t room = 0;
    extent_length(&field->type->length, &fields, &room);
    return arena_printf(
        writer->arena, "NEW_FLEXIBLE(((%s)%s), %s, %zu, %s)", record->name,
        struct_code(writer, record, values), field->name, room,
        initializer(writer, field->type, &values[record->field_count - 1], &fields));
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
    if ((count == 0 && !type->length.has_sentinel && !type->filled.is_given) ||
        (value->kind == VALUE_UNSET && !is_row_pointer(type->element, siblings))) {
        return arena_printf(writer->arena, "%s_FOR(%zu, %s)", type->is_zeroed ? "ZEROS" : "ROOM",
                            count, element);
    }
    if (flexible_member(type->element) != NULL) {
        return flexible_code(writer, type->element, value->items->items);
    }
    const char *items = code_elements(writer, type, value, count, siblings);
    size_t room = 0;
    return extent_length(&type->length, siblings, &room) && type->filled.is_given &&
                   value->kind == VALUE_LIST
               ? arena_printf(writer->arena, "NEW_ARRAY_IN(%zu, %s, %s)", room, element, items)
               : arena_printf(writer->arena, "NEW_ARRAY(%s, %s)", element, items);
}

/* A tree is written as one nested expression. Any other nodes are all allocated first. */
static const char *link_code(const CodeWriter *writer, const Type *type, const Value *value) {
    if (writer->nodes != NULL) {
        return arena_printf(writer->arena, "nodes[%td]",
                            nodes_lookup(writer->nodes, value->items) - writer->nodes->items);
    }
    return arena_printf(writer->arena, "NEW_ARRAY(%s, %s)", type->element->name,
                        struct_code(writer, type->element, value->items));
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
        return code_number(writer, type, value);
    case FORM_STRING:
        return is_in_place ? text_quoted(writer->arena, value_bytes(value))
                           : pointer_code(writer, type, value, siblings);
    case FORM_ARRAY:
        return is_in_place
                   ? arena_printf(writer->arena, "{%s}",
                                  code_elements(writer, type, value, value->count, siblings))
                   : pointer_code(writer, type, value, siblings);
    case FORM_POINTER:
        return pointer_code(writer, type, value, siblings);
    case FORM_LINKED:
        return value->kind == VALUE_UNSET ? pointer_code(writer, type, value, siblings)
                                          : link_code(writer, type, value);
    case FORM_STRUCT:
        return struct_code(writer, type, value->items);
    case FORM_FUNCTION:
        return arena_printf(writer->arena, "FUNCTION(%.*s)", (int)value->count, value->bytes);
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
    return "{}";
}

static const char *expression(const CodeWriter *writer, const Type *type, const Value *value,
                              const Siblings *siblings) {
    const char *text = initializer(writer, type, value, siblings);
    return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY
               ? arena_printf(writer->arena, "(%s)%s%s%s", type->name, type->is_string ? "{" : "",
                              text, type->is_string ? "}" : "")
               : text;
}

const char *code_value(const CodeWriter *writer, const Type *type, const Value *value,
                       const Siblings *siblings) {
    if (!type->has_nodes || !nodes_sharing_matters(type, value)) {
        return expression(writer, type, value, siblings);
    }
    NodeTable nodes = nodes_find(writer->arena, type, value);
    CodeWriter inner = *writer;
    inner.out = g_string_new("({\n");
    inner.nodes = &nodes;
    inner.depth++;
    code_line(&inner, "void *nodes[%zu];", nodes.count + 1);
    for (size_t i = 0; i < nodes.count; i++) {
        code_line(&inner, "nodes[%zu] = ROOM_FOR(1, %s);", i, nodes.items[i].type->name);
    }
    for (size_t i = 0; i < nodes.count; i++) {
        code_line(&inner, "STORE(nodes[%zu], (%s)%s);", i, nodes.items[i].type->name,
                  struct_code(&inner, nodes.items[i].type, nodes.items[i].fields));
    }
    code_line(&inner, "%s;", expression(&inner, type, value, siblings));
    g_string_append_printf(inner.out, "%*s})", writer->depth * INDENT, "");
    return arena_take(writer->arena, inner.out).data;
}
