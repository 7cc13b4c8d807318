#include "case/records.h"

static void free_string(void *string) {
    g_string_free(string, TRUE);
}

Recorder recorder_new(Arena *arena) {
    return (Recorder){arena_own(arena, g_string_new(NULL), free_string),
                      arena_own(arena, g_string_new(NULL), free_string)};
}

void recorder_end(Recorder *recorder) {
    uint32_t end = (uint32_t)recorder->bytes->len;
    g_string_append_len(recorder->ends, (const char *)&end, sizeof end);
}

void recorder_add(Recorder *recorder, Bytes record) {
    g_string_append_len(recorder->bytes, record.data, (gssize)record.size);
    recorder_end(recorder);
}

Records recorder_records(const Recorder *recorder) {
    return (Records){{recorder->bytes->str, recorder->bytes->len},
                     {recorder->ends->str, recorder->ends->len}};
}
