/* The one form of every argument, result and expectation. A value means something beside a Type:
 *
 *   bool, char, integer, enum   VALUE_INT (an unsigned 64-bit number keeps its bit pattern)
 *   float, double               VALUE_FLOAT (a float is rounded to float first)
 *   string                      VALUE_STRING, or VALUE_NULL for a pointer
 *   array, struct               VALUE_LIST of the elements or the fields
 *   any other pointer           VALUE_NULL, or VALUE_LIST of what it points to, even just one
 *   handle                      VALUE_NULL or VALUE_HANDLE
 */
#pragma once

#include "base/arena.h"
#include "value/wire.h"

typedef struct Value Value;
struct Value {
    ValueKind kind;
    size_t count; /* of `items` or `bytes` */
    union {
        int64_t integer;
        double real;
        const char *bytes; /* not always followed by a NUL */
        const Value *items;
    };
};

/* The items of a VALUE_ALIAS. The content is VALUE_UNSET where it is unknown or does not matter. */
enum { ALIAS_PARAM, ALIAS_OFFSET, ALIAS_CONTENT, ALIAS_ITEMS };

static inline Value value_int(int64_t integer) {
    return (Value){.kind = VALUE_INT, .integer = integer};
}

static inline Value value_string(Bytes bytes) {
    return (Value){.kind = VALUE_STRING, .count = bytes.size, .bytes = bytes.data};
}

static inline Value value_list(const Value *items, size_t count) {
    return (Value){.kind = VALUE_LIST, .count = count, .items = items};
}

/* Whether it holds the data that its type's form calls for. If not, it is NULL or a placeholder. */
static inline bool value_has_data(const Value *value) {
    switch (value->kind) {
    case VALUE_INT:
    case VALUE_FLOAT:
    case VALUE_STRING:
    case VALUE_LIST:
        return true;
    case VALUE_UNSET:
    case VALUE_NULL:
    case VALUE_HANDLE:
    case VALUE_ALIAS:
    case VALUE_NAMED:
    case VALUE_REFERENCE:
        break;
    }
    return false;
}

/* Empty for anything but a string. */
static inline Bytes value_bytes(const Value *value) {
    return value->kind == VALUE_STRING ? (Bytes){value->bytes, value->count} : bytes_of("");
}

/* What an alias points to; any other value is itself. */
static inline const Value *value_content(const Value *value) {
    return value->kind == VALUE_ALIAS ? &value->items[ALIAS_CONTENT] : value;
}

void value_encode(GString *out, const Value *value);

/* A kind and its number or count alone; the items of a list must follow. */
void value_encode_head(GString *out, ValueKind kind, uint64_t number);

/* Reads one value from the start of untrusted `input` and advances it. Strings point into `input`.
 */
bool value_decode(Arena *arena, Bytes *input, Value *value);
