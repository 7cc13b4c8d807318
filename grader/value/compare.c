/* Walks an expected and an actual value side by side. The same walk gives the verdict and the
 * explanation, so the two cannot disagree. Without an arena it only compares, which is the hot path
 * of a sweep. With one, it also writes a sentence about the first difference.
 *
 * Nodes are paired as they come up, and wait in a queue to be compared, so that a cycle has an end
 * and a long list needs no deep recursion. Back and last links wait until all else is paired: a
 * wrong one can then be told as "points to this node, not to that". */
#include "value/compare.h"

#include "base/text.h"
#include "value/extent.h"
#include "value/nodes.h"
#include "value/pairing.h"
#include "value/place.h"
#include "value/scan.h"
#include "value/shape.h"
#include "value/show.h"

/* Where sharing does not matter, a node may be paired with several others. */
enum { MAX_PAIRS = 10 * MAX_NODES };

typedef struct {
    Arena *arena;
    GHashTable *of_expected, *of_actual; /* from a node's fields to the Place that first had it */
    GHashTable *other_pairs;             /* of Places */
    GHashTable *unordered;               /* expected nodes of which only the links are compared */
    GQueue waiting, implied;             /* of Places */
    bool is_in_node, has_decided, sharing_matters;
} NodePairs;

typedef struct {
    const Comparison *comparison;
    /* These are NULL unless the walk is to explain a difference. */
    Arena *arena;
    const GridStyle *grid;
    const char *sentence;

    const Place *whole;
    NodePairs *pairs; /* NULL if the type has no nodes */
} CompareWalk;

static bool agree(CompareWalk *walk, const Place *place);
static bool wholes_agree(CompareWalk *walk, Place whole, bool any_order);

/* Records a sentence that starts with the place's name. Returns false, for "they differ". */
G_GNUC_PRINTF(3, 4)
static bool report(CompareWalk *walk, const Place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *path = place_name(walk->arena, place);
    int length = (int)strlen(path);
    int bracket = rest[0] == ' ' && path[0] == '(' && path[length - 1] == ')' ? 1 : 0;
    walk->sentence =
        arena_printf(walk->arena, "%.*s%s", length - 2 * bracket, path + bracket, rest);
    return false;
}

static bool report_values(CompareWalk *walk, const Place *place) {
    if (walk->arena == NULL) {
        return false;
    }
    bool is_element = place->outer != NULL &&
                      (type_is_array(place->outer->type) || !type_is_integral(place->type));
    const GridStyle *grid = is_element ? walk->grid : &(GridStyle){.marks = ""};
    const char *expected = element_show(walk->arena, grid, place->type, place->expected);
    if (value_is_unwritten(place->type, place->actual)) {
        return report(walk, place, " was never set; it should be %s.", expected);
    }
    if (place->outer == NULL && type_is_number(place->type)) {
        return false;
    }
    return report(walk, place, " is %s, not %s.",
                  element_show(walk->arena, grid, place->type, place->actual), expected);
}

static bool strings_agree(CompareWalk *walk, const Place *place) {
    Bytes expected = value_bytes(place->expected);
    Bytes actual = value_bytes(place->actual);
    TextDifference difference =
        texts_compare(expected, actual, walk->comparison->ignore_case, false, -1);
    if (difference.order == 0 || walk->arena == NULL) {
        return difference.order == 0;
    }
    size_t at = MIN(character_start(expected, difference.expected),
                    character_start(actual, difference.actual));
    const char *end = "the end of the string";
    return report(walk, place, "[%zu] is %s, not %s.", at,
                  character_name(walk->arena, actual, at, end),
                  character_name(walk->arena, expected, at, end));
}

static bool counts_agree(CompareWalk *walk, const Place *place, const char *noun, size_t expected,
                         size_t actual) {
    return expected == actual ||
           (walk->arena != NULL && report(walk, place, " has %zu %s%s, not %zu.", actual, noun,
                                          text_plural(actual), expected));
}

/* A place outlives the call that made it only if a node may wait there. */
static const Place *kept(const CompareWalk *walk, const Place *place) {
    bool may_wait = walk->pairs != NULL && place->type->has_nodes;
    return may_wait ? memcpy(ARENA_NEW(walk->pairs->arena, Place, 1), place, sizeof *place) : place;
}

