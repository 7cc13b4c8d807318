#include "value/value.h"

static bool has_items(ValueKind kind) {
    return kind == VALUE_LIST || kind == VALUE_ALIAS;
}

void value_encode_head(GString *out, ValueKind kind, uint64_t number) {
    size_t start = out->len;
    if (start + WIRE_HEAD_MAX >= out->allocated_len) {
        g_string_set_size(out, start + WIRE_HEAD_MAX);
    }
    out->len = start + wire_put(out->str + start, kind, number);
    out->str[out->len] = '\0';
}

void value_encode(GString *out, const Value *value) {
    bool is_counted = value->kind == VALUE_STRING || has_items(value->kind);
    value_encode_head(out, value->kind, is_counted ? value->count : (uint64_t)value->integer);
    if (value->kind == VALUE_STRING && value->count > 0) {
        g_string_append_len(out, value->bytes, (gssize)value->count);
    }
    for (size_t i = 0; has_items(value->kind) && i < value->count; i++) {
        const Value *item = &value->items[i];
        if (item->kind == VALUE_INT && (uint64_t)item->integer < 256 - WIRE_SMALL) {
            g_string_append_c(out, (char)(item->integer + WIRE_SMALL));
        } else {
            value_encode(out, item);
        }
    }
}

enum { MAX_ITEMS = 4 << 20 };

typedef struct {
    Arena *arena;
    const char *at, *end;
    size_t items_left; /* every item takes a byte, which bounds memory by the input's size */
} Decoder;

static bool decode(Decoder *decoder, Value *value, size_t depth);

static bool decode_items(Decoder *decoder, Value *value, size_t depth) {
    if (value->count > decoder->items_left || depth >= WIRE_DEPTH_MAX) {
        return false;
    }
    decoder->items_left -= value->count;
    Value *items = ARENA_NEW(decoder->arena, Value, value->count);
    value->items = items;
    for (size_t i = 0; i < value->count; i++) {
        /* Most values in a sweep are small integers, so they skip the call. */
        if (decoder->at < decoder->end && (unsigned char)*decoder->at >= WIRE_SMALL) {
            items[i] = value_int((unsigned char)*decoder->at++ - WIRE_SMALL);
        } else if (!decode(decoder, &items[i], depth + 1)) {
            return false;
        }
    }
    return value->kind == VALUE_LIST ||
           (value->count == ALIAS_ITEMS && items[ALIAS_PARAM].kind == VALUE_INT &&
            items[ALIAS_OFFSET].kind == VALUE_INT && items[ALIAS_CONTENT].kind != VALUE_ALIAS);
}

static bool decode_string(Decoder *decoder, Value *value, uint64_t size) {
    if (size > (size_t)(decoder->end - decoder->at)) {
        return false;
    }
    *value = value_string((Bytes){decoder->at, size});
    decoder->at += size;
    return true;
}

static bool decode(Decoder *decoder, Value *value, size_t depth) {
    uint64_t number = 0;
    *value = (Value){0};
    if (!wire_get(&decoder->at, decoder->end, &value->kind, &number)) {
        return false;
    }
    switch (value->kind) {
    case VALUE_LIST:
    case VALUE_ALIAS:
        value->count = number;
        return decode_items(decoder, value, depth);
    case VALUE_STRING:
        return decode_string(decoder, value, number);
    case VALUE_UNSET:
    case VALUE_NULL:
    case VALUE_INT:
    case VALUE_FLOAT:
    case VALUE_HANDLE:
    case VALUE_NAMED:
    case VALUE_REFERENCE:
        value->integer = (int64_t)number;
        return true;
    }
    return false; /* The byte was no ValueKind. */
}

bool value_decode(Arena *arena, Bytes *input, Value *value) {
    if (input->size == 0) {
        return false;
    }
    Decoder decoder = {arena, input->data, input->data + input->size, MIN(input->size, MAX_ITEMS)};
    bool decoded = decode(&decoder, value, 0);
    *input = (Bytes){decoder.at, (size_t)(decoder.end - decoder.at)};
    return decoded;
}
