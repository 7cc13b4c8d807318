/* Whether a value really is one of its type. Everything that the runner sends passes through here
 * before it is compared, drawn or given to a check. */
#pragma once

#include "value/type.h"
#include "value/value.h"

/* What extents refer to: a call's parameters as they were given, and what it left behind. */
typedef struct {
    const Function *function;
    const Value *args;
    const Value *parts; /* part_count() values, in which a VALUE_UNSET parameter is as given */
} Scope;

/* True if kinds, ranges and lengths are right all the way down. VALUE_UNSET is no value of any
 * type. VALUE_ALIAS is accepted at the top for a pointer, if it names a pointer parameter. A bool
 * may be any byte and an enum any number of its size, since wrong code stores those. An array with
 * `filled` has that many elements. A length that depends on a VALUE_NAMED or unset sibling is open.
 */
bool value_conforms(const Type *type, const Value *value, const Scope *scope);
