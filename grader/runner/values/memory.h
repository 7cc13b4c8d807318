/* Reads numbers and lengths from live memory, as value/extent.h does from Values. */
#pragma once

#include "value/type.h"

/* What a length can refer to: the fields of `record` if it is set, else a call's parameters. */
typedef struct {
    const Function *function;
    void **args; /* the address of each argument */
    void *result;
    const Type *record;
    char *fields;
} LiveSiblings;

int64_t load_integer(const Type *type, const void *address);
void store_integer(size_t size, void *address, uint64_t number);
const Type *sibling_type(const LiveSiblings *siblings, size_t index);
void *sibling_address(const LiveSiblings *siblings, size_t index);
int64_t extent_value(const Extent *extent, const LiveSiblings *siblings);

/* The element itself, or the field of it that holds an array's sentinel. */
static inline Field sentinel_place(const Type *array, const Extent *extent) {
    return extent->sentinel_field != NO_FIELD ? array->element->fields[extent->sentinel_field]
                                              : (Field){.type = array->element};
}

/* An array in place whose every element counts, such as a grid's row. A sweep has little else, so
 * these skip the work on lengths. */
static inline bool type_is_plain_array(const Type *type) {
    return type->kind == TYPE_ARRAY && type->size > 0 && !type->is_string && !type->filled.is_given;
}

/* The size of a type, even of an array whose length is a variable. */
size_t size_in(const Type *type, const LiveSiblings *siblings);
