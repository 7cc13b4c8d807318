/* A case's texts and files, and the way they are compared, written back as YAML in the arena. */
#pragma once

#include "spec/assignment.h"

/* What a case is given. */
const Node *content_node(Arena *arena, Bytes content);

/* What it expects of its output or of one file. NULL if that is nothing, or that there is no file.
 */
const Node *expected_node(Arena *arena, const Case *item, const Value *expected);

/* The same for an item of `writes`, which is never NULL. */
const Node *written_node(Arena *arena, const Case *item, const Value *expected);

/* Whether this content of one of the assignment's `inputs` is given to a visible case. */
bool content_is_visible(const Assignment *assignment, Bytes content);

/* NULL if everything is as by default. */
const Node *comparison_node(Arena *arena, const Comparison *comparison);