static bool item_agrees(CompareWalk *walk, const Place *place, const char *name, size_t index) {
    return agree(
        walk, kept(walk, &(Place){type_of_item(place->type, index), &place->expected->items[index],
                                  &place->actual->items[index], place, name, index}));
}

static bool items_agree(CompareWalk *walk, const Place *place) {
    bool agrees =
        counts_agree(walk, place, "element", place->expected->count, place->actual->count);
    for (size_t i = 0; agrees && i < place->expected->count; i++) {
        agrees = item_agrees(walk, place, NULL, i);
    }
    return agrees;
}

/* Tags come before the fields that depend on them, and a count after the nodes that it counts. */
static bool fields_agree(CompareWalk *walk, const Place *place) {
    const Type *record = record_of(place->type);
    bool only_links = value_is_node(place->expected) &&
                      g_hash_table_contains(walk->pairs->unordered, place->expected->items);
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < record->field_count; i++) {
            const Field *field = &record->fields[i];
            bool is_late = field->type->when.count > 0 || field->type->link == LINK_COUNT;
            if (is_late == (pass == 1) && !field->type->is_ignored &&
                (!only_links || is_self_link(record, i)) &&
                !item_agrees(walk, place, field->name, i)) {
                return false;
            }
        }
    }
    return true;
}

/* Two values of one type differ in kind only if one is unset or NULL. Those are sorted first. */
static int sort_rank(const Value *value) {
    return value->kind == VALUE_UNSET ? 0 : value->kind == VALUE_NULL ? 1 : 2;
}

static int order_values(const Value *a, const Value *b, bool ignore_case) {
    if (a->kind != b->kind) {
        return sort_rank(a) - sort_rank(b);
    }
    if (a->kind == VALUE_FLOAT) {
        return reals_order(a->real, b->real);
    }
    if (a->kind == VALUE_STRING) {
        return texts_compare(value_bytes(a), value_bytes(b), ignore_case, false, -1).order;
    }
    if (a->kind != VALUE_LIST) {
        return a->kind == VALUE_INT ? (a->integer > b->integer) - (a->integer < b->integer) : 0;
    }
    int order = (a->count > b->count) - (a->count < b->count);
    for (size_t i = 0; order == 0 && i < a->count; i++) {
        order = order_values(&a->items[i], &b->items[i], ignore_case);
    }
    return order;
}

/* Whether it can match values that are not equal to it, because it holds a real, a node, an
 * empty array or an unset part. */
static bool is_approximate(const Value *value) {
    bool found = value->kind == VALUE_FLOAT || value->kind == VALUE_UNSET || value_is_node(value) ||
                 value_is_empty_array(value);
    for (size_t i = 0; value->kind == VALUE_LIST && i < value->count && !found; i++) {
        found = is_approximate(&value->items[i]);
    }
    return found;
}

typedef struct {
    const Type *type;
    const Comparison *comparison;
} Elements;

static int order_elements(const void *a, const void *b, const void *context) {
    return order_values(a, b, ((const Elements *)context)->comparison->ignore_case);
}

static bool elements_match(const void *expected, const void *actual, const void *context) {
    const Elements *elements = context;
    return wholes_agree(&(CompareWalk){.comparison = elements->comparison},
                        (Place){.type = elements->type, .expected = expected, .actual = actual},
                        false);
}

static bool agree_in_any_order(CompareWalk *walk, const Place *place, const Type *element,
                               Value expected, Value actual) {
    Elements elements = {element, walk->comparison};
    Unpaired unpaired = pair_up(&(Pairing){expected.items, actual.items, expected.count,
                                           actual.count, sizeof(Value), order_elements,
                                           elements_match, &elements, is_approximate(&expected)});
    const Value *unmatched = unpaired.missing != NULL ? unpaired.missing : unpaired.extra;
    if (unmatched == NULL || walk->arena == NULL) {
        return unmatched == NULL;
    }
    if (unpaired.missing != NULL && unpaired.extra != NULL) {
        return report(walk, place,
                      " may be in any order, but it is missing %s and has an extra %s.",
                      element_show(walk->arena, walk->grid, element, unpaired.missing),
                      element_show(walk->arena, walk->grid, element, unpaired.extra));
    }
    return report(walk, place, " may be in any order, but %s %s.",
                  unpaired.missing != NULL ? "it is missing" : "it has an extra",
                  element_show(walk->arena, walk->grid, element, unmatched));
}

