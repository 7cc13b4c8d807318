/* Builds the tree of domains from a sweep's description. The description is read in the order in
 * which inputs will later be made, keeping track of which fields have a value by each point. So a
 * missing size, or a bound that names a later field, is reported here, before any input is made. */
#include "sweep/sweep.h"

#include "sweep/choices.h"
#include "value/extent.h"
#include "value/shape.h"

static const Type SIZE_TYPE = {.kind = TYPE_INT, .name = "int", .size = 4, .is_signed = true};

static const Domain *read_domain(SweepReader *reader, const Type *type, const Node *node);

/* The first factor of the extent that has no value yet, or -1. */
static int open_factor(const Names *names, const Extent *extent) {
    for (size_t i = 0; i < extent->factor_count; i++) {
        if (extent->factors[i] >= 0 && !names->is_known[extent->factors[i]]) {
            return extent->factors[i];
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
    if (open >= 0 && extent->factor_count > 1) {
        return node_fail(domain->node, reader->error,
                         "the length of this array depends on '%s'; describe that before it",
                         reader->names->record->fields[open].name);
    }
    bool is_free = !is_array || extent_is_any(extent);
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
    size_t index = type->field_count;
    for (size_t i = 0; i < type->field_count; i++) {
        known[i] = type->fields[i].name;
        index = strcmp(known[i], key->text.data) == 0 ? i : index;
    }
    if (index == type->field_count) {
        return node_fail_unknown(key, names->outer == NULL ? "parameter" : "field", key->text.data,
                                 known, reader->error);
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

static bool read_members(SweepReader *reader, Domain *record) {
    const Node *node = record->node;
    for (size_t i = 0; i < node->count; i++) {
        if (!read_member(reader, record, node->keys[i], node->items[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < record->type->field_count; i++) {
        if (!reader->names->is_known[i]) {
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
    Names names = {type, is_known, reader->names};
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

/* `link` is a field that stays NULL, or -1. */
static const Domain *read_struct(SweepReader *reader, const Type *type, const Node *node,
                                 int link) {
    Value *given = ARENA_NEW(reader->arena, Value, type->field_count);
    if (link >= 0) {
        given[link].kind = VALUE_NULL;
    }
    return read_record(reader, type, node, given,
                       ARENA_NEW(reader->arena, bool, type->field_count));
}

/* The map `{ name: node }`. */
static const Node *map_of(Arena *arena, const char *name, const Node *node) {
    Node *made = ARENA_NEW(arena, Node, 2);
    const Node **pair = ARENA_NEW(arena, const Node *, 2);
    made[0] = made[1] = (Node){.file = node->file, .line = node->line, .column = node->column};
    made[1].text = bytes_of(name);
    pair[0] = &made[1];
    pair[1] = node;
    made[0].kind = NODE_MAP;
    made[0].keys = &pair[0];
    made[0].items = &pair[1];
    made[0].count = 1;
    return made;
}

static const Domain *read_linked(SweepReader *reader, const Type *type, const Node *node) {
    Domain *domain = domain_new(reader->arena, DOMAIN_LINKED, type, node);
    const Node *of = read_of(reader, node, (const char *[]){"of", "length", NULL});
    if (of == NULL || !read_size(reader, domain, SIZE_LENGTH)) {
        return NULL;
    }
    int link = type_link_field(type);
    if (type->element->field_count == 2) {
        const char *name = type->element->fields[1 - link].name;
        of = node_get(of, name) != NULL ? of : map_of(reader->arena, name, of);
    }
    domain->element = read_struct(reader, type->element, of, link);
    return domain->element != NULL ? domain : NULL;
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
        return is_map ? read_struct(reader, type, node, -1) : choices_read(reader, type, node);
    case FORM_NONE:
    case FORM_INTEGER:
    case FORM_REAL:
    case FORM_HANDLE:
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
        fields[i] = (Field){function->params[i].name, function->params[i].type, 0};
        values[i] = given[i];
        is_known[i] = function->params[i].mode == PARAM_OUT;
    }
    Type *type = ARENA_NEW(reader->arena, Type, 1);
    *type = (Type){.kind = TYPE_STRUCT, .fields = fields, .field_count = count};
    return read_record(reader, type, node, values, is_known);
}

static bool read_sampling(const Node *group, Sweep *sweep, GError **error) {
    const Node *size_node = node_get(group, "size");
    const Node *seed_node = node_get(group, "seed");
    int64_t size = 100;
    int64_t seed = 1;
    if ((size_node != NULL && !node_integer(size_node, 1, MAX_GROUP_CASES, &size, error)) ||
        (seed_node != NULL && !node_integer(seed_node, 0, INT64_MAX, &seed, error))) {
        return false;
    }
    sweep->sample_size = (size_t)size;
    sweep->seed = (uint64_t)seed;
    return true;
}

const Sweep *sweep_read(Arena *arena, const GridStyle *grid, const Function *function,
                        const Value *given, const Node *group, GError **error) {
    const Node *every = node_get(group, "every");
    SweepReader reader = {.arena = arena, .grid = grid, .is_sample = every == NULL, .error = error};
    Sweep *sweep = ARENA_NEW(arena, Sweep, 1);
    sweep->function = function;
    if (reader.is_sample && !read_sampling(group, sweep, error)) {
        return NULL;
    }
    sweep->arguments =
        read_arguments(&reader, function, given, every != NULL ? every : node_get(group, "sample"));
    return sweep->arguments != NULL ? sweep : NULL;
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
