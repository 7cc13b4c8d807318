/* Walks the tree of domains and builds one value, asking the chooser at each choice. Fields are
 * made in the order of the spec, so a bound can read an earlier field from its Frame, and an array
 * sets the field that is its length. A function here that returns false without an error has met a
 * dead end, such as an empty range, and the caller goes on to the next input. */
#include "sweep/maker.h"

#include "value/extent.h"
#include "value/nodes.h"
#include "value/shape.h"

#include <math.h>

enum { MAX_INPUT_SIZE = 4000000, MAX_TREE_NODES = 2000, REAL_BITS = 53 };

/* A record that is being made. */
typedef struct Frame Frame;
struct Frame {
    const Type *type;
    Value *values;
    const Frame *outer;
};

typedef struct {
    int64_t low, high;
} Range;

static bool make(Maker *maker, const Frame *frame, const Domain *domain, Value *value);

/* A length may be kept behind a pointer. */
static int64_t number_in(const Value *value) {
    const Value *number = value->kind == VALUE_LIST && value->count == 1 ? value->items : value;
    return number->kind == VALUE_INT ? number->integer : 0;
}

static int64_t bound_value(const Maker *maker, const Frame *frame, const Bound *bound) {
    int64_t base = bound->kind == BOUND_SIZE ? maker->sizes[bound->index] : 0;
    if (bound->kind == BOUND_MEMBER) {
        for (size_t i = 0; i < bound->level && frame->outer != NULL; i++) {
            frame = frame->outer;
        }
        base = number_in(&frame->values[bound->index]);
    }
    int64_t sum = 0;
    return __builtin_add_overflow(base, bound->offset, &sum) ? base : sum;
}

/* A bound that names a field may lie outside the type's range, and is then clamped to it. */
static Range range_of(const Maker *maker, const Frame *frame, const Domain *domain) {
    const Type *type = domain->type;
    size_t bits = type->kind == TYPE_BOOL ? 1 : type->size * 8 - (type->is_signed ? 1 : 0);
    int64_t most = bits >= 63 ? INT64_MAX : ((int64_t)1 << bits) - 1;
    int64_t low = bound_value(maker, frame, &domain->low);
    int64_t high = bound_value(maker, frame, &domain->high);
    return (Range){MAX(low, type->is_signed ? -most - 1 : 0), MIN(high, most)};
}

static void rank_choice(Maker *maker, uint64_t distance) {
    maker->rank.nonsimple += distance != 0 ? 1 : 0;
    if (__builtin_add_overflow(maker->rank.distance, distance, &maker->rank.distance)) {
        maker->rank.distance = UINT64_MAX;
    }
}

static bool make_in_range(Maker *maker, Range range, Value *value) {
    if (range.low > range.high) {
        return false;
    }
    uint64_t step = chooser_pick(maker->chooser, (uint64_t)range.high - (uint64_t)range.low);
    *value = value_int((int64_t)((uint64_t)range.high - step));
    int64_t simplest = CLAMP(0, range.low, range.high);
    rank_choice(maker,
                (uint64_t)MAX(value->integer, simplest) - (uint64_t)MIN(value->integer, simplest));
    maker->rank.size++;
    return true;
}

static void make_real(Maker *maker, const Domain *domain, Value *value) {
    uint64_t steps = (uint64_t)1 << REAL_BITS;
    double share = (double)chooser_pick(maker->chooser, steps - 1) / (double)steps;
    /* fma() rounds once everywhere; a compiler may fuse `a * b + c` or not. */
    double real = fmin(fma(share, domain->most - domain->least, domain->least), domain->most);
    *value = (Value){.kind = VALUE_FLOAT,
                     .real = domain->type->size == sizeof(float) ? (double)(float)real : real};
    rank_choice(maker, (uint64_t)fmin(ceil(fabs(real) * 1e3), 1e18));
    maker->rank.size++;
}

static uint64_t plain_size(const Value *value) {
    if (value->kind != VALUE_LIST) {
        return value->kind == VALUE_STRING ? value->count
                                           : value->kind != VALUE_NULL && !value_is_node(value);
    }
    uint64_t size = 0;
    for (size_t i = 0; i < value->count; i++) {
        size += plain_size(&value->items[i]);
    }
    return size;
}

