/* Lengths that depend on other values. */
#pragma once

#include "value/type.h"
#include "value/value.h"

/* What an extent's factors count through: the fields of `record`, else `function`'s parameters. */
typedef struct {
    const Type *record;
    const Function *function;
    const Value *values;
    const Value *changed; /* or NULL; those that are set stand in for `values` */
    const Value *result;  /* or NULL */
} Siblings;

size_t sibling_count(const Siblings *siblings);

/* These take EXTENT_RESULT too. */
const char *sibling_name(const Siblings *siblings, int index);
const Type *sibling_type(const Siblings *siblings, int index);

/* False if it is no integer and points to none. The value need not conform to its type. */
bool sibling_number(const Siblings *siblings, int index, int64_t *number);

/* False if the length is open. One that would be negative is 0. */
bool extent_length(const Extent *extent, const Siblings *siblings, size_t *length);

/* As the spec writes it, without brackets. */
const char *extent_text(Arena *arena, const Extent *extent, const Siblings *siblings);
