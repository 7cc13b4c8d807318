/* A length as it is written between brackets: "n", "2*strlen(text)+1" or "until NULL". */
#pragma once

#include "value/extent.h"
#include "yaml/yaml.h"

typedef struct {
    Extent extent;
    const char *sentinel_field; /* its name, which only the array's type can resolve; or NULL */
} Length;

/* Only the names and types of `siblings` are used. Errors are reported at `node`. */
bool length_parse(Arena *arena, const Node *node, const Siblings *siblings, const char *text,
                  Length *length, GError **error);

/* Finds a sibling by name; "returns" is a function's result. */
bool sibling_find(Arena *arena, const Node *node, const Siblings *siblings, const char *name,
                  int *index, GError **error);
