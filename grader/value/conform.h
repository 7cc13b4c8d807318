/* Whether a value really is one of its type. Everything that the runner sends passes through here
 * before it is compared, drawn or given to a check. */
#pragma once

#include "value/type.h"
#include "value/value.h"

/* The values that lengths can refer to: a call's arguments, and its parts afterwards. */
typedef struct {
    const Function *function;
    const Value *args;
    const Value *parts; /* part_count() values, in which a VALUE_UNSET parameter is as given */
    bool allows_unset;  /* anywhere in it: it is an expected value, or was read only in part */
} Scope;

/* Whether the value's kinds, ranges and lengths are right all the way down.
 * - VALUE_UNSET conforms only as a field that is ignored or that its tag rules out.
 * - A pointer may be a VALUE_ALIAS of a pointer parameter, but only at the top.
 * - A bool may be any byte and an enum any number of its size, since wrong code stores those.
 * - An array with `filled` must have that many elements.
 * - A length that depends on a VALUE_NAMED or unset sibling is not checked. */
bool value_conforms(const Type *type, const Value *value, const Scope *scope);
