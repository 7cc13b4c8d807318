#include "runner/values/found_nodes.h"

#include "runner/scratch.h"

#include <string.h>

/* A struct and its first field share an address, so the type counts too. */
static uint32_t *node_slot(const FoundNodes *nodes, FoundNode node) {
    size_t i = (uintptr_t)node.address * 0x9e3779b97f4a7c15U >> 32;
    for (;; i++) {
        uint32_t *slot = &nodes->slots[i & (nodes->slot_count - 1)];
        if (*slot == 0 || (nodes->items[*slot - 1].address == node.address &&
                           nodes->items[*slot - 1].type->fields == node.type->fields)) {
            return slot;
        }
    }
}

static void grow_nodes(FoundNodes *nodes) {
    const FoundNode *old = nodes->items;
    nodes->slot_count = nodes->slot_count > 0 ? 4 * nodes->slot_count : 32;
    size_t size = nodes->slot_count * sizeof *nodes->slots;
    nodes->slots = memset(scratch_alloc(size), 0, size);
    nodes->items = scratch_alloc(nodes->slot_count / 2 * sizeof *nodes->items);
    for (uint32_t i = 0; i < nodes->count; i++) {
        nodes->items[i] = old[i];
        *node_slot(nodes, old[i]) = i + 1;
    }
}

size_t found_nodes_number(FoundNodes *nodes, const Type *type, const char *address) {
    if (2 * nodes->count == nodes->slot_count) {
        grow_nodes(nodes);
    }
    uint32_t *slot = node_slot(nodes, (FoundNode){type, address, NULL});
    if (*slot == 0) {
        nodes->items[nodes->count++] = (FoundNode){type, address, NULL};
        *slot = (uint32_t)nodes->count;
    }
    return *slot - 1;
}
