/* Every argument, result and expectation is a Value. It is read together with its Type, whose form
 * says what it holds. Wherever the type is a pointer, the value may also be VALUE_NULL.
 *
 *   FORM_INTEGER                VALUE_INT (an unsigned 64-bit number keeps its bit pattern)
 *   FORM_REAL                   VALUE_FLOAT (a float is rounded to float first)
 *   FORM_STRING                 VALUE_STRING
 *   FORM_ARRAY, FORM_STRUCT     VALUE_LIST of the elements or the fields
 *   FORM_STRUCT that is a node  VALUE_NODE of the fields
 *   FORM_POINTER                VALUE_LIST of the one value that it points to
 *   FORM_LINKED                 VALUE_LINK of the fields of the node that it points to
 *   FORM_HANDLE                 VALUE_HANDLE
 *   FORM_FUNCTION               VALUE_STRING of its name, or VALUE_HANDLE if that is unknown
 *
 * A field that is ignored, or that its tag rules out, is VALUE_UNSET. Two values are the same node
 * if they have the same `items`. Nodes may form cycles, so a walk that goes only into VALUE_LIST
 * always ends, and any other needs value/nodes.h.
 */
#pragma once

#include "base/arena.h"
#include "value/wire.h"

typedef struct Value Value;
struct Value {
    ValueKind kind;
    bool is_named;   /* a link that the spec gave by a node's name */
    bool is_implied; /* the spec left it out: a zero, or a back link that no node has claimed yet */
    bool is_binary;  /* an expected output or file that the spec gives as exact bytes */
    size_t count;    /* of `items` or `bytes` */
    union {
        int64_t integer;
        double real;
        const char *bytes; /* not always followed by a NUL */
        const Value *items;
    };
};

/* A VALUE_ALIAS has three items: the parameter that it points into, how many elements in, and the
 * value that it points to. The last is VALUE_UNSET where it is unknown or does not matter. */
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

static inline bool value_is_node(const Value *value) {
    return value->kind == VALUE_LINK || value->kind == VALUE_NODE;
}

static inline bool value_is_empty_array(const Value *value) {
    return value->kind == VALUE_NULL ? value->integer == NULL_FOR_EMPTY
                                     : value->kind == VALUE_LIST && value->count == 0;
}

/* Whether it holds the data that its type's form calls for. If not, it is NULL or a placeholder. */
static inline bool value_has_data(const Value *value) {
    switch (value->kind) {
    case VALUE_INT:
    case VALUE_FLOAT:
    case VALUE_STRING:
    case VALUE_LIST:
    case VALUE_LINK:
    case VALUE_NODE:
        return true;
    case VALUE_UNSET:
    case VALUE_NULL:
    case VALUE_HANDLE:
    case VALUE_ALIAS:
    case VALUE_NAMED:
    case VALUE_REFERENCE:
    case VALUE_GRAPH:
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

/* Writes only a value's head. For a list, the caller must then write the items. */
void value_encode_head(GString *out, ValueKind kind, uint64_t number);

/* Reads one value from the start of untrusted `input` and advances it. Strings point into `input`.
 */
bool value_decode(Arena *arena, Bytes *input, Value *value);

/* A copy in the arena that shares no node with the original. */
Value value_copy(Arena *arena, const Value *value);
