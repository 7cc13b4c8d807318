/* What the files that read a literal share. */
#pragma once

#include "value/shape.h"
#include "value/value.h"
#include "yaml/yaml.h"

/* A node that the literal names with `as`. It is made where it first comes up. */
typedef struct {
    const Node *name;
    const Type *record;
    Value *fields;
    bool is_written;
} NamedNode;

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    bool is_expected;  /* so a struct may end with `...` */
    GHashTable *named; /* of NamedNodes, by name; NULL if the type has no nodes */
    GError **error;
} LiteralReader;

/* literal.c */
bool literal_value(const LiteralReader *reader, const Type *type, const Node *node, Value *value);

/* records.c: reads a FORM_STRUCT or a FORM_LINKED. */
bool literal_record(const LiteralReader *reader, const Type *type, const Node *node, Value *value);

/* Adds the names that `node` gives, at any depth, to the reader's. */
void literal_find_names(const LiteralReader *reader, const Node *node);
