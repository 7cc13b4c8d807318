/* Reads requests and writes replies, in the encoding of value/wire.h. */
#pragma once

#include "base/bytes.h"
#include "value/wire.h"

/* A place in the requests. They come from cgrade, and are trusted. */
typedef struct {
    const char *at, *end;
} Cursor;

/* A value's kind, and its number or count. */
typedef struct {
    ValueKind kind;
    uint64_t number;
} Head;

Head take_head(Cursor *cursor);
Bytes take_string(Cursor *cursor);
void skip_value(Cursor *cursor);

static inline Head peek_head(Cursor cursor) {
    return take_head(&cursor);
}

void put_head(ValueKind kind, uint64_t number);

/* Gives room for the bytes, which the caller fills in. */
char *put_string(size_t size);

/* Marks the end of a call's parts, for cgrade to find if the case goes on to crash. */
void publish_call(void);

/* Lets cgrade see all that has been put so far. */
void publish_reply(void);
