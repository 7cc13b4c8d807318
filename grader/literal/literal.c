/* Turns YAML nodes into values. The type leads: read_value() picks a reader by the type's form, and
 * that reader says which nodes it accepts. So `[1, 2]` can be an array or a linked list, and a
 * scalar can be a number, a string or a picture of a grid. */
#include "literal/literal.h"

#include "base/text.h"
#include "literal/lengths.h"
#include "literal/picture.h"
#include "literal/scalar.h"
#include "value/shape.h"

/* Each node of a list nests a value two levels deeper (a pointer, then a struct). The limit leaves
 * some depth over for the value that holds the list. */
enum { MAX_LIST_NODES = 2000 };
G_STATIC_ASSERT(MAX_LIST_NODES * 2 < WIRE_DEPTH_MAX);

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    GError **error;
} LiteralReader;

static bool read_value(const LiteralReader *reader, const Type *type, const Node *node,
                       Value *value);

static bool read_string(const LiteralReader *reader, const Type *type, const Node *node,
                        Value *value) {
    if (node->kind != NODE_SCALAR) {
        return node_fail(node, reader->error,
                         "expected a string for %s. An array of characters needs a shape such as "
                         "\"[n]\" or chars",
                         type->name);
    }
    if (strlen(node->text.data) < node->text.size) {
        return node_fail(node, reader->error, "a string cannot hold a NUL");
    }
    size_t room = 0;
    if (extent_length(&type->length, &(Siblings){0}, &room) && node->text.size >= room) {
        return node_fail(node, reader->error,
                         "this string needs room for %zu characters with its NUL, but has %zu",
                         node->text.size + 1, room);
    }
    *value = value_string(arena_bytes(reader->arena, node->text));
    return true;
}

static bool read_elements(const LiteralReader *reader, const Type *type, const Node *node,
                          Value *value) {
    bool is_text = node->kind == NODE_SCALAR && type->element->kind == TYPE_CHAR;
    if (node->kind != NODE_LIST && !is_text) {
        return node_fail(node, reader->error, "expected a list in [brackets] for %s", type->name);
    }
    size_t count = is_text ? node->text.size : node->count;
    Value *items = ARENA_NEW(reader->arena, Value, count);
    *value = value_list(items, count);
    for (size_t i = 0; i < count; i++) {
        if (is_text) {
            items[i] = scalar_char(type->element, node->text.data[i]);
        } else if (!read_value(reader, type->element, node->items[i], &items[i])) {
            return false;
        }
    }
    return true;
}

static bool read_array(const LiteralReader *reader, const Type *type, const Node *node,
                       Value *value) {
    if (node->kind == NODE_SCALAR && type_is_grid(type)) {
        node =
            picture_read(reader->arena, reader->grid, type->element->element, node, reader->error);
    }
    if (node == NULL || !read_elements(reader, type, node, value)) {
        return false;
    }
    size_t length = 0;
    if (extent_length(&type->length, &(Siblings){0}, &length) &&
        (type->filled.is_given ? value->count > length : value->count != length)) {
        return node_fail(node, reader->error, "expected %zu element%s for %s, not %zu", length,
                         text_plural(length), type->name, value->count);
    }
    return true;
}

/* Reads the fields that are still unset in `fields`. */
static bool read_fields(const LiteralReader *reader, const Type *type, const Node *node,
                        Value *fields) {
    const char **names = ARENA_NEW(reader->arena, const char *, type->field_count + 1);
    for (size_t i = 0, count = 0; i < type->field_count; i++) {
        if (fields[i].kind == VALUE_UNSET) {
            names[count++] = type->fields[i].name;
        }
    }
    if (node->kind != NODE_MAP) {
        return node_fail(node, reader->error, "expected the fields of %s, as in { %s: ... }",
                         type->name, names[0] != NULL ? names[0] : "field");
    }
    if (!node_check_keys(node, names, reader->error)) {
        return false;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        const Node *field = node_get(node, type->fields[i].name);
        if (field != NULL && !read_value(reader, type->fields[i].type, field, &fields[i])) {
            return false;
        }
    }
    Siblings siblings = {.record = type, .values = fields};
    if (!lengths_settle(reader->arena, &siblings, fields, node, reader->error)) {
        return false;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        if (fields[i].kind == VALUE_UNSET) {
            return node_fail(node, reader->error, "this %s lacks its '%s'", type->name,
                             type->fields[i].name);
        }
    }
    return true;
}

