#include "yaml/write.h"

#include <yaml.h>

enum { LINE_WIDTH = 100, FLOW_TEXT_ROOM = 30 };

Node *node_new(Arena *arena, NodeKind kind) {
    Node *node = ARENA_NEW(arena, Node, 1);
    *node = (Node){.kind = kind, .file = "", .text = bytes_of("")};
    return node;
}

static Node *scalar(Arena *arena, Bytes text, bool is_plain) {
    Node *node = node_new(arena, NODE_SCALAR);
    node->text = arena_bytes(arena, text);
    node->is_plain = is_plain;
    return node;
}

const Node *node_plain(Arena *arena, const char *text) {
    return scalar(arena, bytes_of(text), true);
}

const Node *node_quoted(Arena *arena, Bytes text) {
    return scalar(arena, text, false);
}

const Node *node_binary(Arena *arena, Bytes bytes) {
    Node *node = scalar(arena, bytes, false);
    node->is_binary = true;
    return node;
}

void node_append(Arena *arena, Node *list, const Node *item) {
    *ARENA_PUSH(arena, list->items, list->count) = item;
}

void node_put(Arena *arena, Node *map, const char *key, const Node *value) {
    if (value != NULL) {
        size_t count = map->count;
        *ARENA_PUSH(arena, map->keys, count) = node_plain(arena, key);
        node_append(arena, map, value);
    }
}

/* Like g_utf8_validate(), but accepts NULs, which YAML can write as an escape. */
static bool is_unicode(Bytes text) {
    const char *end = text.data + text.size;
    for (const char *at = text.data; !g_utf8_validate_len(at, (size_t)(end - at), &at); at++) {
        if (*at != '\0') {
            return false;
        }
    }
    return true;
}

static bool has_lines(const Node *node) {
    return strchr(node->text.data, '\n') != NULL;
}

/* Only innermost maps go on one line. */
static bool suits_flow(const Node *node) {
    for (size_t i = 0; i < node->count; i++) {
        const Node *item = node->items[i];
        if (item->kind == NODE_MAP || !suits_flow(item)) {
            return false;
        }
    }
    return node->kind != NODE_SCALAR || (node->text.size <= FLOW_TEXT_ROOM && !has_lines(node));
}

static bool emit_binary(yaml_emitter_t *emitter, Bytes bytes) {
    g_autofree char *code = g_base64_encode((const guchar *)bytes.data, bytes.size);
    yaml_event_t event;
    return yaml_scalar_event_initialize(&event, NULL, (yaml_char_t *)BINARY_TAG,
                                        (yaml_char_t *)code, (int)strlen(code), 0, 0,
                                        YAML_DOUBLE_QUOTED_SCALAR_STYLE) &&
           yaml_emitter_emit(emitter, &event);
}

static bool emit_scalar(yaml_emitter_t *emitter, const Node *node) {
    Bytes text = node->is_plain && node->text.size == 0 ? bytes_of("null") : node->text;
    /* A block would turn Unicode's other line ends into line feeds. */
    bool is_block = has_lines(node) && g_str_is_ascii(text.data);
    yaml_scalar_style_t style = node->is_plain ? YAML_PLAIN_SCALAR_STYLE
                                : is_block     ? YAML_LITERAL_SCALAR_STYLE
                                               : YAML_DOUBLE_QUOTED_SCALAR_STYLE;
    yaml_event_t event;
    return is_unicode(text) &&
           yaml_scalar_event_initialize(&event, NULL, NULL, (yaml_char_t *)text.data,
                                        (int)text.size, 1, 1, style) &&
           yaml_emitter_emit(emitter, &event);
}

static bool emit_node(yaml_emitter_t *emitter, const Node *node) {
    if (node->kind == NODE_SCALAR) {
        return node->is_binary ? emit_binary(emitter, node->text) : emit_scalar(emitter, node);
    }
    bool is_map = node->kind == NODE_MAP;
    bool flows = suits_flow(node);
    yaml_event_t event;
    if (is_map) {
        yaml_mapping_start_event_initialize(
            &event, NULL, NULL, 1, flows ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    } else {
        yaml_sequence_start_event_initialize(
            &event, NULL, NULL, 1, flows ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE);
    }
    bool ok = yaml_emitter_emit(emitter, &event);
    for (size_t i = 0; ok && i < node->count; i++) {
        ok = (!is_map || emit_node(emitter, node->keys[i])) && emit_node(emitter, node->items[i]);
    }
    (is_map ? yaml_mapping_end_event_initialize : yaml_sequence_end_event_initialize)(&event);
    return ok && yaml_emitter_emit(emitter, &event);
}

static int append_output(void *out, unsigned char *buffer, size_t size) {
    g_string_append_len(out, (const char *)buffer, (gssize)size);
    return 1;
}

bool yaml_append(GString *out, const Node *root) {
    yaml_emitter_t emitter;
    yaml_event_t event;
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_output, out);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, LINE_WIDTH);
    bool ok = yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING) &&
              yaml_emitter_emit(&emitter, &event) &&
              yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1) &&
              yaml_emitter_emit(&emitter, &event) && emit_node(&emitter, root) &&
              yaml_document_end_event_initialize(&event, 1) &&
              yaml_emitter_emit(&emitter, &event) && yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
    return ok;
}
