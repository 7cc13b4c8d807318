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

/* The nodes that have come up. Both are NULL until there is one. */
typedef struct {
    GHashTable *numbers; /* from 1, by their fields */
    GPtrArray *values;
} MetNodes;

static uint64_t node_number(MetNodes *met, const Value *node) {
    if (met->values == NULL) {
        *met = (MetNodes){g_hash_table_new(NULL, NULL), g_ptr_array_new()};
    }
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(met->numbers, node->items));
    if (number == 0) {
        g_ptr_array_add(met->values, (void *)node);
        number = met->values->len;
        g_hash_table_insert(met->numbers, (void *)node->items, GUINT_TO_POINTER(number));
    }
    return number - 1;
}

static void encode(GString *out, const Value *value, MetNodes *met) {
    bool is_counted = value->kind == VALUE_STRING || has_items(value->kind);
    value_encode_head(out, value->kind,
                      is_counted             ? value->count
                      : value_is_node(value) ? node_number(met, value)
                                             : (uint64_t)value->integer);
    if (value->kind == VALUE_STRING && value->count > 0) {
        g_string_append_len(out, value->bytes, (gssize)value->count);
    }
    for (size_t i = 0; has_items(value->kind) && i < value->count; i++) {
        const Value *item = &value->items[i];
        if (item->kind == VALUE_INT && (uint64_t)item->integer < 256 - WIRE_SMALL) {
            g_string_append_c(out, (char)(item->integer + WIRE_SMALL));
        } else {
            encode(out, item, met);
        }
    }
}

void value_encode(GString *out, const Value *value) {
    size_t start = out->len;
    MetNodes met = {0};
    encode(out, value, &met);
    if (met.values == NULL) {
        return;
    }
    for (guint i = 0; i < met.values->len; i++) {
        const Value *node = met.values->pdata[i];
        Value fields = value_list(node->items, node->count);
        encode(out, &fields, &met);
    }
    char head[WIRE_HEAD_MAX];
    g_string_insert_len(out, (gssize)start, head,
                        (gssize)wire_put(head, VALUE_GRAPH, met.values->len));
    g_hash_table_unref(met.numbers);
    g_ptr_array_unref(met.values);
}

enum { MAX_ITEMS = 4 << 20 };

typedef struct {
    Arena *arena;
    const char *at, *end;
    size_t items_left;   /* every item takes a byte, which bounds memory by the input's size */
    GPtrArray *mentions; /* of nodes, within a graph; each has its number for a count */
    size_t node_count;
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

static bool decode_mention(Decoder *decoder, Value *value, uint64_t number) {
    if (decoder->mentions == NULL || number > decoder->node_count) {
        return false;
    }
    decoder->node_count += number == decoder->node_count;
    value->count = number;
    g_ptr_array_add(decoder->mentions, value);
    return true;
}

static bool decode_graph(Decoder *decoder, Value *value, size_t depth) {
    g_autoptr(GPtrArray) mentions = g_ptr_array_new();
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    decoder->mentions = mentions;
    decoder->node_count = 0;
    bool ok = decode(decoder, value, depth + 1) && value->kind != VALUE_ALIAS;
    while (ok && nodes->len < decoder->node_count) {
        Value *node = ARENA_NEW(decoder->arena, Value, 1);
        ok = decode(decoder, node, depth + 1) && node->kind == VALUE_LIST && node->count > 0;
        g_ptr_array_add(nodes, node);
    }
    for (guint i = 0; ok && i < mentions->len; i++) {
        Value *mention = mentions->pdata[i];
        const Value *node = nodes->pdata[mention->count];
        *mention = (Value){mention->kind, .count = node->count, .items = node->items};
    }
    decoder->mentions = NULL;
    return ok;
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
    case VALUE_LINK:
    case VALUE_NODE:
        return decode_mention(decoder, value, number);
    case VALUE_GRAPH:
        return decoder->mentions == NULL && decode_graph(decoder, value, depth);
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
    Decoder decoder = {
        arena, input->data, input->data + input->size, MIN(input->size, MAX_ITEMS), NULL, 0};
    bool decoded = decode(&decoder, value, 0);
    *input = (Bytes){decoder.at, (size_t)(decoder.end - decoder.at)};
    return decoded;
}

Value value_copy(Arena *arena, const Value *value) {
    GString *encoded = g_string_new(NULL);
    value_encode(encoded, value);
    Bytes bytes = arena_take(arena, encoded);
    Value copy;
    return value_decode(arena, &bytes, &copy) ? copy : *value;
}
