#include "support/made_types.h"

#include "literal/literal.h"
#include "support/test.h"

#include <stdlib.h>

const Type A_BOOL = {.kind = TYPE_BOOL, .name = "bool", .size = 1};
const Type A_CHAR = {.kind = TYPE_CHAR, .name = "char", .size = 1, .is_signed = true};
const Type AN_INT = {.kind = TYPE_INT, .name = "int", .size = 4, .is_signed = true};
const Type A_BYTE = {.kind = TYPE_INT, .name = "uint8_t", .size = 1};
const Type A_LONG = {.kind = TYPE_INT, .name = "long", .size = 8, .is_signed = true};
const Type A_SIZE = {.kind = TYPE_INT, .name = "size_t", .size = 8};
const Type A_FLOAT = {.kind = TYPE_FLOAT, .name = "float", .size = 4};
const Type A_DOUBLE = {.kind = TYPE_FLOAT, .name = "double", .size = 8};
const Type A_STRING = {
    .kind = TYPE_POINTER, .name = "char *", .size = 8, .element = &A_CHAR, .is_string = true};

static const Enumerator COLOURS[] = {{"RED", 0}, {"GREEN", 5}, {"VERDANT", 5}};
const Type A_COLOUR = {
    .kind = TYPE_ENUM, .name = "Colour", .size = 4, .enumerators = COLOURS, .enumerator_count = 3};

static const Field POINT_FIELDS[] = {{"x", &AN_INT, 0, 0}, {"y", &A_DOUBLE, 8, 0}};
const Type A_POINT = {
    .kind = TYPE_STRUCT, .name = "Point", .size = 16, .fields = POINT_FIELDS, .field_count = 2};

static const Field NODE_FIELDS[] = {{"value", &AN_INT, 0, 0}, {"next", &AN_INT_CHAIN, 8, 0}};
static const Type NODE = {.kind = TYPE_STRUCT,
                          .name = "Node",
                          .size = 16,
                          .fields = NODE_FIELDS,
                          .field_count = 2,
                          .is_node = true,
                          .has_nodes = true};
const Type AN_INT_CHAIN = {
    .kind = TYPE_POINTER, .name = "Node *", .size = 8, .element = &NODE, .has_nodes = true};

static const Field PAIR_FIELDS[] = {
    {"next", &A_PAIR_CHAIN, 0, 0}, {"key", &A_CHAR, 8, 0}, {"count", &AN_INT, 12, 0}};
static const Type PAIR = {.kind = TYPE_STRUCT,
                          .name = "Pair",
                          .size = 16,
                          .fields = PAIR_FIELDS,
                          .field_count = 3,
                          .is_node = true,
                          .has_nodes = true};
const Type A_PAIR_CHAIN = {
    .kind = TYPE_POINTER, .name = "Pair *", .size = 8, .element = &PAIR, .has_nodes = true};

static Arena *shared_arena;

static void free_shared_arena(void) {
    arena_free(shared_arena);
}

Arena *test_arena(void) {
    if (shared_arena == NULL) {
        shared_arena = arena_new();
        atexit(free_shared_arena);
    }
    return shared_arena;
}

static const Type *holder(TypeKind kind, const Type *element, Extent length) {
    Type *type = ARENA_NEW(test_arena(), Type, 1);
    *type = (Type){.kind = kind,
                   .name = "array",
                   .size = 8,
                   .element = element,
                   .length = length,
                   .has_nodes = element->has_nodes};
    return type;
}

const Type *pointer_to(const Type *element) {
    return holder(TYPE_POINTER, element, (Extent){0});
}

const Type *array_of(const Type *element, int64_t length) {
    return holder(TYPE_ARRAY, element, (Extent){.is_given = true, .constant = length});
}

const Type *counted_by(const Type *element, int sibling) {
    return holder(TYPE_POINTER, element, (Extent){true, 1, .factors = {sibling}});
}

const Node *node_from(const char *yaml) {
    g_autoptr(GError) error = NULL;
    const char *document = format("{ it:\n%s\n}", yaml);
    const Node *root = yaml_parse(test_arena(), "spec.yaml", bytes_of(document), &error);
    if (root == NULL) {
        fail_msg("%s", error->message);
    }
    return node_get(root, "it");
}

const Value *value_from(const Type *type, const char *yaml) {
    g_autoptr(GError) error = NULL;
    Value *value = ARENA_NEW(test_arena(), Value, 1);
    if (!literal_read(test_arena(), &(GridStyle){.marks = ""}, type, node_from(yaml), value,
                      &error)) {
        fail_msg("%s", error->message);
    }
    return value;
}
