/* Structs, and the nodes of linked data. A struct is a map of its fields, less those that follow
 * from the others. Where one field is all that is left, its value may stand for the struct. */
#include "literal/lengths.h"
#include "literal/maps.h"
#include "literal/reader.h"
#include "value/extent.h"
#include "value/nodes.h"

#define THE_REST "..."

static const Node *name_of_node(const Type *record, const Node *map) {
    bool has_field = record != NULL && field_named(record, "as") != NO_FIELD;
    const Node *name = node_get(map, ".as");
    name = name != NULL || has_field ? name : node_get(map, "as");
    return name != NULL && name->kind == NODE_SCALAR ? name : NULL;
}

void literal_find_names(const LiteralReader *reader, const Node *node) {
    const Node *name = name_of_node(NULL, node);
    if (name != NULL) {
        NamedNode *named = ARENA_NEW(reader->arena, NamedNode, 1);
        named->name = name;
        g_hash_table_insert(reader->named, (void *)name->text.data, named);
    }
    for (size_t i = 0; i < node->count; i++) {
        literal_find_names(reader, node->items[i]);
    }
}

static Value *named_fields(const LiteralReader *reader, const Type *record, const Node *name,
                           bool is_written_here) {
    NamedNode *named = g_hash_table_lookup(reader->named, name->text.data);
    if (named->fields == NULL) {
        named->record = record;
        named->fields = ARENA_NEW(reader->arena, Value, record->field_count);
    }
    if (named->record->fields != record->fields) {
        node_fail(name, reader->error, "the node '%s' is a %s in one place and a %s in another",
                  name->text.data, named->record->name, record->name);
        return NULL;
    }
    if (is_written_here && named->is_written) {
        node_fail(name, reader->error, "two nodes are called '%s'", name->text.data);
        return NULL;
    }
    named->is_written |= is_written_here;
    return named->fields;
}

/* Whether a field's name starts with `prefix` and a dot, as those of a union's members do. */
static bool has_members(const Type *record, const char *prefix) {
    bool has = false;
    for (size_t i = 0; i < record->field_count; i++) {
        const char *name = record->fields[i].name;
        has |= g_str_has_prefix(name, prefix) && name[strlen(prefix)] == '.';
    }
    return has;
}

/* Adds the entries of `map` to `flat`, with `value: { number: 1 }` as `value.number: 1`. */
static void flatten(Arena *arena, const Type *record, const char *prefix, const Node *map,
                    Node *flat) {
    for (size_t i = 0; i < map->count; i++) {
        const char *name = arena_printf(arena, "%s%s", prefix, map->keys[i]->text.data);
        if (map->items[i]->kind == NODE_MAP && has_members(record, name)) {
            flatten(arena, record, arena_printf(arena, "%s.", name), map->items[i], flat);
        } else if (!record->is_node || map->items[i] != name_of_node(record, map)) {
            node_put_entry(arena, flat, map, i)->text = bytes_of(name);
        }
    }
}

/* The fields as a map with one key for each. NULL on error. */
static const Node *fields_map(const LiteralReader *reader, const Type *record, const Node *node) {
    Node *flat = node_copy_place(reader->arena, node, NODE_MAP);
    const char **names = ARENA_NEW(reader->arena, const char *, record->field_count + 2);
    bool names_a_field = name_of_node(record, node) != NULL && record->is_node;
    for (size_t i = 0; i < record->field_count; i++) {
        names[i] = record->fields[i].name;
        names_a_field |= node_get(node, names[i]) != NULL;
    }
    names[record->field_count] = reader->is_expected && node_get(node, THE_REST) ? THE_REST : NULL;
    int data = record->has_nodes ? data_field(record) : NO_FIELD;
    bool is_map =
        node->kind == NODE_MAP && (names_a_field || data == NO_FIELD ||
                                   record_of(record->fields[data].type)->kind != TYPE_STRUCT);
    if (is_map) {
        flatten(reader->arena, record, "", node, flat);
    } else if (data != NO_FIELD) {
        node_put(reader->arena, flat, names[data], node);
    } else {
        node_fail(node, reader->error, "expected the fields of %s, as in { %s: ... }", record->name,
                  record->field_count > 0 ? names[0] : "field");
        return NULL;
    }
    return node_check_keys(flat, names, reader->error) ? flat : NULL;
}

