/* A node of another argument, written as in C: `list->head->next`. */
#pragma once

#include "value/type.h"
#include "value/value.h"
#include "yaml/yaml.h"

/* Whether `node` is such a path, for a value of `type`. It must start at another parameter. */
bool path_is_written(const Function *function, const Type *type, const Node *node);

/* `value` comes to point to the very node that `args` has. */
bool path_follow(const Function *function, const Value *args, const Type *type, const Node *node,
                 Value *value, GError **error);

/* If the argument with this index is a node of another, the way to it in C. Otherwise NULL. `names`
 * has what the parameters are called, or is NULL for their own names. The text is in the arena. */
const char *path_to_argument(Arena *arena, const Function *function, const Value *args,
                             const char *const *names, size_t index);