/* The zeros that follow what the spec has written stay where they are. */
static bool unordered_items_agree(CompareWalk *walk, const Place *place) {
    Value expected = *place->expected;
    Value actual = *place->actual;
    while (actual.count == expected.count && expected.count > 0 &&
           expected.items[expected.count - 1].is_implied) {
        actual.count = --expected.count;
    }
    bool agrees = agree_in_any_order(walk, place, place->type->element, expected, actual);
    for (size_t i = expected.count; agrees && i < place->expected->count; i++) {
        agrees = item_agrees(walk, place, NULL, i);
    }
    return agrees;
}

/* What a list's nodes hold: each one's data field, or else its fields without the links. */
static Value list_data(Arena *arena, const Type *record, Value nodes) {
    int data = data_field(record);
    Value *items = ARENA_NEW(arena, Value, nodes.count);
    for (size_t n = 0; n < nodes.count; n++) {
        Value *fields = ARENA_NEW(arena, Value, record->field_count);
        for (size_t i = 0; i < record->field_count; i++) {
            if (!record->fields[i].type->is_ignored) {
                fields[i] =
                    is_self_link(record, i) ? (Value){.kind = VALUE_NULL} : nodes.items[n].items[i];
            }
        }
        items[n] = data != NO_FIELD ? fields[data] : value_list(fields, record->field_count);
    }
    return value_list(items, nodes.count);
}

/* The type of one of those. */
static const Type *list_data_type(Arena *arena, const Type *record) {
    int data = data_field(record);
    Type *plain = type_copy(arena, record);
    plain->is_node = false;
    return data != NO_FIELD ? record->fields[data].type : plain;
}

/* Compares two lists by what their nodes hold. That makes a better sentence than a chain of links
 * does, and allows any order. Their links are left to the walk. */
static bool lists_agree(CompareWalk *walk, const Place *place, bool any_order) {
    Arena *arena = walk->pairs->arena;
    const Type *record = place->type->element;
    const Value *ends[2];
    Value nodes = list_nodes(arena, place->type, place->expected, &ends[0]);
    Value expected = list_data(arena, record, nodes);
    Value actual =
        list_data(arena, record, list_nodes(arena, place->type, place->actual, &ends[1]));
    Elements elements = {list_data_type(arena, record), walk->comparison};
    for (size_t i = 0; any_order && i < nodes.count; i++) {
        g_hash_table_add(walk->pairs->unordered, (void *)nodes.items[i].items);
    }
    if (any_order) {
        return agree_in_any_order(walk, place, elements.type, expected, actual);
    }
    for (size_t i = 0; i < MIN(expected.count, actual.count); i++) {
        if (!elements_match(&expected.items[i], &actual.items[i], &elements)) {
            return report(walk, place, " has %s in node %zu (counting from 1), not %s.",
                          element_show(walk->arena, walk->grid, elements.type, &actual.items[i]),
                          i + 1,
                          element_show(walk->arena, walk->grid, elements.type, &expected.items[i]));
        }
    }
    return ends[0]->kind != ends[1]->kind ||
           counts_agree(walk, place, "node", expected.count, actual.count);
}

static const char *link_target(const CompareWalk *walk, const Type *type, const Value *link,
                               GHashTable *firsts) {
    if (!value_is_node(link)) {
        return "NULL";
    }
    const Place *first = g_hash_table_lookup(firsts, link->items);
    if (first != NULL) {
        return arena_printf(walk->arena, "the same node as %s", place_name(walk->arena, first));
    }
    int data = data_field(record_of(type));
    return data == NO_FIELD || type_of_item(type, (size_t)data)->has_nodes
               ? "another node"
               : arena_printf(walk->arena, "another node, which holds %s",
                              element_show(walk->arena, walk->grid,
                                           type_of_item(type, (size_t)data), &link->items[data]));
}

static bool report_link(CompareWalk *walk, const Place *place) {
    return walk->arena != NULL &&
           report(walk, place, " %s %s. It should %s %s.",
                  value_is_node(place->actual) ? "points to" : "is",
                  link_target(walk, place->type, place->actual, walk->pairs->of_actual),
                  value_is_node(place->expected) ? "point to" : "be",
                  link_target(walk, place->type, place->expected, walk->pairs->of_expected));
}

