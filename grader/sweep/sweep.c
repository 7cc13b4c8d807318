/* Builds the tree of domains from a sweep's description. The description is read in the order in
 * which inputs will later be made, keeping track of which fields have a value by each point. So a
 * missing size, or a bound that names a later field, is reported here, before any input is made. */
#include "sweep/sweep.h"

#include "literal/maps.h"
#include "sweep/choices.h"
#include "value/extent.h"
#include "value/nodes.h"
#include "value/shape.h"
#include "yaml/setting.h"

static const Type SIZE_TYPE = {.kind = TYPE_INT, .name = "int", .size = 4, .is_signed = true};

static const Domain *read_domain(SweepReader *reader, const Type *type, const Node *node);

/* The first factor of the extent that has no value yet, or -1. */
static int open_factor(const Names *names, const Extent *extent) {
    int used[MAX_TERMS];
    for (size_t i = 0, count = extent_siblings(extent, used); i < count; i++) {
        if (used[i] >= 0 && !names->is_known[used[i]]) {
            return used[i];
        }
    }
    return -1;
}

/* An array gives a value to the sibling that is its length. */
static void learn_length(const Names *names, const Type *type) {
    if (type_is_array(type) && type->length.factor_count == 1 && type->length.factors[0] >= 0) {
        names->is_known[type->length.factors[0]] = true;
    }
}

static void learn_field(const Names *names, size_t index) {
    names->is_known[index] = true;
    for (const Type *type = names->record->fields[index].type; type_is_array(type);
         type = type->element) {
        learn_length(names, type);
    }
}

/* Reads the size of `domain` from the description's `key`, which may be absent. */
static bool read_size(SweepReader *reader, Domain *domain, SizeKey key) {
    const Node *node = node_get(domain->node, SIZE_KEY_NAMES[key]);
    const Extent *extent = &domain->type->length;
    bool is_array = type_is_array(domain->type);
    int open = is_array ? open_factor(reader->names, extent) : -1;
    if (open >= 0 && extent->factor_count != 1) {
        return node_fail(domain->node, reader->error,
                         "the length of this array depends on '%s'; describe that before it",
                         reader->names->record->fields[open].name);
    }
    bool is_free = !is_array || extent->has_sentinel;
    if (node == NULL && (is_free || open >= 0)) {
        return node_fail(domain->node, reader->error, "nothing fixes the size of this; add '%s'",
                         SIZE_KEY_NAMES[key]);
    }
    if (node != NULL && (domain->size = choices_read(reader, &SIZE_TYPE, node)) == NULL) {
        return false;
    }
    domain->size_key = key;
    reader->has_size[key] = true;
    learn_length(reader->names, domain->type);
    return true;
}

static const Node *read_of(const SweepReader *reader, const Node *node, const char *const *keys) {
    if (!node_check_keys(node, keys, reader->error)) {
        return NULL;
    }
    const Node *of = node_get(node, "of");
    if (of == NULL) {
        node_fail(node, reader->error, "add 'of', with the choices for an element");
    }
    return of;
}

static const Domain *read_sequence(SweepReader *reader, const Type *type, const Node *node) {
    Domain *domain = domain_new(reader->arena, DOMAIN_SEQUENCE, type, node);
    const Node *of = read_of(reader, node, (const char *[]){"of", "length", NULL});
    if (of == NULL || !read_size(reader, domain, SIZE_LENGTH)) {
        return NULL;
    }
    domain->element = read_domain(reader, type->element, of);
    return domain->element != NULL ? domain : NULL;
}

static bool read_square_size(SweepReader *reader, Domain *outer, Domain *inner) {
    if (node_get(outer->node, "rows") != NULL || node_get(outer->node, "cols") != NULL) {
        return node_fail(outer->node, reader->error, "give 'size', or 'rows' and 'cols', not both");
    }
    Domain *same = domain_new(reader->arena, DOMAIN_RANGE, &SIZE_TYPE, outer->node);
    same->low = same->high = (Bound){.kind = BOUND_SIZE, .index = SIZE_SQUARE};
    if (!read_size(reader, outer, SIZE_SQUARE) || !read_size(reader, inner, SIZE_SQUARE)) {
        return false;
    }
    inner->size = same;
    return true;
}

