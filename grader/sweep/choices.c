#include "sweep/choices.h"

#include "literal/literal.h"
#include "value/shape.h"

#include <math.h>

const char *const SIZE_KEY_NAMES[SIZE_KEYS] = {"length", "rows", "cols", "size", "nodes"};

Domain *domain_new(Arena *arena, DomainKind kind, const Type *type, const Node *node) {
    Domain *domain = ARENA_NEW(arena, Domain, 1);
    *domain = (Domain){.kind = kind, .type = type, .node = node};
    return domain;
}

static const Domain *choices_of(const SweepReader *reader, const Type *type, const Node *node,
                                const Value *choices, size_t count) {
    Domain *domain = domain_new(reader->arena, DOMAIN_CHOICES, type, node);
    domain->choices = choices;
    domain->choice_count = count;
    return domain;
}

static const Domain *read_literals(const SweepReader *reader, const Type *type, const Node *node) {
    const Node *const *items = node->kind == NODE_LIST ? node->items : &node;
    size_t count = node->kind == NODE_LIST ? node->count : 1;
    if (count == 0) {
        node_fail(node, reader->error, "a list of choices cannot be empty");
        return NULL;
    }
    Value *choices = ARENA_NEW(reader->arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        if (!literal_read(reader->arena, reader->grid, type, items[i], &choices[i],
                          reader->error)) {
            return NULL;
        }
    }
    return choices_of(reader, type, node, choices, count);
}

static const Domain *read_any(const SweepReader *reader, const Type *type, const Node *node) {
    if (type->kind != TYPE_BOOL && type->kind != TYPE_ENUM) {
        node_fail(node, reader->error, "'any' is for a bool or an enum; give %s choices or a range",
                  type->name);
        return NULL;
    }
    Value *choices = NULL;
    size_t count = 0;
    for (size_t i = 0; i < (type->kind == TYPE_BOOL ? 2 : type->enumerator_count); i++) {
        int64_t number = type->kind == TYPE_BOOL ? (int64_t)i : type->enumerators[i].value;
        bool is_new = true;
        for (size_t j = 0; j < count; j++) {
            is_new = is_new && choices[j].integer != number;
        }
        if (is_new) {
            *ARENA_PUSH(reader->arena, choices, count) = value_int(number);
        }
    }
    return choices_of(reader, type, node, choices, count);
}

int member_named(const Names *names, const char *name) {
    return names->function != NULL ? param_index(names->function, name)
                                   : field_named(names->record, name);
}

/* A name that only the header gives to a parameter does not hide a size. */
static bool is_size_instead(const SweepReader *reader, const Names *names, int index,
                            const char *name) {
    const char *own = names->function != NULL ? names->function->params[index].other_name : NULL;
    for (size_t key = 0; key < SIZE_KEYS && own != NULL && strcmp(own, name) != 0; key++) {
        if (reader->has_size[key] && strcmp(SIZE_KEY_NAMES[key], name) == 0) {
            return true;
        }
    }
    return false;
}

/* Finds the field, parameter or size of this name. `*is_known` says whether it has a value yet. */
static bool find_name(const SweepReader *reader, const char *name, Bound *bound, bool *is_known) {
    size_t level = 0;
    for (const Names *names = reader->names; names != NULL; names = names->outer, level++) {
        int i = member_named(names, name);
        if (i >= 0 && type_is_integral(type_dereferenced(names->record->fields[i].type)) &&
            !is_size_instead(reader, names, i, name)) {
            *bound = (Bound){BOUND_MEMBER, level, (size_t)i, 0};
            *is_known = names->is_known[i];
            return true;
        }
    }
    for (size_t key = 0; key < SIZE_KEYS; key++) {
        if (strcmp(SIZE_KEY_NAMES[key], name) == 0) {
            *bound = (Bound){BOUND_SIZE, 0, key, 0};
            *is_known = reader->has_size[key];
            return true;
        }
    }
    return false;
}