/* A cycle that should not be there fails either way, and is best explained as one. */
static bool sharing_matters(const CompareWalk *walk) {
    NodePairs *pairs = walk->pairs;
    const Place *whole = walk->whole;
    if (!pairs->has_decided) {
        NodeTable actual = walk->arena != NULL
                               ? nodes_find(pairs->arena, whole->type, whole->actual)
                               : (NodeTable){0};
        pairs->sharing_matters = nodes_sharing_matters(whole->type, whole->expected) ||
                                 (actual.count > 0 && nodes_have_cycle(&actual));
        pairs->has_decided = true;
    }
    return pairs->sharing_matters;
}

static bool pair_nodes(CompareWalk *walk, const Place *place) {
    NodePairs *pairs = walk->pairs;
    if (!value_is_node(place->expected) || !value_is_node(place->actual)) {
        return place->expected->kind == place->actual->kind || report_link(walk, place);
    }
    const Place *first = g_hash_table_lookup(pairs->of_expected, place->expected->items);
    if (first != NULL && first->actual->items == place->actual->items) {
        return true;
    }
    if (first == NULL && !g_hash_table_contains(pairs->of_actual, place->actual->items)) {
        g_hash_table_insert(pairs->of_expected, (void *)place->expected->items, (void *)place);
        g_hash_table_insert(pairs->of_actual, (void *)place->actual->items, (void *)place);
    } else if (sharing_matters(walk) || g_hash_table_size(pairs->other_pairs) > MAX_PAIRS) {
        return report_link(walk, place);
    } else if (!g_hash_table_add(pairs->other_pairs, (void *)place)) {
        return true;
    }
    g_queue_push_tail(&pairs->waiting, (void *)place);
    return true;
}

static bool waiting_nodes_agree(CompareWalk *walk) {
    NodePairs *pairs = walk->pairs;
    bool agrees = true;
    pairs->is_in_node = true;
    while (agrees && pairs->waiting.length > 0) {
        agrees = fields_agree(walk, g_queue_pop_head(&pairs->waiting));
    }
    pairs->is_in_node = false;
    return agrees;
}

static bool links_agree(CompareWalk *walk, const Place *place, bool any_order) {
    NodePairs *pairs = walk->pairs;
    g_assert(pairs != NULL);
    const Type *record = place->type->element;
    if (place->type->link != LINK_PLAIN) {
        g_queue_push_tail(&pairs->implied, (void *)place);
        return true;
    }
    bool is_head = !value_is_node(place->expected) ||
                   !g_hash_table_contains(pairs->of_expected, place->expected->items);
    bool is_explained_as_list =
        walk->arena != NULL && !pairs->is_in_node && is_head && is_plain_list(record);
    any_order = any_order && next_field(record) != NO_FIELD;
    if ((any_order || is_explained_as_list) && !lists_agree(walk, place, any_order)) {
        return false;
    }
    return pair_nodes(walk, place) && (pairs->is_in_node || waiting_nodes_agree(walk));
}

