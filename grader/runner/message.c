#include "runner/message.h"

#include "runner/fault.h"

#include <unistd.h>

static size_t reply_end;

/* Inlined, as it is called for every element of a sweep. */
extern inline __attribute__((always_inline)) Head take_head(Cursor *cursor) {
    Head head;
    if (!wire_get(&cursor->at, cursor->end, &head.kind, &head.number)) {
        _exit(1);
    }
    return head;
}

Bytes take_string(Cursor *cursor) {
    size_t size = take_head(cursor).number;
    cursor->at += size;
    return (Bytes){cursor->at - size, size};
}

void skip_value(Cursor *cursor) {
    for (uint64_t left = 1; left > 0; left--) {
        Head head = take_head(cursor);
        left += head.kind == VALUE_LIST ? head.number : 0;
        cursor->at += head.kind == VALUE_STRING ? head.number : 0;
    }
}

static inline char *reply_room(size_t size) {
    if (size > REPLY_ROOM - reply_end) {
        fault_bad_result(BAD_LENGTH);
    }
    return (char *)(job.state + 1) + reply_end;
}

extern inline __attribute__((always_inline)) void put_head(ValueKind kind, uint64_t number) {
    reply_end += wire_put(reply_room(WIRE_HEAD_MAX), kind, number);
}

char *put_string(size_t size) {
    put_head(VALUE_STRING, size);
    char *bytes = reply_room(size);
    reply_end += size;
    return bytes;
}

void publish_call(void) {
    job.state->called = reply_end;
}

void publish_reply(void) {
    __atomic_store_n(&job.state->replied, reply_end, __ATOMIC_RELEASE);
}
