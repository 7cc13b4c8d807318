/* Maps that are put together from parts of the spec, and keep their places in it. */
#pragma once

#include "yaml/write.h"

/* An empty node, at the place of `other`. */
static inline Node *node_copy_place(Arena *arena, const Node *other, NodeKind kind) {
    Node *node = node_new(arena, kind);
    node->file = other->file;
    node->line = other->line;
    node->column = other->column;
    return node;
}

/* Adds entry number `index` of `from` to `map`. Returns the new key, whose text may be changed. */
static inline Node *node_put_entry(Arena *arena, Node *map, const Node *from, size_t index) {
    node_put(arena, map, from->keys[index]->text.data, from->items[index]);
    Node *key = (Node *)map->keys[map->count - 1];
    *key = *from->keys[index];
    return key;
}
