/* Values as a spec writes them. */
#pragma once

#include "value/shape.h"
#include "value/value.h"
#include "yaml/yaml.h"

/* What `map` has under either of the parameter's names, or NULL. */
static inline const Node *param_node(const Node *map, const Param *param) {
    const Node *node = node_get(map, param->name);
    return node != NULL || param->other_name == NULL ? node : node_get(map, param->other_name);
}

/* Reads `node` as a value of `type`, with ranges checked. A struct's length fields may be left out.
 */
bool literal_read(Arena *arena, const GridStyle *grid, const Type *type, const Node *node,
                  Value *value, GError **error);

/* The same for an expected value. In that, a struct with the key `...` may leave out any field,
 * which is then VALUE_UNSET. */
bool literal_read_expected(Arena *arena, const GridStyle *grid, const Type *type, const Node *node,
                           Value *value, GError **error);

/* Sets each VALUE_UNSET argument that is the length of a given array, and checks that every
 * length agrees. Errors are reported at `where`. Other unset arguments are left alone. */
bool literal_infer_lengths(Arena *arena, const Function *function, Value *args, const Node *where,
                           GError **error);
