/* Builds the tree from libyaml's events. An alias shares its anchor's node, so a small file can
 * stand for a huge tree. Each alias therefore counts towards the limits as if it were a copy, which
 * bounds the work of any code that walks the tree. */
#include "yaml/yaml.h"

#include "base/text.h"

#include <yaml.h>

enum { MAX_DEPTH = 64, MAX_NODES = 200000, MAX_TEXT = 16 << 20 };

typedef struct {
    size_t nodes, text;
    size_t depth; /* the deepest level reached */
} Cost;

typedef struct {
    const Node *node; /* NULL until its end has been read */
    Cost cost;
} Anchor;

typedef struct {
    Arena *arena;
    const char *file;
    Bytes text;
    yaml_parser_t parser;
    yaml_event_t event;
    GHashTable *anchors;
    Cost cost;
    GError **error;
} YamlReader;

static Node place_of(const YamlReader *reader, yaml_mark_t mark) {
    return (Node){.file = reader->file, .line = mark.line + 1, .column = mark.column + 1};
}

/* libyaml knows only the offset of a badly encoded character. */
static bool fail_encoding(const YamlReader *reader) {
    Node place = place_of(reader, (yaml_mark_t){0});
    for (size_t i = 0; i < MIN(reader->parser.problem_offset, reader->text.size); i++) {
        unsigned char byte = (unsigned char)reader->text.data[i];
        place.line += byte == '\n' ? 1 : 0;
        place.column = byte == '\n' ? 1 : place.column + (byte == 0 || byte >> 6 == 2 ? 0 : 1);
    }
    return node_fail(&place, reader->error, "%s; save the file as UTF-8 text",
                     reader->parser.problem);
}

/* Text that was pasted from a web page often has non-breaking spaces. libyaml may fail only on the
 * line after one, so both lines are searched. */
static bool is_near_hard_space(Bytes text, size_t line) {
    for (size_t number = line - 1; number <= line; number++) {
        Bytes content = text_line(text, number);
        if (memmem(content.data, content.size, "\xc2\xa0", 2) != NULL) {
            return true;
        }
    }
    return false;
}

static const char *syntax_advice(const char *problem) {
    static const char *const ADVICE[][2] = {
        {"cannot start any token", "; indent with spaces, not tabs, and quote a text that starts "
                                   "with @, ` or %"},
        {"mapping values are not allowed",
         "; check the indentation, and quote a text that has ': '"},
        {"expected ',' or '}'", "; inside { }, quote a text that has any of , : [ ] { }"},
        {"expected key", "; check the indentation, and quote a text that starts with [ or {"},
        {"alphabetic or numeric", "; quote a text that starts with * or &"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ADVICE); i++) {
        if (strstr(problem, ADVICE[i][0]) != NULL) {
            return ADVICE[i][1];
        }
    }
    return "";
}

static bool advance(YamlReader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event)) {
        return true;
    }
    if (parser->error == YAML_READER_ERROR) {
        return fail_encoding(reader);
    }
    Node place = place_of(reader, parser->problem_mark);
    const char *problem = parser->problem != NULL ? parser->problem : "out of memory";
    const char *context = "";
    if (parser->context != NULL && parser->context_mark.line != parser->problem_mark.line) {
        context = arena_printf(reader->arena, " %s that starts on line %zu", parser->context,
                               parser->context_mark.line + 1);
    }
    const char *advice = is_near_hard_space(reader->text, place.line)
                             ? "; retype the non-breaking space on this line or the one above"
                             : syntax_advice(problem);
    return node_fail(&place, reader->error, "%s%s%s", problem, context, advice);
}

static bool add_cost(YamlReader *reader, const Node *place, Cost cost) {
    reader->cost.nodes += cost.nodes;
    reader->cost.text += cost.text;
    reader->cost.depth = MAX(reader->cost.depth, cost.depth);
    if (cost.depth > MAX_DEPTH) {
        return node_fail(place, reader->error, "nested deeper than the limit of %d levels",
                         MAX_DEPTH);
    }
    return (reader->cost.nodes <= MAX_NODES && reader->cost.text <= MAX_TEXT) ||
           node_fail(place, reader->error,
                     "past the limit of %d nodes or %d MB of text, with aliases expanded",
                     MAX_NODES, MAX_TEXT >> 20);
}

static const Node *read_node(YamlReader *reader, size_t depth);

