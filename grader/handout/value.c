#include "handout/value.h"

#include "literal/literal.h"
#include "value/compare.h"
#include "value/extent.h"
#include "value/nodes.h"
#include "value/show.h"
#include "yaml/write.h"

#include <inttypes.h>
#include <math.h>

/* A spec can nest only so deep, and nodes that are written out in each place can multiply. */
enum { DEEPEST_STRUCT = 24, MOST_STRUCTS = 20000 };

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    NodeTable nodes;
    bool names_nodes; /* else a node is written out wherever it comes up */
    bool *is_written, *needs_name;
    size_t depth, struct_count;
    bool is_too_large;
} ValueWriter;

static const Node *value_node(ValueWriter *writer, const Type *type, const Value *value);

static const Node *real_node(ValueWriter *writer, const Type *type, const Value *value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const char *shown = value_show(writer->arena, writer->grid, type, value);
    if (!isfinite(value->real)) {
        shown = isnan(value->real) ? ".nan" : value->real > 0 ? ".inf" : "-.inf";
    } else if (value_is_unwritten(type, value)) {
        shown = g_ascii_dtostr(text, sizeof text, value->real);
    }
    return node_plain(writer->arena, shown);
}

static const Node *integer_node(ValueWriter *writer, const Type *type, const Value *value) {
    Arena *arena = writer->arena;
    const char *shown = element_show(arena, writer->grid, type, value);
    char c = (char)value->integer;
    if (shown[0] == '\'' && g_ascii_isprint(c) &&
        (type->kind == TYPE_CHAR || !g_ascii_isdigit(c))) {
        return node_quoted(arena, (Bytes){&c, 1});
    }
    if (type->kind == TYPE_CHAR) {
        shown = arena_printf(arena, "0x%02x", (unsigned char)c);
    } else if (shown[0] == '\'' || shown[0] == '?') {
        shown = arena_printf(arena, type->is_signed ? "%" PRId64 : "%" PRIu64, value->integer);
    }
    return node_plain(arena, shown);
}

static size_t node_index(const ValueWriter *writer, const Value *fields) {
    return (size_t)(nodes_lookup(&writer->nodes, fields) - writer->nodes.items);
}

static const Node *name_node(const ValueWriter *writer, size_t index) {
    return node_plain(writer->arena, arena_printf(writer->arena, "node%zu", index + 1));
}

/* Whether the node's fields go in another place, so that this one has only its name. */
static bool is_elsewhere(const ValueWriter *writer, const Type *type, const Value *link) {
    size_t index = node_index(writer, link->items);
    return writer->names_nodes && link->kind == VALUE_LINK &&
           (writer->is_written[index] || writer->nodes.items[index].is_in_place ||
            (type->link != LINK_PLAIN && index < writer->nodes.forward_count));
}

static bool goes_without_saying(const ValueWriter *writer, const Type *record, const Value *fields,
                                size_t index) {
    const Type *type = record->fields[index].type;
    if (type->link == LINK_BACK || type->link == LINK_LAST) {
        return link_is_as_implied(&writer->nodes, record, fields, index);
    }
    return record->is_node && type_form(type) == FORM_LINKED && fields[index].kind == VALUE_NULL;
}

/* `left_out` is a field, or NO_FIELD. */
static Node *struct_node(ValueWriter *writer, const Type *record, const Value *fields,
                         int left_out) {
    Node *map = node_new(writer->arena, NODE_MAP);
    writer->is_too_large |=
        ++writer->depth > DEEPEST_STRUCT || ++writer->struct_count > MOST_STRUCTS;
    if (record->is_node) {
        size_t index = node_index(writer, fields);
        writer->is_written[index] = true;
        node_put(writer->arena, map, field_named(record, "as") != NO_FIELD ? ".as" : "as",
                 writer->needs_name[index] ? name_node(writer, index) : NULL);
    }
    bool is_partial = false;
    for (size_t i = 0; i < record->field_count; i++) {
        is_partial |= fields[i].kind == VALUE_UNSET && field_counts(record, fields, i) &&
                      !record->fields[i].type->is_ignored;
    }
    for (size_t i = 0; i < record->field_count && !writer->is_too_large; i++) {
        if ((int)i != left_out && fields[i].kind != VALUE_UNSET &&
            (is_partial || !goes_without_saying(writer, record, fields, i))) {
            node_put(writer->arena, map, record->fields[i].name,
                     value_node(writer, record->fields[i].type, &fields[i]));
        }
    }
    node_put(writer->arena, map, "...", is_partial ? node_plain(writer->arena, "null") : NULL);
    writer->depth--;
    return map;
}

