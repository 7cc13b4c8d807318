/* The type that a shape such as "of int" says that a `void *` points to. */
#pragma once

#include "header/definitions.h"
#include "yaml/yaml.h"

/* Turns the `void *` that `type` is, or leads to, into a pointer to the type called `name`: one of
 * C's own or of `known`, perhaps with `const` and stars. Errors are reported at `node`. */
bool element_type_apply(Arena *arena, const DebugNames *known, const char *name, Type *type,
                        const Node *node, GError **error);

/* Whether it is one of C's own, which no header of the template defines. */
bool element_type_is_basic(const char *name);
