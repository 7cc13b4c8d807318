#include "spec/catalog.h"

#include "header/debug_info.h"
#include "header/field_shapes.h"
#include "header/header_names.h"
#include "literal/maps.h"
#include "spec/case_keys.h"
#include "yaml/setting.h"

Function *catalog_use(Catalog *catalog, Function *function) {
    Assignment *assignment = catalog->assignment;
    if (function->index >= assignment->function_count ||
        assignment->functions[function->index] != function) {
        function->index = assignment->function_count;
        *ARENA_PUSH(assignment->arena, assignment->functions, assignment->function_count) =
            function;
    }
    return function;
}

DebugFunction *catalog_lookup(Catalog *catalog, const DebugInfo *info, const Node *name,
                              const char *what, GError **error) {
    if (name->kind != NODE_SCALAR) {
        node_fail(name, error, "expected the name of a %s", what);
        return NULL;
    }
    const char **known =
        ARENA_NEW(catalog->assignment->arena, const char *, info->definition_count + 1);
    size_t known_count = 0;
    bool is_static = false;
    for (size_t i = 0; i < info->definition_count; i++) {
        DebugFunction *definition = &info->definitions[i];
        bool is_named = bytes_equal(bytes_of(definition->function.name), name->text);
        if (definition->is_external && is_named) {
            return definition;
        }
        if (definition->is_external) {
            known[known_count++] = definition->function.name;
        }
        is_static |= is_named;
    }
    if (is_static) {
        node_fail(name, error, "'%s' is static, so nothing outside its file can call it",
                  name->text.data);
    } else {
        node_fail_unknown(name, what, name->text.data, known, error);
    }
    return NULL;
}

static bool is_declared(const Catalog *catalog, const DebugFunction *definition) {
    const char *name = definition->function.name;
    return definition->is_external && strcmp(name, "main") != 0 &&
           (catalog->identifiers == NULL || g_hash_table_contains(catalog->identifiers, name));
}

static bool is_provided(const DebugFunction *definition) {
    return definition->origin == ORIGIN_PROVIDED_SOURCE ||
           definition->origin == ORIGIN_PROVIDED_HEADER;
}

static DebugFunction *find_declared(Catalog *catalog, const Node *name, GError **error) {
    DebugFunction *definition =
        catalog_lookup(catalog, &catalog->reference, name, "function", error);
    if (definition == NULL) {
        return NULL;
    }
    if (is_declared(catalog, definition)) {
        definition->function.has_fixed_heading = true;
        return definition;
    }
    if (strcmp(name->text.data, "main") == 0) {
        node_fail(name, error, "main is run by a group with 'program: true'");
    } else {
        node_fail(name, error, "no header of the template declares '%s'", name->text.data);
    }
    return NULL;
}

static bool takes_itself(const Type *param, const Type *result) {
    return types_agree(param, result) ||
           (param->kind == TYPE_HANDLE && result->kind == TYPE_POINTER);
}

/* A releaser can take a result as its own type, as a `void *`, or by its address. */
static bool can_release(const Type *param, const Type *result) {
    return takes_itself(param, result) ||
           (param->kind == TYPE_POINTER && types_agree(param->element, result));
}

/* The releaser's parameter that takes the result: preferably one that no argument could fill. */
static int param_for_result(const Function *function, const Function *releaser) {
    int best = -1;
    for (int i = (int)releaser->param_count - 1; i >= 0; i--) {
        const Param *param = &releaser->params[i];
        bool fits = !param->is_global && can_release(param->type, function->result);
        if (fits && (best < 0 || param_index(function, param->name) < 0 ||
                     param_index(function, releaser->params[best].name) >= 0)) {
            best = i;
        }
    }
    return best;
}

static bool bind_releaser(Function *function, const Function *releaser, const Node *node,
                          GError **error) {
    int taker = param_for_result(function, releaser);
    if (taker < 0) {
        return node_fail(node, error, "%s has no parameter for the %s that %s returns",
                         releaser->name, function->result->name, function->name);
    }
    for (int i = 0; i < (int)releaser->param_count && !releaser->params[i].is_global; i++) {
        const Param *param = &releaser->params[i];
        int ours = i == taker ? EXTENT_RESULT : param_index(function, param->name);
        if (i != taker && (ours < 0 || !types_agree(param->type, function->params[ours].type))) {
            return node_fail(node, error, "%s needs '%s', but %s has no %s of that name",
                             releaser->name, param->name, function->name, param->type->name);
        }
        function->releaser_args[i] = ours;
    }
    function->release = RELEASE_FUNCTION;
    function->releaser = releaser;
    function->is_released_by_address =
        !takes_itself(releaser->params[taker].type, function->result);
    return true;
}

