/* The nodes that come up while a value is read from memory. All memory is scratch. */
#pragma once

#include "runner/values/way.h"
#include "value/type.h"

typedef struct {
    const Type *type;
    const char *address;
    const WayStep *way; /* by which it first came up; the reader sets this */
} FoundNode;

/* It starts as all zero. */
typedef struct {
    FoundNode *items;
    size_t count;
    uint32_t *slots; /* a hash table of numbers from 1; twice as many as there is room for items */
    size_t slot_count;
} FoundNodes;

/* The node's number, from 0. A new one is added at the end. */
size_t found_nodes_number(FoundNodes *nodes, const Type *type, const char *address);