static bool agree_as(CompareWalk *walk, const Place *place, bool any_order) {
    const Value *expected = place->expected;
    const Value *actual = place->actual;
    Form form = type_form(place->type);
    if (expected->kind == VALUE_UNSET) {
        return true;
    }
    if (form == FORM_LINKED && expected->kind != VALUE_HANDLE && actual->kind != VALUE_ALIAS) {
        return links_agree(walk, place, any_order);
    }
    if ((expected->kind == VALUE_HANDLE && value_has_data(actual)) ||
        (value_is_empty_array(expected) && value_is_empty_array(actual))) {
        return true;
    }
    if (expected->kind != actual->kind) {
        return report_values(walk, place);
    }
    if (!value_has_data(expected)) {
        return expected->kind == VALUE_NULL || expected->kind == VALUE_HANDLE;
    }
    switch (form) {
    case FORM_INTEGER:
        return expected->integer == actual->integer || report_values(walk, place);
    case FORM_REAL:
        return reals_match(expected->real, actual->real,
                           comparison_tolerance(walk->comparison, place->type),
                           walk->comparison->is_absolute) ||
               report_values(walk, place);
    case FORM_STRING:
        return strings_agree(walk, place);
    case FORM_FUNCTION:
        return bytes_equal(value_bytes(expected), value_bytes(actual)) ||
               report_values(walk, place);
    case FORM_ARRAY:
        return any_order ? unordered_items_agree(walk, place) : items_agree(walk, place);
    case FORM_POINTER:
        return items_agree(walk, place);
    case FORM_STRUCT:
        return value_is_node(expected) ? pair_nodes(walk, place) : fields_agree(walk, place);
    case FORM_LINKED:
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
    return false;
}

static bool agree(CompareWalk *walk, const Place *place) {
    return agree_as(walk, place, place->type->is_unordered);
}

static guint hash_pair(gconstpointer key) {
    const Place *place = key;
    return g_direct_hash(place->expected->items) * 31 + g_direct_hash(place->actual->items);
}

static gboolean is_same_pair(gconstpointer a, gconstpointer b) {
    const Place *left = a;
    const Place *right = b;
    return left->expected->items == right->expected->items &&
           left->actual->items == right->actual->items;
}

static bool linked_wholes_agree(CompareWalk *walk, bool any_order) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GHashTable) of_expected = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) of_actual = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) other_pairs = g_hash_table_new(hash_pair, is_same_pair);
    g_autoptr(GHashTable) unordered = g_hash_table_new(NULL, NULL);
    NodePairs pairs = {arena, of_expected, of_actual, other_pairs, .unordered = unordered};
    walk->pairs = &pairs;
    bool agrees = agree_as(walk, walk->whole, any_order) && waiting_nodes_agree(walk);
    while (agrees && pairs.implied.length > 0) {
        agrees = pair_nodes(walk, g_queue_pop_head(&pairs.implied)) && waiting_nodes_agree(walk);
    }
    g_queue_clear(&pairs.waiting);
    g_queue_clear(&pairs.implied);
    walk->pairs = NULL;
    return agrees;
}

static bool aliases_agree(CompareWalk *walk, const Place *place) {
    const Value *expected = place->expected->items;
    const Value *actual = place->actual->kind == VALUE_ALIAS ? place->actual->items : NULL;
    if (actual == NULL || actual[ALIAS_PARAM].integer != expected[ALIAS_PARAM].integer) {
        return walk->arena != NULL &&
               report(walk, place, " should point into the argument itself, but %s.",
                      place->actual->kind == VALUE_NULL ? "it is NULL"
                                                        : "it points somewhere else");
    }
    return actual[ALIAS_OFFSET].integer == expected[ALIAS_OFFSET].integer ||
           (walk->arena != NULL &&
            report(walk, place,
                   " points to element %" G_GINT64_FORMAT
                   " of the argument, not element %" G_GINT64_FORMAT ".",
                   actual[ALIAS_OFFSET].integer, expected[ALIAS_OFFSET].integer));
}

static bool wholes_agree(CompareWalk *walk, Place whole, bool any_order) {
    if (whole.expected->kind == VALUE_ALIAS && !aliases_agree(walk, &whole)) {
        return false;
    }
    whole.expected = value_content(whole.expected);
    if (value_content(whole.actual)->kind != VALUE_UNSET) {
        whole.actual = value_content(whole.actual);
    }
    any_order = any_order || whole.type->is_unordered;
    walk->whole = &whole;
    bool agrees = whole.type->has_nodes ? linked_wholes_agree(walk, any_order)
                                        : agree_as(walk, &whole, any_order);
    walk->whole = NULL;
    return agrees;
}

bool values_match(const Type *type, const Value *expected, const Value *actual,
                  const Comparison *comparison) {
    return wholes_agree(&(CompareWalk){.comparison = comparison},
                        (Place){.type = type, .expected = expected, .actual = actual},
                        comparison->any_order);
}

const char *values_difference(Arena *arena, const GridStyle *grid, const char *name,
                              const Type *type, const Value *expected, const Value *actual,
                              const Comparison *comparison) {
    CompareWalk walk = {comparison, arena, .grid = grid};
    wholes_agree(&walk, (Place){type, expected, actual, NULL, name, 0}, comparison->any_order);
    return walk.sentence;
}
