/* Lengths that depend on other values. */
#pragma once

#include "value/type.h"
#include "value/value.h"

/* The values that an extent's factors refer to: the fields of `record` if it is set, and otherwise
 * the parameters of `function`. */
typedef struct {
    const Type *record;
    const Function *function;
    const Value *values;
    const Value *changed; /* after the call, or NULL; each that is set overrides `values` */
    const Value *result;  /* or NULL */
} Siblings;

size_t sibling_count(const Siblings *siblings);

/* For these, `index` may also be EXTENT_RESULT. */
const char *sibling_name(const Siblings *siblings, int index);
const Type *sibling_type(const Siblings *siblings, int index);

/* Returns false unless the sibling is an integer or points to one. Its value need not conform. */
bool sibling_number(const Siblings *siblings, int index, int64_t *number);

/* Returns false if there is no length, or a factor has no value. A negative length becomes 0. */
bool extent_length(const Extent *extent, const Siblings *siblings, size_t *length);

/* Lists the siblings that a length depends on, and returns how many there are. */
size_t extent_siblings(const Extent *extent, int used[MAX_TERMS]);

/* Whether the element is the array's sentinel. */
bool extent_ends_at(const Extent *extent, const Value *element);

/* Whether a struct's field has no tag, or its tag says that it counts. */
bool field_counts(const Type *record, const Value *fields, size_t index);

/* The extent as the spec writes it, without brackets: "rows*cols+1". */
const char *extent_text(Arena *arena, const Extent *extent, const Siblings *siblings);
