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
    VALUE_NAMED,     /* as an argument: the result of the case's call number `integer` */
    VALUE_REFERENCE, /* as an expectation: whatever the reference gives */
} ValueKind;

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
