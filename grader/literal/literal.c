/* Turns YAML nodes into values. The type leads: literal_value() picks a reader by the type's form,
 * and that reader says which nodes it accepts. So `[1, 2]` can be an array or a linked list, and a
 * scalar can be a number, a string or a picture of a grid. */
#include "literal/literal.h"

#include "base/text.h"
#include "literal/lengths.h"
#include "literal/picture.h"
#include "literal/reader.h"
#include "literal/scalar.h"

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
        } else if (!literal_value(reader, type->element, node->items[i], &items[i])) {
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
    for (size_t i = 0; i < value->count; i++) {
        if (extent_ends_at(&type->length, &value->items[i]) ||
            extent_ends_at(&type->filled, &value->items[i])) {
            return node_fail(node->kind == NODE_LIST ? node->items[i] : node, reader->error,
                             "this is the sentinel that ends the array; leave it out");
        }
    }
    size_t length = 0;
    if (extent_length(&type->length, &(Siblings){0}, &length) &&
        (type->filled.is_given || type->is_zeroed ? value->count > length
                                                  : value->count != length)) {
        return node_fail(node, reader->error, "expected %zu element%s for %s, not %zu", length,
                         text_plural(length), type->name, value->count);
    }
    return true;
}

static bool read_function(const LiteralReader *reader, const Type *type, const Node *node,
                          Value *value) {
    g_autoptr(GString) names = g_string_new("");
    for (size_t i = 0; i < type->enumerator_count; i++) {
        const char *name = type->enumerators[i].name;
        if (bytes_equal(bytes_of(name), node->text)) {
            *value = value_string(bytes_of(name));
            return true;
        }
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", name);
    }
    return node_fail(node, reader->error,
                     "expected a function that fits %s, is not static, and is in a source under "
                     "'provided' or 'public_checks'; %s%s. One of 'checks' or of the reference "
                     "cannot be passed, as those stay out of the student's process",
                     type->name, names->len > 0 ? "the choices are " : "there is none", names->str);
}

static bool read_pointee(const LiteralReader *reader, const Type *type, const Node *node,
                         Value *value) {
    const Type *element = type->element;
    bool takes_list = type_is_array(element) || element->has_nodes;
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
    return literal_value(reader, element, node, target);
}

bool literal_value(const LiteralReader *reader, const Type *type, const Node *node, Value *value) {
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
    case FORM_STRUCT:
        return literal_record(reader, type, node, value);
    case FORM_FUNCTION:
        return read_function(reader, type, node, value);
    case FORM_HANDLE:
        return node_fail(node, reader->error,
                         "%s is a handle: it can be null, or a result that an earlier call has "
                         "named with 'as'. A void * can be given a shape such as \"of int\"",
                         type->name);
    case FORM_NONE:
        break;
    }
    return node_fail(node, reader->error, "no value of type %s can be written", type->name);
}

static bool read_whole(LiteralReader reader, const Type *type, const Node *node, Value *value) {
    g_autoptr(GHashTable) named =
        type->has_nodes ? g_hash_table_new(g_str_hash, g_str_equal) : NULL;
    reader.named = named;
    if (named == NULL) {
        return literal_value(&reader, type, node, value);
    }
    literal_find_names(&reader, node);
    bool ok = literal_value(&reader, type, node, value);
    GHashTableIter names;
    g_hash_table_iter_init(&names, named);
    for (NamedNode *one = NULL; ok && g_hash_table_iter_next(&names, NULL, (void **)&one);) {
        ok = one->is_written || one->fields == NULL ||
             node_fail(one->name, reader.error, "a link leads to '%s', but this is no %s",
                       one->name->text.data, one->record->name);
    }
    return ok;
}

bool literal_read(Arena *arena, const GridStyle *grid, const Type *type, const Node *node,
                  Value *value, GError **error) {
    return read_whole((LiteralReader){arena, grid, false, NULL, error}, type, node, value);
}

bool literal_read_expected(Arena *arena, const GridStyle *grid, const Type *type, const Node *node,
                           Value *value, GError **error) {
    return read_whole((LiteralReader){arena, grid, true, NULL, error}, type, node, value);
}

bool literal_infer_lengths(Arena *arena, const Function *function, Value *args, const Node *where,
                           GError **error) {
    Siblings siblings = {.function = function, .values = args};
    return lengths_settle(arena, &siblings, args, where, error);
}
