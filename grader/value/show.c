#include "value/show.h"

#include "base/text.h"
#include "value/line.h"

#include <math.h>

enum {
    STRING_ROOM = 200,
    PICTURE_ROOM = 20, /* rows, and columns */
};

bool value_is_unwritten(const Type *type, const Value *value) {
    union {
        uint64_t bits;
        double as_double;
        float as_float;
    } garbage;
    memset(&garbage, GARBAGE, sizeof garbage);
    if (value->kind == VALUE_FLOAT) {
        return value->real == (type->size == sizeof(float) ? garbage.as_float : garbage.as_double);
    }
    /* In a narrow integer, the pattern is too likely to be a real answer. */
    if (value->kind != VALUE_INT || (type->kind == TYPE_INT && type->size < sizeof(int32_t))) {
        return false;
    }
    uint64_t mask = type->size >= sizeof mask ? UINT64_MAX : ((uint64_t)1 << type->size * 8) - 1;
    return ((uint64_t)value->integer & mask) == (garbage.bits & mask);
}

static bool is_mark(const GridStyle *grid, const Type *type, const Value *value) {
    return type->kind == TYPE_INT && value->integer >= ' ' && value->integer <= '~' &&
           grid->marks != NULL && strchr(grid->marks, (int)value->integer) != NULL;
}

static void append_char(const Line *line, char c) {
    if (c == '\0' || c == '\'' || c == '\\') {
        g_string_append_printf(line->out, "'\\%c'", c == '\0' ? '0' : c);
    } else {
        g_string_append_printf(line->out, "'%s'", text_one_line(line->arena, (Bytes){&c, 1}));
    }
}

/* The fewest digits that read back as the same number, so that different ones look different. */
static void append_real(GString *out, const Type *type, double real) {
    char text[G_ASCII_DTOSTR_BUF_SIZE] = "nan";
    for (int digits = 6; digits <= DBL_DECIMAL_DIG && !isnan(real); digits++) {
        char format[16];
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        double read = g_ascii_strtod(g_ascii_formatd(text, sizeof text, format, real), NULL);
        if ((type->size == sizeof(float) ? (double)(float)read : read) == real) {
            break;
        }
    }
    g_string_append(out, text);
    g_string_append(out, strpbrk(text, ".en") == NULL ? ".0" : "");
}

static const char *name_of(const Type *type, int64_t number) {
    if (type->kind == TYPE_BOOL && (number == 0 || number == 1)) {
        return number == 1 ? "true" : "false";
    }
    for (size_t i = 0; i < type->enumerator_count; i++) {
        if (type->enumerators[i].value == number) {
            return type->enumerators[i].name;
        }
    }
    return NULL;
}

static void append_number(const Line *line, const Type *type, const Value *value, bool is_element) {
    const char *name = value->kind == VALUE_INT ? name_of(type, value->integer) : NULL;
    if (name != NULL) {
        g_string_append(line->out, name);
    } else if (value_is_unwritten(type, value)) {
        g_string_append_c(line->out, '?');
    } else if (value->kind == VALUE_FLOAT) {
        append_real(line->out, type, value->real);
    } else if (type->kind == TYPE_CHAR || (is_element && is_mark(line->grid, type, value))) {
        append_char(line, (char)value->integer);
    } else if (type->is_signed) {
        g_string_append_printf(line->out, "%" G_GINT64_FORMAT, value->integer);
    } else {
        g_string_append_printf(line->out, "%" G_GUINT64_FORMAT, (uint64_t)value->integer);
    }
}

static void append_string(const Line *line, Bytes text) {
    size_t shown = MIN(text.size, STRING_ROOM);
    while (shown < text.size && shown > STRING_ROOM - 3 && (text.data[shown] & 0xC0) == 0x80) {
        shown--;
    }
    g_string_append(line->out, text_quoted(line->arena, (Bytes){text.data, shown}));
    if (shown < text.size) {
        g_string_append_printf(line->out, "... (%zu bytes in all)", text.size);
    }
}

static void append_array(const Line *line, const Type *type, const Value *value) {
    g_string_append_c(line->out, '{');
    for (size_t i = 0; i < value->count; i++) {
        g_string_append(line->out, i > 0 ? ", " : "");
        if (line->out->len > LINE_ROOM) {
            g_string_append_printf(line->out, "... %zu more", value->count - i);
            break;
        }
        append_value(line, type->element, &value->items[i], true);
    }
    g_string_append_c(line->out, '}');
}

void append_fields(const Line *line, const Type *record, const Value *fields,
                   FieldFilter *is_shown) {
    const char *separator = "";
    g_string_append_c(line->out, '{');
    for (size_t i = 0; i < record->field_count; i++) {
        const Field *field = &record->fields[i];
        if (!is_shown(line, record, fields, i)) {
            continue;
        }
        if (line->out->len > LINE_ROOM) {
            g_string_append_printf(line->out, "%s...", separator);
            break;
        }
        g_string_append_printf(line->out, "%s.%s = ", separator, field->name);
        if (field->type->link == LINK_LAST && value_is_node(&fields[i]) &&
            link_is_as_implied(&line->nodes->table, record, fields, i)) {
            g_string_append(line->out, "(the last node)");
        } else {
            append_value(line, field->type, &fields[i], false);
        }
        separator = ", ";
    }
    g_string_append_c(line->out, '}');
}