static bool read_struct(const LiteralReader *reader, const Type *type, const Node *node,
                        Value *value) {
    Value *fields = ARENA_NEW(reader->arena, Value, type->field_count);
    *value = value_list(fields, type->field_count);
    return read_fields(reader, type, node, fields);
}

/* A node with one field beside its link may be written as just that field. */
static bool read_list_node(const LiteralReader *reader, const Type *type, int link,
                           const Node *node, Value *fields) {
    if (type->field_count == 2 && node_get(node, type->fields[1 - link].name) == NULL) {
        return read_value(reader, type->fields[1 - link].type, node, &fields[1 - link]);
    }
    return read_fields(reader, type, node, fields);
}

static bool read_linked_list(const LiteralReader *reader, const Type *pointer, const Node *node,
                             Value *value) {
    if (node->count > MAX_LIST_NODES) {
        return node_fail(node, reader->error, "a linked list can have at most %d nodes",
                         MAX_LIST_NODES);
    }
    const Type *type = pointer->element;
    int link = type_link_field(pointer);
    *value = (Value){.kind = VALUE_NULL};
    for (size_t i = 0; i < node->count; i++) {
        Value *record = ARENA_NEW(reader->arena, Value, 1);
        Value *fields = ARENA_NEW(reader->arena, Value, type->field_count);
        *record = value_list(fields, type->field_count);
        *value = value_list(record, 1);
        value = &fields[link];
        value->kind = VALUE_NULL;
        if (!read_list_node(reader, type, link, node->items[i], fields)) {
            return false;
        }
    }
    return true;
}

static bool read_pointee(const LiteralReader *reader, const Type *type, const Node *node,
                         Value *value) {
    const Type *element = type->element;
    bool takes_list = type_is_array(element) || type_form(element) == FORM_LINKED;
    bool has_rows = node->kind == NODE_LIST && node->count > 0 && node->items[0]->kind == NODE_LIST;
    if ((node->kind == NODE_LIST && !takes_list) ||
        (has_rows && element->kind == TYPE_ARRAY && element->element->element == NULL)) {
        return node_fail(node, reader->error,
                         "this %s points to one value. If it is an array, give it a shape such as "
                         "\"[n]\" under 'functions' or 'structs'",
                         type->name);
    }
    Value *target = ARENA_NEW(reader->arena, Value, 1);
    *value = value_list(target, 1);
    return read_value(reader, element, node, target);
}

static bool read_value(const LiteralReader *reader, const Type *type, const Node *node,
                       Value *value) {
    if (type_can_be_null(type) && node_is_null(node)) {
        *value = (Value){.kind = VALUE_NULL};
        return true;
    }
    switch (type_form(type)) {
    case FORM_INTEGER:
    case FORM_REAL:
        return scalar_read(reader->arena, type, node, value, reader->error);
    case FORM_STRING:
        return read_string(reader, type, node, value);
    case FORM_ARRAY:
        return read_array(reader, type, node, value);
    case FORM_POINTER:
        return read_pointee(reader, type, node, value);
    case FORM_LINKED:
        return node->kind == NODE_LIST ? read_linked_list(reader, type, node, value)
                                       : read_pointee(reader, type, node, value);
    case FORM_STRUCT:
        return read_struct(reader, type, node, value);
    case FORM_HANDLE:
        return node_fail(node, reader->error,
                         "%s is a handle: it can be null, or a result that an earlier call has "
                         "named with 'as'",
                         type->name);
    case FORM_NONE:
        break;
    }
    return node_fail(node, reader->error, "no value of type %s can be written", type->name);
}

bool literal_read(Arena *arena, const GridStyle *grid, const Type *type, const Node *node,
                  Value *value, GError **error) {
    return read_value(&(LiteralReader){arena, grid, error}, type, node, value);
}

bool literal_infer_lengths(Arena *arena, const Function *function, Value *args, const Node *where,
                           GError **error) {
    Siblings siblings = {.function = function, .values = args};
    return lengths_settle(arena, &siblings, args, where, error);
}
