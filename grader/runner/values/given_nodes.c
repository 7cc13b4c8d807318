#include "runner/values/given_nodes.h"

#include "runner/scratch.h"

struct LateMention {
    LateMention *next;
    const GivenNode *node;
    const Type *type;
    char *address;
};

static void note_places(GivenNodes *nodes, Cursor *cursor) {
    for (uint64_t left = 1; left > 0; left--) {
        Head head = take_head(cursor);
        left += head.kind == VALUE_LIST ? head.number : 0;
        cursor->at += head.kind == VALUE_STRING ? head.number : 0;
        if (head.kind == VALUE_NODE) {
            nodes->items[head.number].is_in_place = true;
        }
    }
}

Cursor given_nodes_read(GivenNodes *nodes, Cursor cursor, size_t count) {
    size_t size = count * sizeof *nodes->items;
    *nodes = (GivenNodes){memset(scratch_alloc(size), 0, size), count,
                          .queue = scratch_alloc(count * sizeof(GivenNode *))};
    note_places(nodes, &cursor);
    for (size_t i = 0; i < count; i++) {
        nodes->items[i].body = cursor;
        note_places(nodes, &cursor);
    }
    return cursor;
}

void given_nodes_queue(GivenNodes *nodes, GivenNode *node) {
    nodes->queue[nodes->queued++] = node;
}

const GivenNode *given_nodes_next(GivenNodes *nodes) {
    return nodes->taken < nodes->queued ? nodes->queue[nodes->taken++] : NULL;
}

void given_nodes_mention(GivenNodes *nodes, GivenNode *node, const Type *type, char *address) {
    if (type->kind == TYPE_POINTER && node->address != NULL) {
        *(char **)address = node->address;
    } else if (type->kind == TYPE_POINTER || address != node->address) {
        LateMention *late = scratch_alloc(sizeof *late);
        *late = (LateMention){nodes->late, node, type, address};
        nodes->late = late;
        node->type = node->type != NULL ? node->type : type->element;
    }
}

/* A second place for one node gets a copy, once its links are set. */
void given_nodes_link(const GivenNodes *nodes) {
    for (int copies = 0; copies < 2; copies++) {
        for (const LateMention *late = nodes->late; late != NULL; late = late->next) {
            if (copies == (late->type->kind != TYPE_POINTER)) {
                memcpy(late->address, copies ? late->node->address : (char *)&late->node->address,
                       late->type->size);
            }
        }
    }
}
