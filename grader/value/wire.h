/* The encoding of values as bytes. Each value starts with a head: one byte for its kind, then a
 * number at 7 bits a byte. The number is the integer itself, the bits of a double, or the count of
 * the bytes or items that follow. A small integer, the commonest value, is a single byte. The
 * runner includes this file, so it may use only libc. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    VALUE_UNSET, /* not given, not read, or not judged */
    VALUE_NULL,
    VALUE_INT,
    VALUE_FLOAT,
    VALUE_STRING,
    VALUE_LIST,
    VALUE_HANDLE,    /* an opaque pointer that is not NULL */
    VALUE_ALIAS,     /* a result that points into an argument; see ALIAS_PARAM in value.h */
    VALUE_NAMED,     /* as an argument: what an earlier call of the case has named; see Named */
    VALUE_REFERENCE, /* as an expectation: whatever the reference gives */
    VALUE_LINK,      /* a pointer to a node */
    VALUE_NODE,      /* a node in place, as in an array */
    VALUE_GRAPH,     /* only in the encoding */
} ValueKind;

/* A value that has nodes starts with VALUE_GRAPH. Within it, VALUE_LINK and VALUE_NODE give only a
 * node's number, counting from 0 as nodes first come up. After the value, each node follows in turn
 * as the VALUE_LIST of its fields. So a cycle has an end, and a long list does not nest. In a
 * request, the number of the VALUE_GRAPH is how many nodes there are. */
enum { MAX_NODES = 100000 };

/* The number of a VALUE_NULL that stands, within a value, for an array of no elements. Whether an
 * empty container has a block yet is its author's choice. */
enum { NULL_FOR_EMPTY = 1 };

/* How an argument is made from a value that has a name. */
typedef enum { PASS_ITSELF, PASS_ADDRESS, PASS_TARGET } NamedWay;

/* The number of a VALUE_NAMED. `part` is the call's result or one of its parameters. */
typedef struct {
    size_t call, part;
    NamedWay passing;
} Named;

static inline int64_t named_pack(Named named) {
    return (int64_t)(named.call | named.part << 16 | (size_t)named.passing << 24);
}

static inline Named named_unpack(int64_t number) {
    return (Named){(size_t)number & 0xffff, (size_t)number >> 16 & 0xff, (NamedWay)(number >> 24)};
}

/* What `out` parameters and new heap blocks are filled with. */
enum { GARBAGE = 0xbe };

enum {
    WIRE_SMALL = 16, /* a byte from here up is the integer `byte - WIRE_SMALL` */
    WIRE_HEAD_MAX = 11,
    WIRE_DEPTH_MAX = 4096,
};

/* Writes a kind with its number or count, and returns how many bytes that took. */
static inline size_t wire_put(char out[WIRE_HEAD_MAX], ValueKind kind, uint64_t number) {
    if (kind == VALUE_INT && number < 256 - WIRE_SMALL) {
        out[0] = (char)(number + WIRE_SMALL);
        return 1;
    }
    size_t size = 0;
    out[size++] = (char)kind;
    for (; number >= 128; number >>= 7) {
        out[size++] = (char)(number | 128);
    }
    out[size++] = (char)number;
    return size;
}

/* Reads what wire_put wrote and advances `*at`. False if it is cut short or too long. */
static inline bool wire_get(const char **at, const char *end, ValueKind *kind, uint64_t *number) {
    if (*at == end) {
        return false;
    }
    unsigned byte = (unsigned char)*(*at)++;
    *kind = byte >= WIRE_SMALL ? VALUE_INT : (ValueKind)byte;
    *number = byte >= WIRE_SMALL ? byte - WIRE_SMALL : 0;
    if (byte >= WIRE_SMALL) {
        return true;
    }
    for (unsigned shift = 0; shift < 64 && *at != end; shift += 7) {
        byte = (unsigned char)*(*at)++;
        *number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) {
            return true;
        }
    }
    return false;
}
