#include "check/copies.h"

#include "rules/reach.h"

static const char *const COPIERS[] = {"strdup", "strndup", "strcpy", "strncpy", "memcpy", NULL};

/* Whether a value of this type has room for a pointer to characters, or may have. */
static bool can_keep_string(const Type *type, bool is_field, GHashTable *seen) {
    if (type_form(type) == FORM_HANDLE) {
        return !type->is_const_handle && g_strcmp0(type->tag, "_IO_FILE") != 0;
    }
    if (type->element != NULL) {
        return type->is_string ? is_field && type->kind == TYPE_POINTER
                               : can_keep_string(type->element, is_field, seen);
    }
    bool can = false;
    if (type->kind == TYPE_STRUCT && g_hash_table_add(seen, (void *)type->fields)) {
        for (size_t i = 0; i < type->field_count; i++) {
            can = can || can_keep_string(type->fields[i].type, true, seen);
        }
    }
    return can;
}

static const Param *string_to_keep(const Function *function) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    const Param *string = NULL;
    bool can_keep = can_keep_string(function->result, false, seen);
    for (const Param *param = function->params; param < function->params + function->param_count;
         param++) {
        const Type *type = param->type;
        if (type->is_copied) {
            return NULL;
        }
        if (string == NULL && param->mode == PARAM_IN && type->is_string && !param->is_global) {
            string = param;
        }
        can_keep = can_keep || ((param_is_written(param) || type_form(type) == FORM_HANDLE) &&
                                can_keep_string(type, false, seen));
    }
    return can_keep ? string : NULL;
}

const char *copies_advice(Arena *arena, GHashTable *graph, const Group *group, GHashTable *told) {
    for (const Case *test = group->cases; test < group->cases + group->case_count; test++) {
        for (const Call *call = test->calls; call < test->calls + test->call_count; call++) {
            const Function *function = call->function;
            bool is_new =
                function->role == ROLE_GRADED && g_hash_table_add(told, (char *)function->name);
            /* Where there are files, the string is most likely the name of one. */
            bool has_files = call->input_files.count > 0 || call->output_file_count > 0;
            const Param *string = is_new && !has_files ? string_to_keep(function) : NULL;
            if (string != NULL && reach_first_of(arena, graph, function->name, COPIERS) != NULL) {
                return arena_printf(arena,
                                    "the reference's %s copies something, but one that only keeps "
                                    "the pointer %s may pass too; if that is wrong, give %s the "
                                    "shape 'copied' under 'functions'",
                                    function->name, string->name, string->name);
            }
        }
    }
    return NULL;
}
