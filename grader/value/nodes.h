/* Linked data: the nodes that a value leads to, and the fields that follow from how they are
 * linked. Values conform to their types. */
#pragma once

#include "value/type.h"
#include "value/value.h"

typedef struct {
    const Type *type; /* a struct */
    const Value *fields;
    const Value *parent;   /* the fields of the node that first pointed to it, or NULL */
    const Value **targets; /* the fields of those that it points to */
    size_t target_count;
    size_t mentions; /* how often it is pointed to or in place, other than by a back or last link */
    bool is_in_place;
} LinkedNode;

/* Each node comes before those that it leads to. Those that only back and last links lead to come
 * after `forward_count`. */
typedef struct {
    LinkedNode *items;
    size_t count, forward_count;
    GHashTable *numbers;
    bool is_spelt_out; /* it has a last link, or one that was given by a node's name */
} NodeTable;

/* The table is in the arena. */
NodeTable nodes_find(Arena *arena, const Type *type, const Value *value);

/* The node with these fields, or NULL. */
const LinkedNode *nodes_lookup(const NodeTable *table, const Value *fields);

bool nodes_have_cycle(const NodeTable *table);

/* Whether it matters which links lead to the same node. Where it does not, a node that two links
 * share equals two nodes that are alike. */
bool nodes_sharing_matters(const Type *type, const Value *value);

/* The struct that a FORM_LINKED or a FORM_STRUCT has the fields of. */
static inline const Type *record_of(const Type *type) {
    return type->kind == TYPE_POINTER ? type->element : type;
}

/* Whether the field points to one struct of the same kind. */
bool is_self_link(const Type *record, size_t index);

/* For a node of a list, the field that leads to the next one. Otherwise NO_FIELD. */
int next_field(const Type *record);

/* A struct's only field apart from links to its own kind, lengths and implied fields. Otherwise
 * NO_FIELD. */
int data_field(const Type *record);

/* Whether it is a node of a list, and its data leads to no other nodes. */
bool is_plain_list(const Type *record);

/* The nodes of the list that starts at `head`, as links, up to NULL or to a node that has already
 * come. `end` gets what the last one points to. They are in the arena. */
Value list_nodes(Arena *arena, const Type *pointer, const Value *head, const Value **end);

/* Whether a back or last link holds what the other links imply. `table` is of the whole value. */
bool link_is_as_implied(const NodeTable *table, const Type *record, const Value *fields,
                        size_t index);

/* Call this on each new struct, once the nodes that it leads to are complete. It fills in the
 * implied fields that are unset, and their back links. */
void links_complete(const Type *record, Value *fields);

/* Joins new nodes into a list, and returns its head. It leaves alone a link that is already set. */
Value links_join(const Type *pointer, Value *const *nodes, size_t count);
