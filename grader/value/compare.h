/* Whether what a call gave is what was expected. Values conform to their type. */
#pragma once

#include "value/compare_text.h"
#include "value/shape.h"
#include "value/value.h"

/* The tolerance for a float or a double: the spec's, or else one that suits its precision. */
static inline double comparison_tolerance(const Comparison *comparison, const Type *type) {
    double usual = type->size == sizeof(float) ? 1e-5 : 1e-9;
    return comparison->tolerance >= 0 ? comparison->tolerance : usual;
}

/* An expected VALUE_ALIAS needs an alias of the same parameter and offset; otherwise an actual
 * alias counts as its content. An expected VALUE_UNSET, at any depth, matches anything, and
 * VALUE_HANDLE any pointer but NULL. For linked data, see nodes_sharing_matters(). */
bool values_match(const Type *type, const Value *expected, const Value *actual,
                  const Comparison *comparison);

/* For values that do not match, returns a sentence about the first difference, such as "out[2] is
 * 7, not 8.", where `name` is "out". Returns NULL when the value is a single number, since showing
 * the two numbers says it all. */
const char *values_difference(Arena *arena, const GridStyle *grid, const char *name,
                              const Type *type, const Value *expected, const Value *actual,
                              const Comparison *comparison);
