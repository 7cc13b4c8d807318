#include "literal/scalar.h"

#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

typedef struct {
    bool is_negative, is_huge;
    uint64_t magnitude;
} WholeNumber;

/* Reads hexadecimal after 0x, and otherwise decimal: a leading 0 does not mean octal. */
static bool parse_whole(Bytes text, WholeNumber *whole) {
    const char *at = text.data;
    whole->is_negative = *at == '-';
    at += *at == '-' || *at == '+';
    bool is_hex = at[0] == '0' && g_ascii_tolower(at[1]) == 'x';
    char *end = NULL;
    errno = 0;
    whole->magnitude = g_ascii_strtoull(at, &end, is_hex ? 16 : 10);
    whole->is_huge = errno == ERANGE;
    return g_ascii_isdigit(*at) && end == text.data + text.size;
}

static bool read_whole(const Type *type, WholeNumber whole, const Node *node, Value *value,
                       GError **error) {
    uint64_t all_ones = UINT64_MAX >> (64 - type->size * CHAR_BIT);
    /* Whether a char or an enum has a sign is the compiler's choice, so either way will do. */
    uint64_t above = type->is_signed && type->kind == TYPE_INT ? all_ones / 2 : all_ones;
    uint64_t below = type->is_signed ? all_ones / 2 + 1 : 0;
    if (whole.is_huge || whole.magnitude > (whole.is_negative ? below : above)) {
        return node_fail(node, error, "%.40s is out of range for %s (%s%" PRIu64 " to %" PRIu64 ")",
                         node->text.data, type->name, below > 0 ? "-" : "", below, above);
    }
    *value = value_int((int64_t)(whole.is_negative ? -whole.magnitude : whole.magnitude));
    if (type->is_signed && !whole.is_negative && whole.magnitude > all_ones / 2) {
        *value = value_int((int64_t)(whole.magnitude | ~all_ones));
    }
    return true;
}

Value scalar_char(const Type *type, char byte) {
    return value_int(type->is_signed ? (int64_t)(signed char)byte : (int64_t)(unsigned char)byte);
}

static bool read_integer(Arena *arena, const Type *type, const Node *node, Value *value,
                         GError **error) {
    WholeNumber whole;
    bool is_number = parse_whole(node->text, &whole);
    if (node->text.size == 1 && (type->kind == TYPE_CHAR || !is_number)) {
        *value = scalar_char(type, *node->text.data);
        return true;
    }
    if (!is_number) {
        return node_fail(node, error, "expected %s for %s, not '%.60s'",
                         type->kind == TYPE_CHAR ? "one ASCII character or its code"
                                                 : "a whole number or one character",
                         type->name, text_one_line(arena, node->text));
    }
    return read_whole(type, whole, node, value, error);
}

static bool read_enum(Arena *arena, const Type *type, const Node *node, Value *value,
                      GError **error) {
    const char **names = ARENA_NEW(arena, const char *, type->enumerator_count + 1);
    for (size_t i = 0; i < type->enumerator_count; i++) {
        names[i] = type->enumerators[i].name;
        if (bytes_equal(bytes_of(names[i]), node->text)) {
            *value = value_int(type->enumerators[i].value);
            return true;
        }
    }
    WholeNumber whole;
    if (parse_whole(node->text, &whole)) {
        return read_whole(type, whole, node, value, error);
    }
    /* A picture has one character for each square, and an enum may be made of characters. */
    for (size_t i = 0; i < type->enumerator_count && node->text.size == 1; i++) {
        if (type->enumerators[i].value == *node->text.data) {
            *value = value_int(type->enumerators[i].value);
            return true;
        }
    }
    return node_fail_unknown(node, type->name, node->text.data, names, error);
}

static bool read_bool(const Node *node, Value *value, GError **error) {
    bool truth = bytes_equal(node->text, bytes_of("1"));
    if (!truth && !bytes_equal(node->text, bytes_of("0")) && !node_bool(node, &truth, error)) {
        return false;
    }
    *value = value_int(truth);
    return true;
}

static bool read_float(const Type *type, const Node *node, Value *value, GError **error) {
    double real = 0;
    if (!node_number(node, &real, error)) {
        return false;
    }
    double rounded = type->size == sizeof(float) ? (float)real : real;
    if (isinf(rounded) && !isinf(real)) {
        return node_fail(node, error, "%.40s is out of range for %s", node->text.data, type->name);
    }
    *value = (Value){.kind = VALUE_FLOAT, .real = rounded};
    return true;
}

bool scalar_read(Arena *arena, const Type *type, const Node *node, Value *value, GError **error) {
    if (node->kind != NODE_SCALAR) {
        return node_fail(node, error, "expected one %s, not a %s", type->name,
                         node->kind == NODE_LIST ? "list" : "map");
    }
    if (type_form(type) == FORM_REAL) {
        return read_float(type, node, value, error);
    }
    if (type->kind == TYPE_BOOL) {
        return read_bool(node, value, error);
    }
    return type->kind == TYPE_ENUM ? read_enum(arena, type, node, value, error)
                                   : read_integer(arena, type, node, value, error);
}