static uint64_t size_of(Arena *arena, const Type *type, const Value *value) {
    NodeTable nodes = type->has_nodes ? nodes_find(arena, type, value) : (NodeTable){0};
    uint64_t size = plain_size(value);
    for (size_t i = 0; i < nodes.count; i++) {
        Value fields = value_list(nodes.items[i].fields, nodes.items[i].type->field_count);
        size += plain_size(&fields);
    }
    return size;
}

/* False if a factor has no value yet. */
static bool extent_value(const Frame *frame, const Extent *extent, int64_t *length) {
    size_t found = 0;
    Siblings siblings = {.record = frame->type, .values = frame->values};
    bool is_fixed = extent_length(extent, &siblings, &found);
    *length = (int64_t)MIN(found, INT64_MAX);
    return is_fixed;
}

/* Gives a value to the sibling that is this array's length, unless it has one. */
static void bind_length(Maker *maker, const Frame *frame, const Type *type, size_t count) {
    int index = type->length.factors[0];
    if (type->length.factor_count != 1 || index < 0 || frame->values[index].kind != VALUE_UNSET) {
        return;
    }
    frame->values[index] = value_int((int64_t)count - type->length.constant);
    if (type_form(frame->type->fields[index].type) == FORM_POINTER) {
        Value *number = ARENA_NEW(maker->arena, Value, 1);
        *number = frame->values[index];
        frame->values[index] = value_list(number, 1);
    }
}

static void bind_lengths(Maker *maker, const Frame *frame, const Type *type, const Value *value) {
    for (; type_is_array(type); type = type->element) {
        size_t count = value != NULL && value->kind == VALUE_LIST ? value->count : 0;
        bind_length(maker, frame, type, count);
        value = count > 0 ? value->items : NULL;
    }
}

static bool allows_size(const Maker *maker, const Frame *frame, const Domain *size,
                        int64_t length) {
    if (size->kind == DOMAIN_RANGE) {
        Range range = range_of(maker, frame, size);
        return range.low <= length && length <= range.high;
    }
    bool found = false;
    for (size_t i = 0; i < size->choice_count; i++) {
        found = found || size->choices[i].integer == length;
    }
    return found;
}

static bool choose_size(Maker *maker, const Frame *frame, const Domain *domain, size_t *count) {
    bool is_array = type_is_array(domain->type);
    Value size = value_int(0);
    if (is_array && extent_value(frame, &domain->type->length, &size.integer)) {
        if (domain->size != NULL && !allows_size(maker, frame, domain->size, size.integer)) {
            return node_fail(domain->size->node, maker->error,
                             "the shape or another parameter makes this size %" G_GINT64_FORMAT,
                             size.integer);
        }
    } else if (domain->size != NULL) {
        Rank before = maker->rank;
        if (!make(maker, frame, domain->size, &size)) {
            return false;
        }
        maker->rank = before;
    }
    int64_t most = domain->kind == DOMAIN_LINKED ? MAX_NODES
                   : domain->kind == DOMAIN_TREE ? MAX_TREE_NODES
                                                 : MAX_INPUT_SIZE;
    if (size.integer < 0 || size.integer > most) {
        return node_fail(domain->node, maker->error,
                         "a size must be from 0 to %" G_GINT64_FORMAT ", not %" G_GINT64_FORMAT,
                         most, size.integer);
    }
    *count = (size_t)size.integer;
    maker->sizes[domain->size_key] = size.integer;
    if (is_array) {
        bind_length(maker, frame, domain->type, *count);
    }
    return true;
}

/* Nothing depends on the numbers in an array, so they can be counted without being made. */
static bool measure_elements(Maker *maker, const Frame *frame, const Domain *element,
                             size_t count) {
    double width = element->kind == DOMAIN_CHOICES ? (double)element->choice_count : 1;
    if (element->kind == DOMAIN_RANGE) {
        Range range = range_of(maker, frame, element);
        width =
            range.low > range.high ? 0 : (double)((uint64_t)range.high - (uint64_t)range.low) + 1;
    }
    maker->variants *= pow(width, (double)count);
    maker->rank.size += count;
    return width > 0 || count == 0;
}