void append_value(const Line *line, const Type *type, const Value *value, bool is_element) {
    const Value *content = value_content(value);
    if (!value_has_data(content)) {
        const char *placeholder = value->kind == VALUE_UNSET ? "(anything)" : "(not NULL)";
        g_string_append(line->out, content->kind == VALUE_NULL ? "NULL" : placeholder);
        return;
    }
    switch (type_form(type)) {
    case FORM_INTEGER:
    case FORM_REAL:
        append_number(line, type, content, is_element);
        break;
    case FORM_STRING:
        append_string(line, value_bytes(content));
        break;
    case FORM_ARRAY:
        append_array(line, type, content);
        break;
    case FORM_POINTER:
        append_value(line, type->element, content->items, false);
        break;
    case FORM_LINKED:
    case FORM_STRUCT:
        if (value_is_node(content)) {
            append_node(line, type, content);
        } else {
            append_fields(line, type, content->items, is_worth_showing);
        }
        break;
    case FORM_FUNCTION:
        g_string_append(
            line->out,
            text_one_line(line->arena, (Bytes){content->bytes, MIN(content->count, STRING_ROOM)}));
        break;
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
}

static const char *one_line(Arena *arena, const GridStyle *grid, const Type *type,
                            const Value *value, bool is_element) {
    if (type->has_nodes) {
        return linked_show((Line){arena, .grid = grid}, type, value, is_element, is_element);
    }
    Line line = {arena, grid, g_string_new(""), NULL};
    append_value(&line, type, value, is_element);
    return arena_own(arena, g_string_free(line.out, FALSE), g_free);
}

const char *element_show(Arena *arena, const GridStyle *grid, const Type *type,
                         const Value *value) {
    return one_line(arena, grid, type, value, true);
}

/* A character is drawn without quotes unless it could be taken for a blank, a number or garbage. */
static const char *square_show(Arena *arena, const GridStyle *grid, const Type *type,
                               const Value *value) {
    if (value->kind == VALUE_INT && (type->kind == TYPE_CHAR || is_mark(grid, type, value))) {
        char c = (char)value->integer;
        if (c == ' ' && grid->blank != '\0') {
            return text_one_line(arena, (Bytes){&grid->blank, 1});
        }
        if (g_ascii_isgraph(c) && c != grid->blank && c != '?' && c != '\'' &&
            (type->kind == TYPE_CHAR || !g_ascii_isdigit(c))) {
            return arena_printf(arena, "%c", c);
        }
    }
    return element_show(arena, grid, type, value);
}

static bool is_drawable(const Type *type, const Value *value) {
    if (!type_is_grid(type) || value->kind != VALUE_LIST) {
        return false;
    }
    for (size_t i = 0; i < value->count; i++) {
        const Value *row = &value->items[i];
        if (row->kind != VALUE_LIST || row->count == 0 || row->count != value->items[0].count) {
            return false;
        }
    }
    return value->count > 0;
}

static void append_rule(GString *out, size_t columns, size_t width) {
    for (size_t i = 1; i < columns * (width + 5); i++) {
        g_string_append_c(out, i % (width + 5) == 0 ? '+' : '-');
    }
    g_string_append_c(out, '\n');
}

static const char *draw(Arena *arena, const GridStyle *grid, const Type *type, const Value *value) {
    PicturePlace size = picture_size(grid, (GridIndex){value->count, value->items[0].count});
    PicturePlace shown = {MIN(size.row, PICTURE_ROOM), MIN(size.column, PICTURE_ROOM)};
    size_t count = shown.row * shown.column;
    const char **squares = ARENA_NEW(arena, const char *, count);
    size_t width = 1;
    for (size_t i = 0; i < count; i++) {
        GridIndex at = grid_index(grid, size, (PicturePlace){i / shown.column, i % shown.column});
        squares[i] = square_show(arena, grid, type->element->element,
                                 &value->items[at.outer].items[at.inner]);
        width = MAX(width, strlen(squares[i]));
    }
    GString *out = g_string_new("");
    for (size_t i = 0; i < count; i++) {
        if (i % shown.column > 0) {
            g_string_append(out, grid->ruled ? "  |" : " ");
        } else if (i > 0) {
            g_string_append_c(out, '\n');
            if (grid->ruled) {
                append_rule(out, shown.column, width);
            }
        }
        g_string_append_printf(out, "%*s", (int)width + (grid->ruled ? 2 : 0), squares[i]);
    }
    if (count < size.row * size.column) {
        g_string_append_printf(out, "\n(the top left of %zu by %zu)", size.row, size.column);
    }
    return arena_own(arena, g_string_free(out, FALSE), g_free);
}

const char *value_show(Arena *arena, const GridStyle *grid, const Type *type, const Value *value) {
    return is_drawable(type, value_content(value)) ? draw(arena, grid, type, value_content(value))
                                                   : one_line(arena, grid, type, value, false);
}
