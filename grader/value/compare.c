/* Walks an expected and an actual value side by side. The same walk gives the verdict and the
 * explanation, so the two cannot disagree. Without an arena it only compares, which is the hot path
 * of a sweep. With one, it also writes a sentence about the first difference, and names that place
 * ("list->next->value") by following the chain of Places back to the whole value. */
#include "value/compare.h"

#include "base/text.h"
#include "value/pairing.h"
#include "value/scan.h"
#include "value/shape.h"
#include "value/show.h"

enum { PATH_ROOM = 120 };

typedef struct {
    const Comparison *comparison;
    /* The fields below are NULL unless the walk is to explain a difference. */
    Arena *arena;
    const GridStyle *grid;
    const char *sentence;
} CompareWalk;

/* An expected and an actual value, and where they are within the whole. */
typedef struct Place Place;
struct Place {
    const Type *type;
    const Value *expected, *actual;
    const Place *outer;
    const char *name; /* of the whole or of a field; NULL for an element */
    size_t index;
};

static bool agree(CompareWalk *walk, const Place *place);

static bool is_pointer_to_one(const Type *type) {
    return type_form(type) == FORM_POINTER || type_form(type) == FORM_LINKED;
}

static const char *path_of(Arena *arena, const Place *place) {
    const Place *outer = place->outer;
    if (outer == NULL) {
        return place->name;
    }
    const char *start = path_of(arena, outer);
    if (strlen(start) > PATH_ROOM) {
        return g_str_has_suffix(start, "...") ? start : arena_printf(arena, "%s...", start);
    }
    if (place->name != NULL) {
        bool is_pointed_to = outer->outer != NULL && is_pointer_to_one(outer->outer->type);
        return arena_printf(arena, "%s%s%s", start, is_pointed_to ? "->" : ".", place->name);
    }
    if (is_pointer_to_one(outer->type)) {
        return type_form(place->type) == FORM_STRUCT ? start : arena_printf(arena, "(*%s)", start);
    }
    return arena_printf(arena, "%s[%zu]", start, place->index);
}

/* Records a sentence that starts with the place's name. Returns false, for "they differ". */
G_GNUC_PRINTF(3, 4)
static bool report(CompareWalk *walk, const Place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *path = path_of(walk->arena, place);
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

static bool items_agree(CompareWalk *walk, const Place *place) {
    const Type *type = place->type;
    if (!counts_agree(walk, place, "element", place->expected->count, place->actual->count)) {
        return false;
    }
    for (size_t i = 0; i < place->expected->count; i++) {
        const char *name = i < type->field_count ? type->fields[i].name : NULL;
        Place inner = {type_of_item(type, i),
                       &place->expected->items[i],
                       &place->actual->items[i],
                       place,
                       name,
                       i};
        if (!agree(walk, &inner)) {
            return false;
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

/* Whether it can match values that are not equal to it, because it holds a real or an unset
 * part. */
static bool is_approximate(const Value *value) {
    bool found = value->kind == VALUE_FLOAT || value->kind == VALUE_UNSET;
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
    return agree(&(CompareWalk){.comparison = elements->comparison},
                 &(Place){.type = elements->type, .expected = expected, .actual = actual});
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
    return report(walk, place, " may be in any order, but %s %s.",
                  unpaired.missing != NULL ? "it is missing" : "it has an extra",
                  element_show(walk->arena, walk->grid, element, unmatched));
}

/* Flattens a linked list into a VALUE_LIST of its nodes, each with its link set to NULL. If a node
 * has only one field besides the link, that field stands for the node. */
static Value nodes_of(Arena *arena, const Type *type, const Value *list) {
    int link = type_link_field(type);
    size_t width = type->element->field_count;
    Value *nodes = NULL;
    size_t count = 0;
    for (; list->kind == VALUE_LIST && list->items[0].kind == VALUE_LIST;
         list = &list->items[0].items[link]) {
        Value *fields = ARENA_NEW(arena, Value, width);
        memcpy(fields, list->items[0].items, width * sizeof *fields);
        fields[link] = (Value){.kind = VALUE_NULL};
        *ARENA_PUSH(arena, nodes, count) =
            width == 2 ? fields[1 - link] : value_list(fields, width);
    }
    return value_list(nodes, count);
}

/* Explains two linked lists that differ, or compares them in any order. */
static bool nodes_agree(CompareWalk *walk, const Place *place, bool any_order) {
    g_autoptr(Arena) scratch = arena_new();
    const Type *node = place->type->element;
    if (node->field_count == 2) {
        node = node->fields[1 - type_link_field(place->type)].type;
    }
    Value expected = nodes_of(scratch, place->type, place->expected);
    Value actual = nodes_of(scratch, place->type, place->actual);
    if (any_order) {
        return agree_in_any_order(walk, place, node, expected, actual);
    }
    for (size_t i = 0; i < MIN(expected.count, actual.count); i++) {
        if (!elements_match(&expected.items[i], &actual.items[i],
                            &(Elements){node, walk->comparison})) {
            return report(walk, place, " has %s in node %zu (counting from 1), not %s.",
                          element_show(walk->arena, walk->grid, node, &actual.items[i]), i + 1,
                          element_show(walk->arena, walk->grid, node, &expected.items[i]));
        }
    }
    return counts_agree(walk, place, "node", expected.count, actual.count);
}

static bool agree(CompareWalk *walk, const Place *place) {
    const Value *expected = place->expected;
    const Value *actual = place->actual;
    if (expected->kind == VALUE_UNSET) {
        return true;
    }
    Form form = type_form(place->type);
    if (walk->arena != NULL && form == FORM_LINKED && actual->kind != VALUE_ALIAS) {
        return elements_match(expected, actual, &(Elements){place->type, walk->comparison}) ||
               nodes_agree(walk, place, false);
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
                           comparison_tolerance(walk->comparison, place->type)) ||
               report_values(walk, place);
    case FORM_STRING:
        return strings_agree(walk, place);
    case FORM_ARRAY:
    case FORM_POINTER:
    case FORM_LINKED:
    case FORM_STRUCT:
        return items_agree(walk, place);
    case FORM_NONE:
    case FORM_HANDLE:
        break;
    }
    return false;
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

static bool wholes_agree(CompareWalk *walk, Place whole) {
    if (whole.expected->kind == VALUE_ALIAS && !aliases_agree(walk, &whole)) {
        return false;
    }
    whole.expected = value_content(whole.expected);
    if (value_content(whole.actual)->kind != VALUE_UNSET) {
        whole.actual = value_content(whole.actual);
    }
    if (walk->comparison->any_order && whole.expected->kind == VALUE_LIST &&
        whole.actual->kind == VALUE_LIST) {
        if (type_is_array(whole.type)) {
            return agree_in_any_order(walk, &whole, whole.type->element, *whole.expected,
                                      *whole.actual);
        }
        if (type_form(whole.type) == FORM_LINKED) {
            return nodes_agree(walk, &whole, true);
        }
    }
    return agree(walk, &whole);
}

bool values_match(const Type *type, const Value *expected, const Value *actual,
                  const Comparison *comparison) {
    return wholes_agree(&(CompareWalk){.comparison = comparison},
                        (Place){.type = type, .expected = expected, .actual = actual});
}

const char *values_difference(Arena *arena, const GridStyle *grid, const char *name,
                              const Type *type, const Value *expected, const Value *actual,
                              const Comparison *comparison) {
    CompareWalk walk = {comparison, arena, grid, NULL};
    wholes_agree(&walk, (Place){type, expected, actual, NULL, name, 0});
    return walk.sentence;
}