static bool make_elements(Maker *maker, const Frame *frame, const Domain *domain, size_t count,
                          Value **items) {
    const Domain *element = domain->element;
    if (maker->is_measuring && type_is_number(element->type)) {
        return measure_elements(maker, frame, element, count);
    }
    *items = ARENA_NEW(maker->arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        if (!make(maker, frame, element, &(*items)[i])) {
            return false;
        }
        if (extent_ends_at(&domain->type->length, &(*items)[i])) {
            return node_fail(element->node, maker->error,
                             "this includes the sentinel that ends the array; leave that out");
        }
        if (maker->rank.size > MAX_INPUT_SIZE) {
            return node_fail(domain->node, maker->error, "one input may hold at most %d values",
                             MAX_INPUT_SIZE);
        }
        maker->sizes[domain->size_key] = (int64_t)count;
    }
    return true;
}

static bool join_string(Maker *maker, const Frame *frame, const Domain *domain, Value *value) {
    int64_t room = 0;
    if (extent_value(frame, &domain->type->length, &room) && (int64_t)value->count >= room) {
        return node_fail(domain->node, maker->error,
                         "a string of length %zu does not fit in %" G_GINT64_FORMAT " chars",
                         value->count, room);
    }
    char *text = ARENA_NEW(maker->arena, char, value->count);
    for (size_t i = 0; i < value->count; i++) {
        text[i] = (char)value->items[i].integer;
        if (text[i] == '\0') {
            return node_fail(domain->element->node, maker->error, "a string cannot hold a NUL");
        }
    }
    *value = value_string((Bytes){text, value->count});
    return true;
}

static Value link_nodes(Maker *maker, const Type *pointer, const Value *nodes, size_t count) {
    Value **fields = ARENA_NEW(maker->arena, Value *, count);
    for (size_t i = 0; i < count; i++) {
        fields[i] = (Value *)nodes[i].items; /* make_record() has just allocated these */
        links_complete(pointer->element, fields[i]);
    }
    return links_join(pointer, fields, count);
}

static bool make_sequence(Maker *maker, const Frame *frame, const Domain *domain, Value *value) {
    size_t count = 0;
    size_t row_size = 0;
    Value *items = NULL;
    if (!choose_size(maker, frame, domain, &count) ||
        (domain->kind == DOMAIN_GRID && !choose_size(maker, frame, domain->element, &row_size)) ||
        !make_elements(maker, frame, domain, count, &items)) {
        return false;
    }
    *value = value_list(items, items != NULL ? count : 0);
    if (domain->kind == DOMAIN_LINKED) {
        *value = link_nodes(maker, domain->type, value->items, value->count);
    } else if (type_form(domain->type) == FORM_STRING) {
        return maker->is_measuring || join_string(maker, frame, domain, value);
    }
    return true;
}

/* A node is finished when it has been linked. */
static bool finish_record(Maker *maker, const Domain *domain, Value *fields) {
    const Type *type = domain->type;
    for (size_t i = 0; i < type->field_count; i++) {
        const Type *field = type->fields[i].type;
        if (field->when.count > 0 && fields[i].kind == VALUE_UNSET && !field->is_ignored &&
            field_counts(type, fields, i)) {
            return node_fail(domain->node, maker->error, "nothing says what '%s' may be",
                             type->fields[i].name);
        }
    }
    if (type->has_nodes && !type->is_node) {
        links_complete(type, fields);
    }
    return true;
}

static Value *make_record(Maker *maker, const Frame *outer, const Domain *domain) {
    const Type *type = domain->type;
    Frame frame = {type, ARENA_NEW(maker->arena, Value, type->field_count), outer};
    memcpy(frame.values, domain->given, type->field_count * sizeof(Value));
    for (size_t i = 0; i < type->field_count; i++) {
        if (domain->given[i].kind != VALUE_UNSET) {
            bind_lengths(maker, &frame, type->fields[i].type, &domain->given[i]);
            maker->rank.size += size_of(maker->arena, type->fields[i].type, &domain->given[i]);
        }
    }
    for (size_t i = 0; i < domain->member_count; i++) {
        const Member *member = &domain->members[i];
        if (!field_counts(type, frame.values, member->index)) {
            continue;
        }
        if (!make(maker, &frame, member->domain, &frame.values[member->index])) {
            return NULL;
        }
        bind_lengths(maker, &frame, member->domain->type, &frame.values[member->index]);
    }
    return finish_record(maker, domain, frame.values) ? frame.values : NULL;
}

