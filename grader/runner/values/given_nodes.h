/* The nodes of a call's arguments, while they are built. A node gets its address where it lies in
 * place, or else where it is first pointed to. All memory is scratch. */
#pragma once

#include "runner/message.h"
#include "value/type.h"

typedef struct {
    Cursor body;
    bool is_in_place;
    const Type *type; /* NULL until it has come up */
    char *address;    /* NULL until it is placed */
    size_t param;
} GivenNode;

typedef struct LateMention LateMention;

/* All zero if there are none. */
typedef struct {
    GivenNode *items;
    size_t count;
    GivenNode **queue; /* in the order in which they were placed */
    size_t queued, taken;
    LateMention *late;
} GivenNodes;

/* `cursor` is just past a VALUE_GRAPH. Returns the end of the graph. */
Cursor given_nodes_read(GivenNodes *nodes, Cursor cursor, size_t count);

/* Nodes that have been placed wait for their fields to be built. The next is NULL if none does. */
void given_nodes_queue(GivenNodes *nodes, GivenNode *node);
const GivenNode *given_nodes_next(GivenNodes *nodes);

/* Makes the pointer or struct at `address` be the node: now, or else in given_nodes_link(). */
void given_nodes_mention(GivenNodes *nodes, GivenNode *node, const Type *type, char *address);
void given_nodes_link(const GivenNodes *nodes);