static const Node *read_alias(YamlReader *reader, size_t depth) {
    Node place = place_of(reader, reader->event.start_mark);
    const char *name = (const char *)reader->event.data.alias.anchor;
    const Anchor *anchor = g_hash_table_lookup(reader->anchors, name);
    if (anchor == NULL || anchor->node == NULL) {
        node_fail(&place, reader->error, "the alias *%s %s", name,
                  anchor == NULL ? "has no anchor above it" : "is inside its own anchor");
        return NULL;
    }
    Cost cost = {anchor->cost.nodes, anchor->cost.text, depth + anchor->cost.depth};
    return add_cost(reader, &place, cost) ? anchor->node : NULL;
}

static bool read_items(YamlReader *reader, Node *list, size_t depth) {
    while (advance(reader)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT) {
            return true;
        }
        const Node *item = read_node(reader, depth);
        if (item == NULL) {
            return false;
        }
        *ARENA_PUSH(reader->arena, list->items, list->count) = item;
    }
    return false;
}

static void add_entry(Arena *arena, Node *map, const Node *key, const Node *value) {
    size_t key_count = map->count;
    *ARENA_PUSH(arena, map->keys, key_count) = key;
    *ARENA_PUSH(arena, map->items, map->count) = value;
}

/* `<<`: the map's own keys win, then those of the earlier source. */
static bool merge(YamlReader *reader, Node *map, GHashTable *seen, const Node *sources) {
    size_t count = sources->kind == NODE_LIST ? sources->count : 1;
    for (size_t i = 0; i < count; i++) {
        const Node *source = sources->kind == NODE_LIST ? sources->items[i] : sources;
        if (source->kind != NODE_MAP) {
            return node_fail(source, reader->error, "'<<' merges a map, or a list of maps");
        }
        for (size_t j = 0; j < source->count; j++) {
            if (g_hash_table_add(seen, (void *)source->keys[j]->text.data)) {
                add_entry(reader->arena, map, source->keys[j], source->items[j]);
            }
        }
    }
    return true;
}

static bool accept_key(YamlReader *reader, GHashTable *seen, const Node *key) {
    if (key->kind != NODE_SCALAR || strlen(key->text.data) != key->text.size) {
        return node_fail(key, reader->error, "a key must be a name");
    }
    const Node *earlier = g_hash_table_lookup(seen, key->text.data);
    g_hash_table_insert(seen, (void *)key->text.data, (void *)key);
    return earlier == NULL || node_fail(key, reader->error, "duplicate key '%s', first on line %zu",
                                        key->text.data, earlier->line);
}

static bool read_entries(YamlReader *reader, Node *map, size_t depth) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const Node *sources = NULL;
    while (advance(reader)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT) {
            return sources == NULL || merge(reader, map, seen, sources);
        }
        const Node *key = read_node(reader, depth);
        bool has_key = key != NULL && accept_key(reader, seen, key) && advance(reader);
        const Node *value = has_key ? read_node(reader, depth) : NULL;
        if (value == NULL) {
            return false;
        }
        if (key->is_plain && strcmp(key->text.data, "<<") == 0) {
            sources = value;
        } else {
            add_entry(reader->arena, map, key, value);
        }
    }
    return false;
}

/* The text may be broken into lines, and may lack its padding. */
static bool decode_binary(YamlReader *reader, Node *node) {
    g_autoptr(GString) code = g_string_new("");
    for (size_t i = 0; i < node->text.size; i++) {
        if (!g_ascii_isspace(node->text.data[i])) {
            g_string_append_c(code, node->text.data[i]);
        }
    }
    while (code->len % 4 > 1) {
        g_string_append_c(code, '=');
    }
    size_t size = 0;
    g_autofree guchar *bytes = g_base64_decode(code->str, &size);
    /* GLib passes over what is not base64, and so would drop bytes silently. */
    g_autofree char *again = g_base64_encode(bytes, size);
    if (!bytes_equal(bytes_of(again), (Bytes){code->str, code->len})) {
        return node_fail(node, reader->error,
                         "!!binary needs base64, as the command `base64 FILE` prints it");
    }
    node->text = arena_bytes(reader->arena, (Bytes){(const char *)bytes, size});
    node->is_plain = false;
    node->is_binary = true;
    return true;
}

static bool is_known_tag(const char *tag, bool is_scalar) {
    return is_scalar
               ? g_regex_match_simple("^" TAG_PREFIX "(str|int|float|bool|null|merge|binary)$", tag,
                                      G_REGEX_RAW, 0)
               : strcmp(tag, YAML_SEQ_TAG) == 0 || strcmp(tag, YAML_MAP_TAG) == 0;
}

