/* Whether a case can hold a function's types. */
#include "header/callable.h"

#include "value/nodes.h"

typedef struct {
    Arena *arena;
    GHashTable *seen; /* the fields of structs */
} Obstacles;

static const char *obstacle_in(const Obstacles *search, const Type *type);

static const char *obstacle_in_field(const Obstacles *search, const Type *record,
                                     const Field *field) {
    const Type *type = field->type;
    const char *need = NULL;
    if (type->is_ignored) {
        return NULL;
    }
    if (field->union_number != 0 && type->when.count == 0) {
        need = "is in a union, so it needs a shape such as \"when kind is WORD\"";
    } else if (type->kind == TYPE_ARRAY && !type->length.is_given && !type->is_string) {
        need = "is a flexible array member, so it needs a shape such as \"[count]\"";
    } else if (type->link == LINK_LAST && next_field(type->element) == NO_FIELD) {
        need =
            "is the last of nodes that are no list. Give a link that points back the shape 'back'";
    }
    return need != NULL ? arena_printf(search->arena, "'%s' of %s %s under 'structs'", field->name,
                                       record->name, need)
                        : obstacle_in(search, type);
}

/* Says what part of `type` a case cannot hold, or returns NULL. */
static const char *obstacle_in(const Obstacles *search, const Type *type) {
    const char *obstacle = NULL;
    if (type->is_unordered && type->has_nodes &&
        (type_form(type) != FORM_LINKED || !is_plain_list(type->element))) {
        return "'any_order' is for an array or a list whose elements lead to no other nodes";
    }
    if (type_form(type) == FORM_NONE && type->kind != TYPE_VOID) {
        return arena_printf(search->arena,
                            "it has the '%s'. Cases hold no bit-fields, long double, variable "
                            "argument lists or structs that the template's headers do not define. "
                            "Grade it through a program ('program: true') or a cmocka suite "
                            "('cmocka: tests.c')",
                            type->name);
    }
    if (type->kind == TYPE_STRUCT && g_hash_table_add(search->seen, (void *)type->fields)) {
        for (size_t i = 0; i < type->field_count && obstacle == NULL; i++) {
            obstacle = obstacle_in_field(search, type, &type->fields[i]);
        }
    }
    return type->element != NULL ? obstacle_in(search, type->element) : obstacle;
}

static size_t usual_alignment(const Type *type);

/* A field, or all the members of a union. */
typedef struct {
    size_t alignment, size;
} Storage;

/* Advances `*field` past it. The alignment is 0 if it is not laid out in the usual way. */
static Storage take_storage(const Field **field, const Field *end) {
    const Field *first = *field;
    Storage storage = {1, 0};
    do {
        size_t alignment = (*field)->offset == first->offset ? usual_alignment((*field)->type) : 0;
        storage.alignment =
            MIN(alignment, storage.alignment) > 0 ? MAX(alignment, storage.alignment) : 0;
        storage.size = MAX(storage.size, (*field)->type->size);
        ++*field;
    } while (*field < end && first->union_number != 0 &&
             (*field)->union_number == first->union_number);
    return storage;
}

static size_t struct_alignment(const Type *type) {
    size_t widest = 1;
    size_t end = 0;
    for (const Field *field = type->fields; field < type->fields + type->field_count;) {
        size_t offset = field->offset;
        Storage storage = take_storage(&field, type->fields + type->field_count);
        if (storage.alignment == 0 || offset % storage.alignment != 0 ||
            offset - end >= storage.alignment) {
            return 0;
        }
        widest = MAX(widest, storage.alignment);
        end =
            offset + (storage.size + storage.alignment - 1) / storage.alignment * storage.alignment;
    }
    return type->size % widest == 0 && type->size - end < widest && !flexible_member(type) ? widest
                                                                                           : 0;
}

/* How `type` is aligned by C's usual rules, or 0 if it is packed or padded in some other way. The
 * runner's glue declares each struct afresh from its fields, so it can pass only the usual ones. */
static size_t usual_alignment(const Type *type) {
    switch (type->kind) {
    case TYPE_STRUCT:
        return struct_alignment(type);
    case TYPE_ARRAY:
        return usual_alignment(type->element);
    case TYPE_VOID:
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_INT:
    case TYPE_ENUM:
    case TYPE_FLOAT:
    case TYPE_POINTER:
    case TYPE_HANDLE:
    case TYPE_CALLBACK:
    case TYPE_UNSUPPORTED:
        break;
    }
    return MAX(type->size, 1);
}

static bool check_type(const Function *function, const char *place, const Type *type,
                       const Node *node, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(Arena) arena = arena_new();
    const char *obstacle = obstacle_in(&(Obstacles){arena, seen}, type);
    if (obstacle != NULL) {
        return node_fail(node, error, "a case cannot call %s, because of '%s': %s", function->name,
                         place, obstacle);
    }
    if (usual_alignment(type) == 0) {
        return node_fail(
            node, error,
            "a case cannot call %s, because the %s in '%s' is packed, flexible or specially "
            "aligned. Pass a pointer to it, or use a program or a cmocka suite",
            function->name, type->name, place);
    }
    for (const Type *level = type; level != NULL; level = level->element) {
        if (level->kind == TYPE_ARRAY && !level->length.is_given) {
            return node_fail(node, error,
                             "'%s' of %s has rows of variable length: give it a shape such as "
                             "\"[rows][cols]\" under 'functions'",
                             place, function->name);
        }
    }
    return true;
}

bool check_callable(const Function *function, const Node *node, GError **error) {
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        if (!check_type(function, param->name, param->type, node, error)) {
            return false;
        }
    }
    return check_type(function, "returns", function->result, node, error);
}
