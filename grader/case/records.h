/* Encoded requests or replies, back to back, as they are sent and as they are cached. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

typedef struct {
    Bytes bytes;
    Bytes ends; /* a uint32_t for each record, perhaps unaligned */
} Records;

static inline size_t records_count(const Records *records) {
    return records->ends.size / sizeof(uint32_t);
}

static inline size_t records_start(const Records *records, size_t index) {
    uint32_t start = 0;
    if (index > 0) {
        memcpy(&start, records->ends.data + (index - 1) * sizeof start, sizeof start);
    }
    return start;
}

/* From `first` up to, but without, `last`. */
static inline Bytes records_slice(const Records *records, size_t first, size_t last) {
    size_t start = records_start(records, first);
    return (Bytes){records->bytes.data + start, records_start(records, last) - start};
}

static inline Bytes records_at(const Records *records, size_t index) {
    return records_slice(records, index, index + 1);
}

/* Append a record to `bytes`, then end it. */
typedef struct {
    GString *bytes, *ends;
} Recorder;

/* Its memory belongs to the arena. */
Recorder recorder_new(Arena *arena);
void recorder_end(Recorder *recorder);
void recorder_add(Recorder *recorder, Bytes record);

/* Valid until more is recorded. */
Records recorder_records(const Recorder *recorder);