/* An unknown tag is refused, since it is usually the first word of an unquoted text. */
static bool read_content(YamlReader *reader, Node *node, const char *tag, size_t depth) {
    const yaml_event_t *event = &reader->event;
    if (tag != NULL && !is_known_tag(tag, event->type == YAML_SCALAR_EVENT)) {
        bool is_yamls = g_str_has_prefix(tag, TAG_PREFIX);
        return node_fail(node, reader->error,
                         "unknown tag '%s%s'; quote a text that starts with !, and write bytes as "
                         "!!binary with base64 after it",
                         is_yamls ? "!!" : "", tag + (is_yamls ? strlen(TAG_PREFIX) : 0));
    }
    if (event->type == YAML_SCALAR_EVENT) {
        Bytes text = {(const char *)event->data.scalar.value, event->data.scalar.length};
        node->text = arena_bytes(reader->arena, text);
        node->is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                         g_strcmp0(tag, YAML_STR_TAG) != 0;
        return add_cost(reader, node, (Cost){1, text.size, depth}) &&
               (g_strcmp0(tag, BINARY_TAG) != 0 || decode_binary(reader, node));
    }
    node->text = bytes_of("");
    node->kind = event->type == YAML_SEQUENCE_START_EVENT ? NODE_LIST : NODE_MAP;
    return add_cost(reader, node, (Cost){1, 0, depth + 1}) &&
           (node->kind == NODE_LIST ? read_items : read_entries)(reader, node, depth + 1);
}

/* Reads the node that starts at the current event, inside `depth` lists and maps. */
static const Node *read_node(YamlReader *reader, size_t depth) {
    if (reader->event.type == YAML_ALIAS_EVENT) {
        return read_alias(reader, depth);
    }
    Node *node = ARENA_NEW(reader->arena, Node, 1);
    *node = place_of(reader, reader->event.start_mark);
    /* The events of scalars, lists and maps all begin with an anchor and a tag. */
    const char *name = (const char *)reader->event.data.scalar.anchor;
    const char *tag = (const char *)reader->event.data.scalar.tag;
    Anchor *anchor = name != NULL ? ARENA_NEW(reader->arena, Anchor, 1) : NULL;
    if (anchor != NULL) {
        g_hash_table_insert(reader->anchors, arena_strdup(reader->arena, name), anchor);
    }
    Cost before = reader->cost;
    reader->cost.depth = depth;
    if (!read_content(reader, node, tag, depth)) {
        return NULL;
    }
    Cost after = reader->cost;
    if (anchor != NULL) {
        *anchor = (Anchor){
            node, {after.nodes - before.nodes, after.text - before.text, after.depth - depth}};
    }
    reader->cost.depth = MAX(before.depth, after.depth);
    return node;
}

static bool skip_to_document(YamlReader *reader) {
    while (advance(reader)) {
        yaml_event_type_t type = reader->event.type;
        if (type == YAML_DOCUMENT_START_EVENT || type == YAML_STREAM_END_EVENT) {
            return true;
        }
    }
    return false;
}

static const Node *read_document(YamlReader *reader) {
    if (!skip_to_document(reader)) {
        return NULL;
    }
    if (reader->event.type == YAML_STREAM_END_EVENT) {
        Node start = place_of(reader, (yaml_mark_t){0});
        node_fail(&start, reader->error, "the file is empty");
        return NULL;
    }
    const Node *root = advance(reader) ? read_node(reader, 0) : NULL;
    if (root == NULL || !skip_to_document(reader)) {
        return NULL;
    }
    if (reader->event.type == YAML_DOCUMENT_START_EVENT) {
        Node place = place_of(reader, reader->event.start_mark);
        node_fail(&place, reader->error,
                  "a second document starts here; the file may have only one");
        return NULL;
    }
    return root;
}

const Node *yaml_parse(Arena *arena, const char *file, Bytes text, GError **error) {
    g_autoptr(GHashTable) anchors = g_hash_table_new(g_str_hash, g_str_equal);
    YamlReader reader = {arena, arena_strdup(arena, file), text, .anchors = anchors,
                         .error = error};
    yaml_parser_initialize(&reader.parser);
    const char *data = text.size > 0 ? text.data : "";
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)data, text.size);
    const Node *root = read_document(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return root;
}
