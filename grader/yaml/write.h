/* Builds YAML trees, which may include nodes that were read, and writes them. */
#pragma once

#include "yaml/yaml.h"

Node *node_new(Arena *arena, NodeKind kind);

/* Without quotes, so that it may be read as a number, a boolean or null. */
const Node *node_plain(Arena *arena, const char *text);
const Node *node_quoted(Arena *arena, Bytes text);
const Node *node_binary(Arena *arena, Bytes bytes);

void node_append(Arena *arena, Node *list, const Node *item);

/* Does nothing if `value` is NULL. */
void node_put(Arena *arena, Node *map, const char *key, const Node *value);

/* False if YAML cannot hold the tree, as when a text is not UTF-8. */
bool yaml_append(GString *out, const Node *root);
