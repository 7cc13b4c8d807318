#include "header/linked_types.h"

#include <glib.h>

static size_t inner_count(const Type *type) {
    return type->element != NULL ? 1 : type->kind == TYPE_STRUCT ? type->field_count : 0;
}

static const Type *inner_type(const Type *type, size_t index) {
    return type->element != NULL ? type->element : type->fields[index].type;
}

static void add_inner_types(const Type *type, GHashTable *found) {
    for (size_t i = 0; i < inner_count(type); i++) {
        if (g_hash_table_add(found, (void *)inner_type(type, i))) {
            add_inner_types(inner_type(type, i), found);
        }
    }
}

/* Whether `wanted` accepts any type that this one leads to. */
static bool leads_to(const Type *type, GHRFunc wanted) {
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    add_inner_types(type, found);
    return g_hash_table_find(found, wanted, (void *)type) != NULL;
}

static gboolean is_same_struct(void *type, void *value G_GNUC_UNUSED, void *start) {
    return ((Type *)type)->kind == TYPE_STRUCT && ((Type *)type)->fields == ((Type *)start)->fields;
}

static gboolean is_node(void *type, void *value G_GNUC_UNUSED, void *start G_GNUC_UNUSED) {
    return ((Type *)type)->is_node;
}

void linked_types_mark(const Type *type) {
    const Type *innermost = type;
    while (innermost->element != NULL) {
        innermost = innermost->element;
    }
    if (innermost->kind != TYPE_STRUCT) {
        return;
    }
    g_autoptr(GHashTable) all = g_hash_table_new(NULL, NULL);
    g_hash_table_add(all, (void *)type);
    add_inner_types(type, all);
    g_autofree Type **types = (Type **)g_hash_table_get_keys_as_array(all, NULL);
    bool has_any = false;
    for (Type **one = types; *one != NULL; one++) {
        if ((*one)->kind == TYPE_STRUCT && ((*one)->is_node || leads_to(*one, is_same_struct))) {
            (*one)->is_node = has_any = true;
        }
    }
    for (Type **one = types; has_any && *one != NULL; one++) {
        if (!(*one)->has_nodes && leads_to(*one, is_node)) {
            (*one)->has_nodes = true;
        }
    }
}