static const Domain *read_grid(SweepReader *reader, const Type *type, const Node *node) {
    const Node *of = read_of(reader, node, (const char *[]){"of", "rows", "cols", "size", NULL});
    if (of == NULL) {
        return NULL;
    }
    Domain *outer = domain_new(reader->arena, DOMAIN_GRID, type, node);
    Domain *inner = domain_new(reader->arena, DOMAIN_SEQUENCE, type->element, node);
    outer->element = inner;
    bool swapped = reader->grid->columns_first;
    bool has_sizes = node_get(node, "size") != NULL
                         ? read_square_size(reader, outer, inner)
                         : read_size(reader, outer, swapped ? SIZE_COLS : SIZE_ROWS) &&
                               read_size(reader, inner, swapped ? SIZE_ROWS : SIZE_COLS);
    inner->element = has_sizes ? read_domain(reader, type->element->element, of) : NULL;
    return inner->element != NULL ? outer : NULL;
}

/* An array of arrays is described either as a grid (`rows`, `cols` or `size`), or as a sequence
 * whose `of` is another sequence. This tells the two apart. */
static bool describes_grid(const Type *type, const Node *node) {
    if (!type_is_array(type) || !type_is_array(type->element) || node_get(node, "length") != NULL) {
        return false;
    }
    const Node *of = node_get(node, "of");
    return node_get(of, "of") == NULL || node->count > 1;
}

static bool read_member(SweepReader *reader, Domain *record, const Node *key, const Node *node) {
    const Names *names = reader->names;
    const Type *type = record->type;
    const char **known = ARENA_NEW(reader->arena, const char *, type->field_count + 1);
    int found = member_named(names, key->text.data);
    for (size_t i = 0; i < type->field_count; i++) {
        known[i] = type->fields[i].name;
    }
    if (found < 0) {
        return node_fail_unknown(key, names->outer == NULL ? "parameter" : "field", key->text.data,
                                 known, reader->error);
    }
    size_t index = (size_t)found;
    const Condition *when = &type->fields[index].type->when;
    if (when->count > 0 && !names->is_known[when->tag]) {
        return node_fail(key, reader->error, "'%s' depends on '%s'; describe that before it",
                         known[index], known[when->tag]);
    }
    if (names->is_known[index]) {
        return node_fail(key, reader->error,
                         "'%s' is already fixed, by 'given', its shape or an array; leave it out",
                         known[index]);
    }
    const Domain *domain = read_domain(reader, type->fields[index].type, node);
    *ARENA_PUSH(reader->arena, record->members, record->member_count) = (Member){index, domain};
    learn_field(names, index);
    return domain != NULL;
}

static bool may_be_left_out(const SweepReader *reader, size_t index) {
    const Names *names = reader->names;
    const Type *type = names->record->fields[index].type;
    return type->is_ignored || type->link != LINK_PLAIN || type->when.count > 0 ||
           (names->function != NULL && names->function->params[index].is_global &&
            reader->may_leave_globals);
}

