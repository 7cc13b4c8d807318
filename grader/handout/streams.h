/* A case's texts and files, and the way they are compared, written back as YAML in the arena. */
#pragma once

#include "value/compare_text.h"
#include "yaml/yaml.h"

const Node *content_node(Arena *arena, Bytes content);

/* NULL if everything is as by default. */
const Node *comparison_node(Arena *arena, const Comparison *comparison);
