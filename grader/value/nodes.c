#include "value/nodes.h"

#include "value/shape.h"

bool is_self_link(const Type *record, size_t index) {
    const Type *type = record->fields[index].type;
    /* A struct has a Type for each use of it, but they all share one array of fields. */
    return type->kind == TYPE_POINTER && !type->length.is_given &&
           type->element->fields == record->fields;
}

static bool is_a_length(const Type *record, size_t index) {
    bool is_one = false;
    for (size_t i = 0; i < record->field_count; i++) {
        const Extent *length = &record->fields[i].type->length;
        is_one |= length->factor_count == 1 && length->factors[0] == (int)index;
    }
    return is_one;
}

static int only_field(const Type *record, bool is_link) {
    int found = NO_FIELD;
    for (size_t i = 0; i < record->field_count; i++) {
        if (record->fields[i].type->link == LINK_PLAIN && is_self_link(record, i) == is_link &&
            (is_link || !is_a_length(record, i))) {
            if (found != NO_FIELD || record->fields[i].type->when.count > 0) {
                return NO_FIELD;
            }
            found = (int)i;
        }
    }
    return found;
}

int next_field(const Type *record) {
    return only_field(record, true);
}

int data_field(const Type *record) {
    return only_field(record, false);
}

bool is_plain_list(const Type *record) {
    bool is_plain = next_field(record) != NO_FIELD;
    for (size_t i = 0; is_plain && i < record->field_count; i++) {
        is_plain = is_self_link(record, i) || !record->fields[i].type->has_nodes;
    }
    return is_plain;
}

/* A place where a node comes up. */
typedef struct {
    const Type *type;
    const Value *value;
    const Value *holder; /* the node that it is in, or NULL */
} Mention;

typedef struct {
    Arena *arena;
    NodeTable table;
    GArray *forward, *implied; /* of Mentions */
} NodeSearch;

/* Goes backwards, so that the first mention ends up on top of its stack. */
static void find_mentions(NodeSearch *search, const Type *type, const Value *value,
                          LinkedNode *holder) {
    search->table.is_spelt_out |= type->link == LINK_LAST || value->is_named;
    if (value_is_node(value)) {
        Mention mention = {type, value, holder != NULL ? holder->fields : NULL};
        g_array_append_val(type->link == LINK_PLAIN ? search->forward : search->implied, mention);
        if (holder != NULL) {
            *ARENA_PUSH(search->arena, holder->targets, holder->target_count) = value->items;
        }
    }
    for (size_t i = value->count; type->has_nodes && value->kind == VALUE_LIST && i-- > 0;) {
        find_mentions(search, type_of_item(type, i), &value->items[i], holder);
    }
}

static void visit_next(NodeSearch *search, GArray *stack) {
    NodeTable *table = &search->table;
    Mention mention = g_array_index(stack, Mention, stack->len - 1);
    g_array_set_size(stack, stack->len - 1);
    LinkedNode *node = (LinkedNode *)nodes_lookup(table, mention.value->items);
    if (node == NULL) {
        node = ARENA_PUSH(search->arena, table->items, table->count);
        *node = (LinkedNode){record_of(mention.type), mention.value->items,
                             .parent = stack == search->forward ? mention.holder : NULL};
        g_hash_table_insert(table->numbers, (void *)node->fields, GSIZE_TO_POINTER(table->count));
        for (size_t i = node->type->field_count; i-- > 0;) {
            find_mentions(search, node->type->fields[i].type, &node->fields[i], node);
        }
    }
    node->is_in_place |= mention.value->kind == VALUE_NODE;
    node->mentions += stack == search->forward;
}

NodeTable nodes_find(Arena *arena, const Type *type, const Value *value) {
    g_autoptr(GArray) forward = g_array_new(FALSE, FALSE, sizeof(Mention));
    g_autoptr(GArray) implied = g_array_new(FALSE, FALSE, sizeof(Mention));
    NodeSearch search = {arena, .forward = forward, .implied = implied};
    search.table.numbers =
        arena_own(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
    find_mentions(&search, type, value, NULL);
    while (forward->len > 0) {
        visit_next(&search, forward);
    }
    search.table.forward_count = search.table.count;
    while (forward->len + implied->len > 0) {
        visit_next(&search, forward->len > 0 ? forward : implied);
    }
    return search.table;
}

const LinkedNode *nodes_lookup(const NodeTable *table, const Value *fields) {
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(table->numbers, fields));
    return number > 0 ? &table->items[number - 1] : NULL;
}

