/* Numbers, characters, booleans and enums as a spec writes them. */
#pragma once

#include "value/type.h"
#include "value/value.h"
#include "yaml/yaml.h"

bool scalar_read(Arena *arena, const Type *type, const Node *node, Value *value, GError **error);

/* The value of a byte in this char type, which may be signed or unsigned. */
Value scalar_char(const Type *type, char byte);