/* Lists the links to a node's children. One called `left` comes first. */
static size_t child_links(const Type *record, size_t *links) {
    size_t count = 0;
    for (size_t i = 0; i < 2 * record->field_count; i++) {
        size_t index = i % record->field_count;
        const Field *field = &record->fields[index];
        if (is_self_link(record, index) && field->type->link == LINK_PLAIN &&
            field->type->when.count == 0 && (strcmp(field->name, "left") == 0) == (i == index)) {
            links[count++] = index;
        }
    }
    return count;
}

/* `key` is the latest that `counting_by` has given out. */
static bool make_tree(Maker *maker, const Frame *frame, const Domain *domain, size_t count,
                      int64_t *key, Value *value) {
    const Type *record = domain->type->element;
    *value = (Value){.kind = VALUE_NULL};
    if (count-- == 0) {
        return true;
    }
    Value *fields = make_record(maker, frame, domain->element);
    size_t *links = ARENA_NEW(maker->arena, size_t, record->field_count);
    size_t link_count = child_links(record, links);
    for (size_t i = 0; fields != NULL && i < link_count; i++) {
        size_t share = i + 1 < link_count ? chooser_pick(maker->chooser, count) : count;
        count -= share;
        if (!make_tree(maker, frame, domain, share, key, &fields[links[i]])) {
            return false;
        }
        if (i == 0 && domain->key_step > 0) {
            fields[data_field(record)] = value_int(*key += domain->key_step);
        }
    }
    if (fields != NULL) {
        links_complete(record, fields);
    }
    *value = (Value){VALUE_LINK, .count = record->field_count, .items = fields};
    return fields != NULL;
}

static bool choose_node(Maker *maker, const Frame *frame, const Domain *domain, Value *value) {
    size_t index = domain->low.index;
    NodeTable table =
        nodes_find(maker->arena, frame->type->fields[index].type, &frame->values[index]);
    const Type *record = domain->type->element;
    size_t count = 0;
    for (size_t i = 0; i < table.count; i++) {
        table.items[count] = table.items[i];
        count += types_agree(table.items[i].type, record);
    }
    if (count > 0) {
        uint64_t chosen = chooser_pick(maker->chooser, count - 1);
        rank_choice(maker, chosen);
        *value =
            (Value){VALUE_LINK, .count = record->field_count, .items = table.items[chosen].fields};
    }
    return count > 0;
}

static bool make(Maker *maker, const Frame *frame, const Domain *domain, Value *value) {
    switch (domain->kind) {
    case DOMAIN_CHOICES: {
        uint64_t index = chooser_pick(maker->chooser, domain->choice_count - 1);
        /* The same choice may be taken twice in one input, and must not then share its nodes. */
        *value = domain->type->has_nodes ? value_copy(maker->arena, &domain->choices[index])
                                         : domain->choices[index];
        rank_choice(maker, index);
        maker->rank.size += size_of(maker->arena, domain->type, value);
        return true;
    }
    case DOMAIN_RANGE:
        return make_in_range(maker, range_of(maker, frame, domain), value);
    case DOMAIN_REALS:
        make_real(maker, domain, value);
        return true;
    case DOMAIN_POINTER: {
        Value *target = ARENA_NEW(maker->arena, Value, 1);
        *value = value_list(target, 1);
        return make(maker, frame, domain->element, target);
    }
    case DOMAIN_RECORD:
        *value = value_list(make_record(maker, frame, domain), domain->type->field_count);
        value->kind = domain->type->is_node ? VALUE_NODE : VALUE_LIST;
        return value->items != NULL;
    case DOMAIN_TREE: {
        size_t count = 0;
        return choose_size(maker, frame, domain, &count) &&
               make_tree(maker, frame, domain, count, &(int64_t){0}, value);
    }
    case DOMAIN_NODE:
        return choose_node(maker, frame, domain, value);
    case DOMAIN_SEQUENCE:
    case DOMAIN_GRID:
    case DOMAIN_LINKED:
        break;
    }
    return make_sequence(maker, frame, domain, value);
}

Value *maker_arguments(Maker *maker, const Sweep *sweep) {
    maker->rank = (Rank){0};
    maker->variants = 1;
    memset(maker->sizes, 0, sizeof maker->sizes);
    return make_record(maker, NULL, sweep->arguments);
}
