#pragma once

#include "value/type.h"
#include "yaml/yaml.h"

/* Fails at `node` if a case cannot hold one of the function's types, and names the alternative. */
bool check_callable(const Function *function, const Node *node, GError **error);