/* Gives the field a value if it may be left out, and complains if it is there but may not be. */
static bool settle_field(const LiteralReader *reader, const Type *record, const Node *map,
                         Value *fields, size_t index) {
    const Field *field = &record->fields[index];
    const Node *node = node_get(map, field->name);
    if (!field_counts(record, fields, index)) {
        return node == NULL || node_fail(node, reader->error, "'%s' does not count with this '%s'",
                                         field->name, record->fields[field->type->when.tag].name);
    }
    if (fields[index].kind != VALUE_UNSET || field->type->is_ignored ||
        node_get(map, THE_REST) != NULL) {
        return true;
    }
    if (type_form(field->type) == FORM_LINKED && record->is_node) {
        fields[index].kind = VALUE_NULL;
        return true;
    }
    return node_fail(map, reader->error, "this %s lacks its '%s'", record->name, field->name);
}

static bool read_fields(const LiteralReader *reader, const Type *record, const Node *node,
                        Value *fields) {
    const Node *map = fields_map(reader, record, node);
    for (size_t i = 0; map != NULL && i < record->field_count; i++) {
        const Node *field = node_get(map, record->fields[i].name);
        if (field != NULL && !literal_value(reader, record->fields[i].type, field, &fields[i])) {
            return false;
        }
    }
    if (map == NULL) {
        return false;
    }
    if (record->has_nodes) {
        links_complete(record, fields);
    }
    Siblings siblings = {.record = record, .values = fields};
    bool ok = lengths_settle(reader->arena, &siblings, fields, node, reader->error);
    /* A missing tag is reported before the fields that depend on it. */
    for (size_t i = 0; ok && i < 2 * record->field_count; i++) {
        size_t index = i % record->field_count;
        bool has_tag = record->fields[index].type->when.count > 0;
        ok = has_tag != (i > index) || settle_field(reader, record, map, fields, index);
    }
    return ok;
}

/* NULL on error. */
static Value *read_record(const LiteralReader *reader, const Type *record, const Node *node) {
    const Node *name = record->is_node ? name_of_node(record, node) : NULL;
    Value *fields = name != NULL ? named_fields(reader, record, name, true)
                                 : ARENA_NEW(reader->arena, Value, record->field_count);
    return fields != NULL && read_fields(reader, record, node, fields) ? fields : NULL;
}

static bool read_list(const LiteralReader *reader, const Type *pointer, const Node *list,
                      Value *value) {
    const Type *record = pointer->element;
    int next = next_field(record);
    if (next == NO_FIELD) {
        return node_fail(list, reader->error,
                         "a %s does not have just one link to the next, so it is written as a map "
                         "of its fields. If one points back, give it the shape 'back' under "
                         "'structs'; if this is an array, give it a shape such as \"[n]\"",
                         record->name);
    }
    if (list->count > MAX_NODES) {
        return node_fail(list, reader->error, "a value can have at most %d nodes", MAX_NODES);
    }
    Value **nodes = ARENA_NEW(reader->arena, Value *, list->count);
    for (size_t i = 0; i < list->count; i++) {
        const Node *link = node_get(list->items[i], record->fields[next].name);
        if (link != NULL && i + 1 < list->count) {
            return node_fail(link, reader->error, "only the last node of a list can give its '%s'",
                             record->fields[next].name);
        }
        if ((nodes[i] = read_record(reader, record, list->items[i])) == NULL) {
            return false;
        }
        nodes[i][next].kind = link != NULL ? nodes[i][next].kind : VALUE_NULL;
    }
    *value = links_join(pointer, nodes, list->count);
    return true;
}

bool literal_record(const LiteralReader *reader, const Type *type, const Node *node, Value *value) {
    const Type *record = record_of(type);
    bool is_link = type != record;
    if (is_link && node->kind == NODE_LIST) {
        return read_list(reader, type, node, value);
    }
    bool is_named = is_link && node->kind == NODE_SCALAR &&
                    g_hash_table_contains(reader->named, node->text.data);
    if (is_link && !is_named && node->kind == NODE_SCALAR && data_field(record) == NO_FIELD &&
        g_hash_table_size(reader->named) > 0) {
        g_autofree const char **names =
            (const char **)g_hash_table_get_keys_as_array(reader->named, NULL);
        return node_fail_unknown(node, "node", node->text.data, names, reader->error);
    }
    *value = (Value){is_link           ? VALUE_LINK
                     : record->is_node ? VALUE_NODE
                                       : VALUE_LIST,
                     is_named, .count = record->field_count,
                     .items = is_named ? named_fields(reader, record, node, false)
                                       : read_record(reader, record, node)};
    return value->items != NULL;
}
