#include "header/element_type.h"

#include "value/shape.h"

#include <limits.h>

#define INTEGER(type)                                                                              \
    { TYPE_INT, #type, sizeof(type), .is_signed = (type)-1 < (type)1 }

static const Type BASIC[] = {
    {TYPE_BOOL, "bool", .size = 1},
    {TYPE_CHAR, "char", 1, .is_signed = CHAR_MIN < 0},
    {TYPE_FLOAT, "float", .size = sizeof(float)},
    {TYPE_FLOAT, "double", .size = sizeof(double)},
    INTEGER(signed char),
    INTEGER(unsigned char),
    INTEGER(short),
    INTEGER(unsigned short),
    INTEGER(int),
    INTEGER(unsigned),
    INTEGER(unsigned int),
    INTEGER(long),
    INTEGER(unsigned long),
    INTEGER(long long),
    INTEGER(unsigned long long),
    INTEGER(size_t),
    INTEGER(int8_t),
    INTEGER(uint8_t),
    INTEGER(int16_t),
    INTEGER(uint16_t),
    INTEGER(int32_t),
    INTEGER(uint32_t),
    INTEGER(int64_t),
    INTEGER(uint64_t),
};

static const Type *find_type(const DebugNames *known, const char *name) {
    for (size_t i = 0; i < known->count; i++) {
        if (strcmp(known->items[i].name, name) == 0) {
            return known->items[i].type;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(BASIC); i++) {
        if (strcmp(BASIC[i].name, name) == 0) {
            return &BASIC[i];
        }
    }
    return NULL;
}

bool element_type_is_basic(const char *name) {
    return find_type(&(DebugNames){0}, name) != NULL;
}

static Type pointer_to(Arena *arena, const Type *element) {
    return (Type){TYPE_POINTER, arena_printf(arena, "%s *", element->name), sizeof(void *),
                  .element = element, .is_string = element->kind == TYPE_CHAR};
}

static void rename_pointers(Arena *arena, Type *type) {
    if (type->kind == TYPE_POINTER && !type->is_void_pointer) {
        rename_pointers(arena, (Type *)type->element);
        type->name = pointer_to(arena, type->element).name;
    }
}

bool element_type_apply(Arena *arena, const DebugNames *known, const char *name, Type *type,
                        const Node *node, GError **error) {
    Type *whole = type;
    while (type->element != NULL) {
        type = (Type *)type->element;
    }
    if (type->kind != TYPE_HANDLE || type->tag != NULL) {
        return node_fail(node, error, "'of' says what a void * points to, and this is %s",
                         whole->name);
    }
    name += g_str_has_prefix(name, "const ") ? strlen("const ") : 0;
    g_autofree char *base = g_strchomp(g_strndup(name, strcspn(name, "*")));
    const Type *found = find_type(known, base);
    if (found == NULL) {
        return node_fail(node, error,
                         "unknown type '%s'. It must be one of C's own, or one that a header of "
                         "the template defines and some code of the assignment uses",
                         base);
    }
    Type *element = type_copy(arena, found);
    for (const char *star = strchr(name, '*'); star != NULL; star = strchr(star + 1, '*')) {
        Type *pointer = ARENA_NEW(arena, Type, 1);
        *pointer = pointer_to(arena, element);
        element = pointer;
    }
    element->is_const = type->is_const_handle;
    *type = pointer_to(arena, element);
    type->name = arena_printf(arena, element->is_const ? "%s const *" : "%s *", element->name);
    type->is_void_pointer = true;
    rename_pointers(arena, whole);
    return true;
}