static bool read_members(SweepReader *reader, Domain *record) {
    const Node *node = record->node;
    for (size_t i = 0; i < node->count; i++) {
        if (!read_member(reader, record, node->keys[i], node->items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < record->type->field_count; i++) {
        if (!reader->names->is_known[i] && !may_be_left_out(reader, i)) {
            return node_fail(node, reader->error, "nothing says what '%s' may be",
                             record->type->fields[i].name);
        }
    }
    return true;
}

/* `is_known` marks the fields that need no description although `given` leaves them unset. */
static const Domain *read_record(SweepReader *reader, const Type *type, const Node *node,
                                 const Value *given, bool *is_known) {
    if (node->kind != NODE_MAP) {
        node_fail(node, reader->error, "expected a map from each name to its choices");
        return NULL;
    }
    Domain *record = domain_new(reader->arena, DOMAIN_RECORD, type, node);
    record->given = given;
    Names names = {type, is_known, g_steal_pointer(&reader->function), reader->names};
    for (size_t i = 0; i < type->field_count; i++) {
        if (given[i].kind != VALUE_UNSET) {
            learn_field(&names, i);
        }
    }
    reader->names = &names;
    bool is_read = read_members(reader, record);
    reader->names = names.outer;
    return is_read ? record : NULL;
}

/* With `is_unlinked`, its links to other nodes of its kind stay NULL. Where one field is all that
 * needs describing, that field's description may stand for the struct's. */
static const Domain *read_struct(SweepReader *reader, const Type *type, const Node *node,
                                 bool is_unlinked) {
    Value *given = ARENA_NEW(reader->arena, Value, type->field_count);
    bool names_a_field = false;
    for (size_t i = 0; i < type->field_count; i++) {
        names_a_field |= node_get(node, type->fields[i].name) != NULL;
        if (is_unlinked && is_self_link(type, i) && type->fields[i].type->link == LINK_PLAIN) {
            given[i].kind = VALUE_NULL;
        }
    }
    int data = type->has_nodes ? data_field(type) : NO_FIELD;
    if (data != NO_FIELD && (!names_a_field || (node_get(node, "of") != NULL &&
                                                node_get(node, type->fields[data].name) == NULL))) {
        Node *map = node_copy_place(reader->arena, node, NODE_MAP);
        node_put(reader->arena, map, type->fields[data].name, node);
        node = map;
    }
    return read_record(reader, type, node, given,
                       ARENA_NEW(reader->arena, bool, type->field_count));
}

static const Domain *read_list(SweepReader *reader, const Type *type, const Node *node) {
    Domain *domain = domain_new(reader->arena, DOMAIN_LINKED, type, node);
    const Node *of = read_of(reader, node, (const char *[]){"of", "length", NULL});
    if (of == NULL || !read_size(reader, domain, SIZE_LENGTH)) {
        return NULL;
    }
    domain->element = read_struct(reader, type->element, of, true);
    return domain->element != NULL ? domain : NULL;
}

static const Domain *read_tree(SweepReader *reader, const Type *type, const Node *node) {
    Domain *domain = domain_new(reader->arena, DOMAIN_TREE, type, node);
    int data = data_field(type->element);
    const Node *step = node_get(node, "counting_by");
    if (step != NULL && (data == NO_FIELD || type->element->fields[data].type->kind != TYPE_INT)) {
        node_fail(step, reader->error, "'counting_by' is for nodes that hold just one integer");
        return NULL;
    }
    if (!node_check_keys(node, WORDS("nodes", step != NULL ? "counting_by" : "of"),
                         reader->error) ||
        !setting_integer(node, "counting_by", 1, 1000, &domain->key_step, reader->error)) {
        return NULL;
    }
    const Node *of = step != NULL ? step : read_of(reader, node, WORDS("nodes", "of"));
    if (of == NULL || !read_size(reader, domain, SIZE_NODES)) {
        return NULL;
    }
    domain->element = read_struct(reader, type->element, of, true);
    return domain->element != NULL ? domain : NULL;
}

static const Domain *read_node_choice(SweepReader *reader, const Type *type, const Node *node) {
    const Node *name = node_get(node, "in");
    const Names *names = reader->names;
    int index = name->kind == NODE_SCALAR ? member_named(names, name->text.data) : -1;
    if (index < 0 || !names->is_known[index] || !names->record->fields[index].type->has_nodes) {
        node_fail(name, reader->error, "'in' must name linked data that is described before this");
        return NULL;
    }
    Domain *domain = domain_new(reader->arena, DOMAIN_NODE, type, node);
    domain->low = (Bound){BOUND_MEMBER, .index = (size_t)index};
    return node_check_keys(node, WORDS("in"), reader->error) ? domain : NULL;
}

static const Domain *read_linked(SweepReader *reader, const Type *type, const Node *node) {
    size_t links = 0;
    for (size_t i = 0; i < type->element->field_count; i++) {
        const Type *field = type->element->fields[i].type;
        links +=
            is_self_link(type->element, i) && field->link == LINK_PLAIN && field->when.count == 0;
    }
    if (node_get(node, "in") != NULL) {
        return read_node_choice(reader, type, node);
    }
    if (links == 0) {
        node_fail(node, reader->error,
                  "a sweep makes lists and trees; for this, list choices or use 'made_by'");
        return NULL;
    }
    return (next_field(type->element) != NO_FIELD ? read_list : read_tree)(reader, type, node);
}

static const Domain *read_pointer(SweepReader *reader, const Type *type, const Node *node) {
    Domain *domain = domain_new(reader->arena, DOMAIN_POINTER, type, node);
    domain->element = read_domain(reader, type->element, node);
    return domain->element != NULL ? domain : NULL;
}

/* A map describes a value part by part. Anything else lists or bounds whole values. */
static const Domain *read_domain(SweepReader *reader, const Type *type, const Node *node) {
    bool is_map = node->kind == NODE_MAP;
    switch (type_form(type)) {
    case FORM_STRING:
    case FORM_ARRAY:
        if (is_map && describes_grid(type, node)) {
            return read_grid(reader, type, node);
        }
        return is_map ? read_sequence(reader, type, node) : choices_read(reader, type, node);
    case FORM_POINTER:
        return node->kind != NODE_LIST && !node_is_null(node) ? read_pointer(reader, type, node)
                                                              : choices_read(reader, type, node);
    case FORM_LINKED:
        return is_map ? read_linked(reader, type, node) : choices_read(reader, type, node);
    case FORM_STRUCT:
        return is_map ? read_struct(reader, type, node, false) : choices_read(reader, type, node);
    case FORM_NONE:
    case FORM_INTEGER:
    case FORM_REAL:
    case FORM_HANDLE:
    case FORM_FUNCTION:
        break;
    }
    return choices_read(reader, type, node);
}

static const Domain *read_arguments(SweepReader *reader, const Function *function,
                                    const Value *given, const Node *node) {
    size_t count = function->param_count;
    Field *fields = ARENA_NEW(reader->arena, Field, count);
    Value *values = ARENA_NEW(reader->arena, Value, count);
    bool *is_known = ARENA_NEW(reader->arena, bool, count);
    for (size_t i = 0; i < count; i++) {
        fields[i] = (Field){function->params[i].name, .type = function->params[i].type};
        values[i] = given[i];
        is_known[i] = function->params[i].mode == PARAM_OUT;
    }
    Type *type = ARENA_NEW(reader->arena, Type, 1);
    *type = (Type){.kind = TYPE_STRUCT, .fields = fields, .field_count = count};
    reader->function = function;
    return read_record(reader, type, node, values, is_known);
}

bool sampling_read(const Node *group, Sampling *sampling, GError **error) {
    int64_t size = node_get(group, "every") == NULL ? 100 : 0;
    int64_t seed = 1;
    const Node *size_node = node_get(group, "size");
    const Node *seed_node = node_get(group, "seed");
    bool ok = (size_node == NULL || node_integer(size_node, 1, MAX_GROUP_CASES, &size, error)) &&
              (seed_node == NULL || node_integer(seed_node, 0, INT64_MAX, &seed, error));
    *sampling = (Sampling){(size_t)size, (uint64_t)seed};
    return ok;
}

const Sweep *sweep_of(Arena *arena, const GridStyle *grid, const SweepText *text, GError **error) {
    SweepReader reader = {arena, grid, text->sampling.size > 0,
                          .may_leave_globals = text->may_leave_globals, .error = error};
    Sweep *sweep = ARENA_NEW(arena, Sweep, 1);
    *sweep = (Sweep){text->function,
                     read_arguments(&reader, text->function, text->given, text->description),
                     text->sampling.size, text->sampling.seed};
    return sweep->arguments != NULL ? sweep : NULL;
}

const Sweep *sweep_read(Arena *arena, const GridStyle *grid, const Function *function,
                        const Value *given, const Node *group, GError **error) {
    SweepText text = {function, given, .description = sweep_description(group)};
    return sampling_read(group, &text.sampling, error) ? sweep_of(arena, grid, &text, error) : NULL;
}

bool sweeps_are_alike(const Sweep *a, const Sweep *b) {
    bool alike = a->function == b->function && a->arguments->node == b->arguments->node &&
                 a->sample_size == b->sample_size && a->seed == b->seed;
    for (size_t i = 0; alike && i < a->function->param_count; i++) {
        alike = a->arguments->given[i].kind == VALUE_UNSET &&
                b->arguments->given[i].kind == VALUE_UNSET;
    }
    return alike;
}