static bool read_release(Catalog *catalog, Function *function, const Node *node, GError **error) {
    bool is_free = node->kind == NODE_SCALAR && strcmp(node->text.data, "free") == 0;
    if (!type_can_be_null(function->result) &&
        (is_free || type_form(function->result) != FORM_STRUCT)) {
        return node_fail(node, error, "%s returns %s, which cannot be freed", function->name,
                         function->result->name);
    }
    if (is_free) {
        function->release = RELEASE_FREE;
        return true;
    }
    DebugFunction *releaser = find_declared(catalog, node, error);
    return releaser != NULL &&
           bind_releaser(function, catalog_use(catalog, &releaser->function), node, error);
}

static bool apply_shapes(Catalog *catalog, Function *function, const Node *shapes, GError **error) {
    if (!shape_function(&catalog->shaper, function, shapes, error)) {
        return false;
    }
    const Node *release = shapes_key(function, shapes, ".free");
    return release == NULL || read_release(catalog, function, release, error);
}

static bool read_function_shapes(Catalog *catalog, const Node *name, const Node *shapes,
                                 GError **error) {
    DebugFunction *definition = find_declared(catalog, name, error);
    if (definition == NULL) {
        return false;
    }
    Function *unshaped = ARENA_NEW(catalog->assignment->arena, Function, 1);
    *unshaped = definition->function;
    g_hash_table_insert(catalog->unshaped, &definition->function, unshaped);
    return apply_shapes(catalog, &definition->function, shapes, error);
}

static bool read_struct_shapes(Catalog *catalog, const Node *name, const Node *shapes,
                               GError **error) {
    const char *wanted = name->text.data;
    wanted += g_str_has_prefix(wanted, "struct ") ? strlen("struct ") : 0;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    const DebugInfo *both[] = {&catalog->reference, &catalog->checks};
    bool is_found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        for (size_t j = 0; j < both[i]->struct_count; j++) {
            const StructName *record = &both[i]->structs[j];
            bool is_named = strcmp(record->name, wanted) == 0;
            if (is_named && !shape_struct(&catalog->shaper, record->type, shapes, error)) {
                return false;
            }
            is_found |= is_named;
            g_ptr_array_add(known, (void *)record->name);
        }
    }
    g_ptr_array_add(known, NULL);
    return is_found ||
           node_fail_unknown(name, "struct", wanted, (const char **)known->pdata, error);
}

typedef bool ShapeReader(Catalog *catalog, const Node *name, const Node *shapes, GError **error);

static bool read_section(Catalog *catalog, const char *key, ShapeReader *read, GError **error) {
    const Node *section = node_get(catalog->assignment->root, key);
    if (!node_is_given(section)) {
        return true;
    }
    if (section->kind != NODE_MAP) {
        return node_fail(section, error, "'%s' must map names to shapes", key);
    }
    for (size_t i = 0; i < section->count; i++) {
        if (!read(catalog, section->keys[i], section->items[i], error)) {
            return false;
        }
    }
    return true;
}

static GHashTable *new_table(Arena *arena) {
    return arena_own(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}

static bool read_shapes(Catalog *catalog, GError **error) {
    Arena *arena = catalog->assignment->arena;
    const DebugInfo *both[] = {&catalog->reference, &catalog->checks};
    catalog->unshaped = new_table(arena);
    catalog->variants = new_table(arena);
    catalog->shaper = (Shaper){arena, &catalog->passables.types, &catalog->passables.globals};
    catalog->passables.assignment = catalog->assignment;
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        passables_add(&catalog->passables, both[i], catalog->identifiers);
        for (size_t j = 0; j < both[i]->struct_count; j++) {
            field_shapes_by_name(both[i]->structs[j].type);
        }
    }
    if (!read_section(catalog, "structs", read_struct_shapes, error) ||
        !read_section(catalog, "functions", read_function_shapes, error)) {
        return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        for (size_t j = 0; j < both[i]->definition_count; j++) {
            passables_finish(&catalog->passables, &both[i]->definitions[j].function);
        }
    }
    return true;
}

Catalog *catalog_load(Assignment *assignment, Bytes reference_image, Bytes checks_image,
                      GError **error) {
    Catalog *catalog = ARENA_NEW(assignment->arena, Catalog, 1);
    catalog->assignment = assignment;
    const AssignmentCode code = {assignment->path,      assignment->provided,
                                 assignment->reference, assignment->checks,
                                 assignment->submit,    assignment->public_checks};
    catalog->identifiers = header_identifiers(assignment->arena, &code);
    if (!debug_info_read(assignment->arena, &code, reference_image, &catalog->reference, error) ||
        !debug_info_read(assignment->arena, &code, checks_image, &catalog->checks, error)) {
        return NULL;
    }
    for (size_t i = 0; i < catalog->reference.definition_count; i++) {
        DebugFunction *definition = &catalog->reference.definitions[i];
        if (is_declared(catalog, definition) && !is_provided(definition)) {
            definition->function.has_fixed_heading = catalog->identifiers != NULL;
            catalog_use(catalog, &definition->function);
        }
    }
    header_names_apply(assignment->arena, &code, WORDS(CALL_KEYS, CASE_KEYS, "calls", "as", "free"),
                       &catalog->reference);
    return read_shapes(catalog, error) ? catalog : NULL;
}