/* Takes away nodes that no other points to, for as long as there are any. */
bool nodes_have_cycle(const NodeTable *table) {
    g_autofree size_t *pointers = g_new0(size_t, table->count + 1);
    g_autofree size_t *taken = g_new0(size_t, table->count + 1);
    size_t count = 0;
    for (const LinkedNode *node = table->items; node < table->items + table->count; node++) {
        for (size_t t = 0; t < node->target_count; t++) {
            pointers[nodes_lookup(table, node->targets[t]) - table->items]++;
        }
    }
    for (size_t i = 0; i < table->count; i++) {
        taken[count] = i;
        count += pointers[i] == 0;
    }
    for (size_t i = 0; i < count; i++) {
        const LinkedNode *node = &table->items[taken[i]];
        for (size_t t = 0; t < node->target_count; t++) {
            taken[count] = (size_t)(nodes_lookup(table, node->targets[t]) - table->items);
            count += --pointers[taken[count]] == 0;
        }
    }
    return count < table->count;
}

bool nodes_sharing_matters(const Type *type, const Value *value) {
    g_autoptr(Arena) arena = arena_new();
    NodeTable table = nodes_find(arena, type, value);
    return table.is_spelt_out || (table.count > 0 && nodes_have_cycle(&table));
}

Value list_nodes(Arena *arena, const Type *pointer, const Value *head, const Value **end) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    int next = next_field(pointer->element);
    Value *nodes = NULL;
    size_t count = 0;
    for (; value_is_node(head) && g_hash_table_add(seen, (void *)head->items);
         head = &head->items[next]) {
        *ARENA_PUSH(arena, nodes, count) = *head;
    }
    *end = head;
    return value_list(nodes, count);
}

/* A link to the list's last node, or NULL. `is_ring` says whether that points to the first. */
static Value last_node(const Type *pointer, const Value *head, bool *is_ring) {
    g_autoptr(Arena) arena = arena_new();
    const Value *end = NULL;
    Value nodes = list_nodes(arena, pointer, head, &end);
    *is_ring = value_is_node(end) && end->items == head->items;
    return nodes.count > 0 ? nodes.items[nodes.count - 1] : (Value){.kind = VALUE_NULL};
}

static const Value *target_of(const Value *link) {
    return value_is_node(link) ? link->items : NULL;
}

bool link_is_as_implied(const NodeTable *table, const Type *record, const Value *fields,
                        size_t index) {
    const Type *type = record->fields[index].type;
    bool is_ring = false;
    if (type->link == LINK_LAST) {
        Value last = last_node(type, &fields[type->link_source], &is_ring);
        return target_of(&last) == target_of(&fields[index]);
    }
    const LinkedNode *parent = nodes_lookup(table, nodes_lookup(table, fields)->parent);
    if (parent != NULL && parent->type->fields == record->fields) {
        return target_of(&fields[index]) == parent->fields;
    }
    Value head = {VALUE_LINK, .count = record->field_count, .items = fields};
    Value last = next_field(record) != NO_FIELD ? last_node(type, &head, &is_ring) : head;
    return target_of(&fields[index]) == (is_ring ? last.items : NULL);
}

/* Points the unclaimed back links of the nodes in `child` at `parent`. */
static void adopt(const Type *record, const Value *parent, const Type *type, const Value *child) {
    for (size_t i = 0; type_is_array(type) && child->kind == VALUE_LIST && i < child->count; i++) {
        adopt(record, parent, type->element, &child->items[i]);
    }
    if (!value_is_node(child) || record_of(type)->fields != record->fields) {
        return;
    }
    for (Value *field = (Value *)child->items; field < child->items + child->count; field++) {
        if (field->is_implied) {
            *field = (Value){VALUE_LINK, .count = record->field_count, .items = parent};
        }
    }
}

static Value implied_value(const Type *record, const Value *fields, const Type *type) {
    g_autoptr(Arena) arena = arena_new();
    const Value *source = &fields[type->link_source];
    if (type->link == LINK_LAST) {
        return last_node(type, source, &(bool){false});
    }
    return value_int(
        (int64_t)nodes_find(arena, record->fields[type->link_source].type, source).forward_count);
}

void links_complete(const Type *record, Value *fields) {
    for (size_t i = 0; i < record->field_count; i++) {
        const Type *type = record->fields[i].type;
        if (type->link == LINK_PLAIN) {
            adopt(record, fields, type, &fields[i]);
        } else if (fields[i].kind == VALUE_UNSET) {
            fields[i] = type->link == LINK_BACK ? (Value){VALUE_NULL, .is_implied = true}
                                                : implied_value(record, fields, type);
        }
    }
}

Value links_join(const Type *pointer, Value *const *nodes, size_t count) {
    const Type *record = pointer->element;
    int next = next_field(record);
    const Type *link = record->fields[next].type;
    if (count == 0) {
        return (Value){.kind = VALUE_NULL};
    }
    Value head = {VALUE_LINK, .count = record->field_count, .items = nodes[0]};
    for (size_t i = 0; i < count; i++) {
        bool goes_on = i + 1 < count || pointer->is_circular || link->is_circular;
        if (nodes[i][next].kind == VALUE_NULL && goes_on) {
            nodes[i][next] = head;
            nodes[i][next].items = nodes[(i + 1) % count];
        }
        adopt(record, nodes[i], link, &nodes[i][next]);
    }
    return head;
}