/* Whether `text` is a name, perhaps plus or minus a number. */
static bool find_bound(const SweepReader *reader, const char *text, Bound *bound, bool *is_known) {
    g_auto(GStrv) parts =
        g_regex_split_simple("^([A-Za-z_]\\w*)(?: *([-+]) *([0-9]{1,9}))?\\z", text, 0, 0);
    guint count = g_strv_length(parts);
    if (count < 2 || !find_name(reader, parts[1], bound, is_known)) {
        return false;
    }
    if (count > 3) {
        bound->offset = g_ascii_strtoll(parts[3], NULL, 10) * (parts[2][0] == '-' ? -1 : 1);
    }
    return true;
}

static bool read_part(const SweepReader *reader, const Type *type, const Node *whole,
                      const char *text, Value *value) {
    Node part = *whole;
    part.text = bytes_of(text);
    part.is_plain = true;
    return literal_read(reader->arena, reader->grid, type, &part, value, reader->error);
}

static bool read_bound(const SweepReader *reader, const Type *type, const Node *node,
                       const char *text, Bound *bound) {
    bool is_known = false;
    if (type->kind != TYPE_CHAR && find_bound(reader, text, bound, &is_known)) {
        return is_known || node_fail(node, reader->error,
                                     "'%s' has no value yet; describe it before this range", text);
    }
    Value value = {0};
    if (!read_part(reader, type, node, text, &value)) {
        return false;
    }
    *bound = (Bound){.offset = value.integer};
    return type->is_signed || value.integer >= 0 ||
           node_fail(node, reader->error, "a range cannot go past %" G_GINT64_FORMAT, G_MAXINT64);
}

static const Domain *read_range(const SweepReader *reader, const Type *type, const Node *node,
                                const char *low, const char *high) {
    Domain *domain = domain_new(reader->arena, DOMAIN_RANGE, type, node);
    if (!read_bound(reader, type, node, low, &domain->low) ||
        !read_bound(reader, type, node, high, &domain->high)) {
        return NULL;
    }
    if (domain->low.kind == BOUND_NUMBER && domain->high.kind == BOUND_NUMBER &&
        domain->low.offset > domain->high.offset) {
        node_fail(node, reader->error, "the range %s..%s is empty", low, high);
        return NULL;
    }
    return domain;
}

static const Domain *read_reals(const SweepReader *reader, const Type *type, const Node *node,
                                const char *low, const char *high) {
    if (!reader->is_sample) {
        node_fail(node, reader->error,
                  "'every' cannot try a range of %s; list the choices, or use 'sample'",
                  type->name);
        return NULL;
    }
    Value least = {0};
    Value most = {0};
    if (!read_part(reader, type, node, low, &least) ||
        !read_part(reader, type, node, high, &most)) {
        return NULL;
    }
    if (!isfinite(most.real - least.real) || least.real > most.real) {
        node_fail(node, reader->error, "the range %s..%s is empty or endless", low, high);
        return NULL;
    }
    Domain *domain = domain_new(reader->arena, DOMAIN_REALS, type, node);
    domain->least = least.real;
    domain->most = most.real;
    return domain;
}

const Domain *choices_read(const SweepReader *reader, const Type *type, const Node *node) {
    if (node->kind != NODE_SCALAR || !type_is_number(type)) {
        return read_literals(reader, type, node);
    }
    const char *text = node->text.data;
    if (strcmp(text, "any") == 0) {
        return read_any(reader, type, node);
    }
    const char *dots = strstr(text, "..");
    if (dots != NULL && dots != text && dots[2] != '\0') {
        g_autofree char *low = g_strstrip(g_strndup(text, (size_t)(dots - text)));
        g_autofree char *high = g_strstrip(g_strdup(dots + 2));
        return type_form(type) == FORM_REAL ? read_reals(reader, type, node, low, high)
                                            : read_range(reader, type, node, low, high);
    }
    Bound bound;
    bool is_known = false;
    if (type->kind == TYPE_INT && node->is_plain && find_bound(reader, text, &bound, &is_known)) {
        return read_range(reader, type, node, text, text);
    }
    return read_literals(reader, type, node);
}
