#include "spec/passable.h"

#include "header/linked_types.h"
#include "value/shape.h"

static const Type NOTHING = {TYPE_VOID, .name = "void"};
static const Type INT = {TYPE_INT, "int", sizeof(int), .is_signed = true};
static const Type ANY_POINTER = {TYPE_HANDLE, "void *", .size = sizeof(void *)};
static const Param POINTERS[] = {{"a", .type = &ANY_POINTER}, {"b", .type = &ANY_POINTER}};

/* runner/image.c supplies these. */
static const Function LIBRARY[] = {
    {"free", .result = &NOTHING, .params = POINTERS, .param_count = 1},
    {"strcmp", .result = &INT, .params = POINTERS, .param_count = 2},
    {"strcasecmp", .result = &INT, .params = POINTERS, .param_count = 2},
};

static bool is_handed_out(Origin origin) {
    return origin == ORIGIN_PROVIDED_SOURCE || origin == ORIGIN_PUBLIC_CHECKS;
}

void passables_add(Passables *passables, const DebugInfo *info, GHashTable *identifiers) {
    Arena *arena = passables->assignment->arena;
    for (size_t i = 0; i < info->types.count; i++) {
        *ARENA_PUSH(arena, passables->types.items, passables->types.count) = info->types.items[i];
    }
    for (size_t i = 0; i < info->globals.count; i++) {
        const DebugName *global = &info->globals.items[i];
        if (is_handed_out(global->origin) || identifiers == NULL ||
            g_hash_table_contains(identifiers, global->name)) {
            *ARENA_PUSH(arena, passables->globals.items, passables->globals.count) = *global;
        }
    }
    for (size_t i = 0; i < info->definition_count; i++) {
        const DebugFunction *definition = &info->definitions[i];
        if (definition->is_external && is_handed_out(definition->origin) &&
            strcmp(definition->function.name, "main") != 0) {
            Function *copy = ARENA_NEW(arena, Function, 1);
            *copy = definition->function; /* as C has it, whatever shapes it is given later */
            *ARENA_PUSH(arena, passables->functions, passables->function_count) = copy;
        }
    }
}

static void add_callback(Assignment *assignment, const char *name) {
    const char **old = assignment->callbacks;
    size_t count = old != NULL ? g_strv_length((char **)old) : 0;
    if (count > 0 && g_strv_contains(old, name)) {
        return;
    }
    assignment->callbacks = ARENA_NEW(assignment->arena, const char *, count + 2);
    for (size_t i = 0; i <= count; i++) {
        assignment->callbacks[i] = i < count ? old[i] : name;
    }
}

static void list_choices(const Passables *passables, Type *callback) {
    Enumerator *choices = NULL;
    callback->enumerator_count = 0;
    for (size_t i = 0; i < passables->function_count + G_N_ELEMENTS(LIBRARY); i++) {
        bool is_ours = i < passables->function_count;
        const Function *function =
            is_ours ? passables->functions[i] : &LIBRARY[i - passables->function_count];
        if (!function_fits(function, callback)) {
            continue;
        }
        *ARENA_PUSH(passables->assignment->arena, choices, callback->enumerator_count) =
            (Enumerator){function->name, 0};
        if (is_ours) {
            add_callback(passables->assignment, function->name);
        }
    }
    callback->enumerators = choices;
}

static void find_callbacks(const Passables *passables, const Type *type, GHashTable *seen) {
    if (type->kind == TYPE_CALLBACK) {
        list_choices(passables, (Type *)type);
    } else if (type->element != NULL) {
        find_callbacks(passables, type->element, seen);
    } else if (type->kind == TYPE_STRUCT && g_hash_table_add(seen, (void *)type->fields)) {
        for (size_t i = 0; i < type->field_count; i++) {
            find_callbacks(passables, type->fields[i].type, seen);
        }
    }
}

static bool is_of_public_checks(const Passables *passables, const char *global) {
    bool is_one = false;
    for (size_t i = 0; i < passables->globals.count; i++) {
        const DebugName *known = &passables->globals.items[i];
        is_one |= known->origin == ORIGIN_PUBLIC_CHECKS && strcmp(known->name, global) == 0;
    }
    return is_one;
}

void passables_finish(const Passables *passables, const Function *function) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i <= function->param_count; i++) {
        const Param *param = i < function->param_count ? &function->params[i] : NULL;
        const Type *type = param != NULL ? param->type : function->result;
        linked_types_mark(type);
        find_callbacks(passables, type, seen);
        if (param != NULL && param->is_global && is_of_public_checks(passables, param->name)) {
            add_callback(passables->assignment, param->name);
        }
    }
}