static const Node *array_node(ValueWriter *writer, const Type *type, const Value *value) {
    Node *list = node_new(writer->arena, NODE_LIST);
    for (size_t i = 0; i < value->count; i++) {
        node_append(writer->arena, list, value_node(writer, type->element, &value->items[i]));
    }
    return list;
}

static const Node *list_node(ValueWriter *writer, const Type *type, const Value *head) {
    const Type *record = type->element;
    int next = next_field(record);
    const Type *link = record->fields[next].type;
    Node *list = node_new(writer->arena, NODE_LIST);
    Node *last = NULL;
    const Value *at = head;
    do {
        last = struct_node(writer, record, at->items, next);
        node_append(writer->arena, list, last);
        at = &at->items[next];
    } while (value_is_node(at) && !is_elsewhere(writer, link, at) && !writer->is_too_large);
    bool is_ring =
        (type->is_circular || link->is_circular) && value_is_node(at) && at->items == head->items;
    if (value_is_node(at) && !is_ring) {
        node_put(writer->arena, last, record->fields[next].name, value_node(writer, link, at));
    }
    return list;
}

static const Node *link_node(ValueWriter *writer, const Type *type, const Value *value) {
    if (is_elsewhere(writer, type, value) || writer->is_too_large) {
        writer->needs_name[node_index(writer, value->items)] = true;
        return name_node(writer, node_index(writer, value->items));
    }
    return next_field(type->element) != NO_FIELD
               ? list_node(writer, type, value)
               : struct_node(writer, type->element, value->items, NO_FIELD);
}

static const Node *value_node(ValueWriter *writer, const Type *type, const Value *value) {
    if (value->kind == VALUE_NULL && value_is_empty_array(value)) {
        return node_new(writer->arena, NODE_LIST);
    }
    if (!value_has_data(value)) {
        bool is_list = type_form(type) == FORM_LINKED && next_field(type->element) != NO_FIELD;
        return is_list ? node_new(writer->arena, NODE_LIST) : node_plain(writer->arena, "null");
    }
    switch (type_form(type)) {
    case FORM_INTEGER:
        return integer_node(writer, type, value);
    case FORM_REAL:
        return real_node(writer, type, value);
    case FORM_STRING:
    case FORM_FUNCTION:
        return node_quoted(writer->arena, value_bytes(value));
    case FORM_ARRAY:
        return array_node(writer, type, value);
    case FORM_POINTER:
        return value_node(writer, type->element, value->items);
    case FORM_LINKED:
        return link_node(writer, type, value);
    case FORM_STRUCT:
        return struct_node(writer, type, value->items, NO_FIELD);
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
    return node_plain(writer->arena, "null");
}

const Node *value_as_node(Arena *arena, const GridStyle *grid, const Type *type,
                          const Value *value) {
    ValueWriter writer = {arena, grid, nodes_find(arena, type, value),
                          .names_nodes = nodes_sharing_matters(type, value)};
    writer.needs_name = ARENA_NEW(arena, bool, writer.nodes.count);
    const Node *node = NULL;
    /* The first time shows which nodes need names. */
    for (int pass = writer.names_nodes ? 0 : 1; pass < 2; pass++) {
        writer.is_written = ARENA_NEW(arena, bool, writer.nodes.count);
        writer.struct_count = 0;
        node = value_node(&writer, type, value);
    }
    Value read = {0};
    const Comparison exact = {.tolerance = 0};
    bool is_same =
        !writer.is_too_large && literal_read_expected(arena, grid, type, node, &read, NULL) &&
        values_match(type, &read, value, &exact) && values_match(type, value, &read, &exact);
    return is_same ? node : NULL;
}