const Function *catalog_find(Catalog *catalog, const Node *name, GError **error) {
    DebugFunction *definition = find_declared(catalog, name, error);
    return definition != NULL ? catalog_use(catalog, &definition->function) : NULL;
}

const Function *catalog_variant(Catalog *catalog, const Function *function, const Node *shapes,
                                GError **error) {
    Arena *arena = catalog->assignment->arena;
    Function *variant = g_hash_table_lookup(catalog->variants, shapes);
    if (variant != NULL && variant->index == function->index) {
        return variant;
    }
    if (shapes->kind != NODE_MAP) {
        node_fail_wanted(shapes, "parameters with their shapes", error);
        return NULL;
    }
    const Function *unshaped = g_hash_table_lookup(catalog->unshaped, function);
    const Node *usual = node_get(node_get(catalog->assignment->root, "functions"), function->name);
    Node *merged = node_copy_place(arena, shapes, NODE_MAP);
    for (size_t i = 0; i < shapes->count; i++) {
        node_put_entry(arena, merged, shapes, i);
    }
    for (size_t i = 0; usual != NULL && i < usual->count; i++) {
        int index = param_index(function, usual->keys[i]->text.data);
        if (!(index >= 0 ? param_node(shapes, &function->params[index])
                         : node_get(shapes, usual->keys[i]->text.data))) {
            node_put_entry(arena, merged, usual, i);
        }
    }
    variant = ARENA_NEW(arena, Function, 1);
    *variant = unshaped != NULL ? *unshaped : *function;
    Function *last = (Function *)function;
    while (last->next_variant != NULL) {
        last = (Function *)last->next_variant;
    }
    variant->index = function->index;
    variant->variant = last->variant + 1;
    variant->next_variant = NULL;
    last->next_variant = variant;
    g_hash_table_insert(catalog->variants, (void *)shapes, variant);
    bool ok = apply_shapes(catalog, variant, merged, error);
    passables_finish(&catalog->passables, variant);
    return ok ? variant : NULL;
}

const Function *catalog_look(Catalog *catalog, const Type *type, const Node *name, GError **error) {
    Assignment *assignment = catalog->assignment;
    for (const Type *level = type; level != NULL; level = level->element) {
        if (extent_siblings(&level->length, (int[MAX_TERMS]){0}) > 0 || level->filled.is_given) {
            node_fail(name, error, "the length of this depends on the call that named it");
            return NULL;
        }
    }
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *used = assignment->functions[i];
        if (used->role == ROLE_LOOK && used->result == type) {
            return used;
        }
    }
    Param *param = ARENA_NEW(assignment->arena, Param, 1);
    Type *own = type_copy(assignment->arena, type);
    own->is_emptied = own->is_copied = false;
    *param = (Param){"look_at", .type = own};
    Function *look = ARENA_NEW(assignment->arena, Function, 1);
    *look = (Function){"look_at",      "look_at",       .role = ROLE_LOOK,
                       .result = type, .params = param, .param_count = 1};
    return catalog_use(catalog, look);
}

const Function *catalog_program(Catalog *catalog) {
    static const Type INT = {TYPE_INT, "int", sizeof(int), .is_signed = true};
    static const Type CHAR = {TYPE_CHAR, "char", 1, .is_signed = CHAR_MIN < 0};
    static const Type STRING = {TYPE_POINTER, "char *", sizeof(char *), .element = &CHAR,
                                .is_string = true};
    static const Type STRINGS = {TYPE_POINTER, "char **", sizeof(char **), .element = &STRING,
                                 .length = UNTIL_NULL};
    static const Param ARGS = {"args", &STRINGS, .mode = PARAM_TAKEN};
    if (catalog->program == NULL) {
        catalog->program = ARENA_NEW(catalog->assignment->arena, Function, 1);
        *catalog->program = (Function){.name = "main",
                                       .declaration = "int main(int argc, char **argv)",
                                       .role = ROLE_PROGRAM,
                                       .result = &INT,
                                       .params = &ARGS,
                                       .param_count = 1};
    }
    return catalog_use(catalog, catalog->program);
}
