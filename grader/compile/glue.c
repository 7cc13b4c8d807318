/* Writes the C source that adapts the runner to one assignment: a copy of each Type and Function as
 * static data, and for each function a thunk that calls it with arguments from an array.
 *
 * The source cannot include the assignment's headers, whose names could clash with the runner's. So
 * each type gets a number N, with `tN` for its Type and `cN` for a C type of the same layout. Types
 * may refer to each other in circles, so all are declared first and defined afterwards. */
#include "compile/glue.h"

typedef struct {
    GString *declarations, *definitions;
    GHashTable *numbers; /* of the types and arrays of fields written so far, from 1 */
    GPtrArray *pending;  /* the types that are declared, to be defined after the functions */
} Glue;

static guint write_type(Glue *glue, const Type *type);

static void write_extent(GString *out, const char *name, const Extent *extent) {
    if (!extent->is_given) {
        return;
    }
    g_string_append_printf(out,
                           ", .%s = {1, %zu, {%d, %d}, %" G_GINT64_FORMAT
                           ", .has_sentinel = %d, .sentinel_field = %d, .term_count = %zu, "
                           ".terms = (const Term[]){",
                           name, extent->factor_count, extent->factors[0], extent->factors[1],
                           extent->constant, extent->has_sentinel, extent->sentinel_field,
                           extent->term_count);
    for (size_t i = 0; i < extent->term_count; i++) {
        const Term *term = &extent->terms[i];
        g_string_append_printf(out, "{%d, %d, %d, %" G_GINT64_FORMAT "}, ", term->kind,
                               term->sibling, term->field, term->number);
    }
    g_string_append(out, "{0}}}");
}

static void write_choices(GString *out, const Type *type) {
    if (type->when.count > 0) {
        g_string_append_printf(out, ", .when = {%d, (const int64_t[]){", type->when.tag);
        for (size_t i = 0; i < type->when.count; i++) {
            g_string_append_printf(out, "%" G_GINT64_FORMAT ", ", type->when.values[i]);
        }
        g_string_append_printf(out, "}, %zu}", type->when.count);
    }
    if (type->kind == TYPE_CALLBACK) {
        g_string_append_printf(out,
                               ", .enumerator_count = %zu, .enumerators = (const Enumerator[]){",
                               type->enumerator_count);
        for (size_t i = 0; i < type->enumerator_count; i++) {
            g_string_append_printf(out, "{\"%s\"}, ", type->enumerators[i].name);
        }
        g_string_append(out, "{0}}");
    }
}

static void write_members(Glue *glue, const Type *type, GString *out) {
    size_t open_union = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        if (field->union_number != open_union) {
            g_string_append_printf(out, "%s%s", open_union != 0 ? " };" : "",
                                   field->union_number != 0 ? " union {" : "");
            open_union = field->union_number;
        }
        g_string_append_printf(out, " c%u f%zu;", write_type(glue, field->type), i);
    }
    g_string_append(out, open_union != 0 ? " };" : "");
}

/* Declares c<number> as a C type that is passed and returned just as `type` is. */
static void write_layout(Glue *glue, const Type *type, guint number) {
    g_autoptr(GString) base = g_string_new(NULL);
    g_autofree char *length = NULL;
    switch (type->kind) {
    case TYPE_VOID:
        g_string_assign(base, "void");
        break;
    case TYPE_BOOL:
    case TYPE_CHAR:
    case TYPE_INT:
    case TYPE_ENUM:
        g_string_printf(base, "%sint%zu_t", type->is_signed ? "" : "u", type->size * 8);
        break;
    case TYPE_FLOAT:
        g_string_assign(base, type->size == sizeof(float) ? "float" : "double");
        break;
    case TYPE_STRUCT:
        g_string_assign(base, "struct {");
        write_members(glue, type, base);
        g_string_append(base, " }");
        break;
    case TYPE_ARRAY: /* One of variable length is only ever pointed to, so its length is unused. */
        g_string_printf(base, "c%u", write_type(glue, type->element));
        length = g_strdup_printf("[%zu]", type->size > 0 ? type->size / type->element->size : 1);
        break;
    case TYPE_POINTER:
    case TYPE_HANDLE:
    case TYPE_CALLBACK:
    case TYPE_UNSUPPORTED:
        g_string_assign(base, "void *");
        break;
    }
    g_string_append_printf(glue->declarations, "typedef %s c%u%s;\n", base->str, number,
                           length != NULL ? length : "");
}

/* Declares t<number> and c<number>, and returns the number. */
static guint write_type(Glue *glue, const Type *type) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(glue->numbers, type));
    if (number != 0) {
        return number;
    }
    number = g_hash_table_size(glue->numbers) + 1;
    g_hash_table_insert(glue->numbers, (void *)type, GUINT_TO_POINTER(number));
    g_string_append_printf(glue->declarations, "static const Type t%u;\n", number);
    write_layout(glue, type, number);
    g_ptr_array_add(glue->pending, (void *)type);
    return number;
}

/* Defines f<number> and returns the number. Types that share their fields here must share them in
 * the runner too, since it tells nodes apart by that. */
static guint write_fields(Glue *glue, const Type *type) {
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(glue->numbers, type->fields));
    if (number != 0) {
        return number;
    }
    number = g_hash_table_size(glue->numbers) + 1;
    g_hash_table_insert(glue->numbers, (void *)type->fields, GUINT_TO_POINTER(number));
    g_string_append_printf(glue->definitions, "static const Field f%u[] = {", number);
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        g_string_append_printf(glue->definitions, "{\"%s\", &t%u, %zu, %zu}, ", field->name,
                               write_type(glue, field->type), field->offset, field->union_number);
    }
    g_string_append(glue->definitions, "};\n");
    return number;
}

static void define_type(Glue *glue, const Type *type) {
    GString *out = glue->definitions;
    guint fields = type->field_count > 0 ? write_fields(glue, type) : 0;
    g_string_append_printf(out,
                           "static const Type t%u = {%d, .size = %zu, .is_signed = %d, "
                           ".is_const = %d, .is_string = %d, .is_const_handle = %d",
                           write_type(glue, type), type->kind, type->size, type->is_signed,
                           type->is_const, type->is_string, type->is_const_handle);
    g_string_append_printf(out,
                           ", .is_zeroed = %d, .is_emptied = %d, .is_ignored = %d, .is_node = %d, "
                           ".has_nodes = %d, .is_copied = %d, .is_owned = %d",
                           type->is_zeroed, type->is_emptied, type->is_ignored, type->is_node,
                           type->has_nodes, type->is_copied, type->is_owned);
    write_choices(out, type);
    write_extent(out, "length", &type->length);
    write_extent(out, "filled", &type->filled);
    if (type->element != NULL) {
        g_string_append_printf(out, ", .element = &t%u", write_type(glue, type->element));
    }
    if (fields != 0) {
        g_string_append_printf(out, ", .field_count = %zu, .fields = f%u", type->field_count,
                               fields);
    }
    g_string_append(out, "};\n");
}

static void write_invoke(Glue *glue, GString *out, const Function *function) {
    guint result = write_type(glue, function->result);
    g_autoptr(GString) types = g_string_new(NULL);
    g_autoptr(GString) args = g_string_new(NULL);
    for (size_t i = 0; i < function->param_count && !function->params[i].is_global; i++) {
        guint param = write_type(glue, function->params[i].type);
        g_string_append_printf(types, "%sc%u", i > 0 ? ", " : "", param);
        g_string_append_printf(args, "%s*(c%u *)args[%zu]", i > 0 ? ", " : "", param, i);
    }
    g_string_append_printf(out, "static void invoke%zu(Code *code, void **args, void *result) {\n",
                           function->index);
    if (function->result->kind != TYPE_VOID) {
        g_string_append_printf(out, "*(c%u *)result = ", result);
    }
    g_string_append_printf(out, "((c%u (*)(%s))code)(%s);\n}\n", result,
                           types->len > 0 ? types->str : "void", args->str);
}

static void write_emit(Glue *glue, GString *out, const Function *generator) {
    const Type *callback = generator->params[0].type;
    g_autoptr(GString) addresses = g_string_new(NULL);
    g_string_append_printf(out, "static void emit%zu(", generator->index);
    for (size_t i = 0; i < callback->field_count; i++) {
        g_string_append_printf(out, "%sc%u a%zu", i > 0 ? ", " : "",
                               write_type(glue, callback->fields[i].type), i);
        g_string_append_printf(addresses, "&a%zu, ", i);
    }
    g_string_append_printf(out, ") { cgrade_emit(%zu, (void *[]){%s0}); }\n", generator->index,
                           addresses->str);
}

static void write_link(GString *out, const char *name, const Function *function) {
    if (function != NULL && function->variant > 0) {
        g_string_append_printf(out, ", .%s = &variant%zu_%zu", name, function->index,
                               function->variant);
    } else if (function != NULL) {
        g_string_append_printf(out, ", .%s = &cgrade_functions[%zu]", name, function->index);
    }
}

static void write_function(Glue *glue, GString *out, const Function *function) {
    g_string_append_printf(out,
                           "{\"%s\", .index = %zu, .role = %d, .result = &t%u, .release = %d, "
                           ".emits_input = %d, .is_released_by_address = %d",
                           function->name, function->index, function->role,
                           write_type(glue, function->result), function->release,
                           function->emits_input, function->is_released_by_address);
    write_link(out, "releaser", function->releaser);
    write_link(out, "target", function->target);
    write_link(out, "next_variant", function->next_variant);
    g_string_append(out, ", .releaser_args = {");
    for (size_t i = 0; i < MAX_PARAMS; i++) {
        g_string_append_printf(out, "%d,", function->releaser_args[i]);
    }
    g_string_append_printf(out, "}, .param_count = %zu, .params = (const Param[]){",
                           function->param_count);
    for (size_t i = 0; i < function->param_count; i++) {
        const Param *param = &function->params[i];
        g_string_append_printf(out, "{\"%s\", &t%u, %d, .is_global = %d}, ", param->name,
                               write_type(glue, param->type), param->mode, param->is_global);
    }
    g_string_append(out, "{0}}}");
}

static void write_variants(Glue *glue, GString *out, const Function *variant) {
    if (variant != NULL) {
        write_variants(glue, out, variant->next_variant);
        g_string_append_printf(out, "static const Function variant%zu_%zu = ", variant->index,
                               variant->variant);
        write_function(glue, out, variant);
        g_string_append(out, ";\n");
    }
}

static GString *write_functions(Glue *glue, const Assignment *assignment) {
    GString *out = g_string_new(NULL);
    g_autoptr(GString) functions = g_string_new(NULL);
    g_autoptr(GString) thunks = g_string_new(NULL);
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = assignment->functions[i];
        write_function(glue, functions, function);
        g_string_append(functions, ",\n");
        write_variants(glue, out, function->next_variant);
        write_invoke(glue, out, function);
        if (function->role == ROLE_GENERATOR) {
            write_emit(glue, out, function);
            g_string_append_printf(thunks, "{invoke%zu, (Code *)emit%zu},\n", i, i);
        } else {
            g_string_append_printf(thunks, "{invoke%zu},\n", i);
        }
    }
    g_string_append_printf(out,
                           "const Function cgrade_functions[] = {\n%s{0}};\n"
                           "const Thunk cgrade_thunks[] = {\n%s{0}};\n"
                           "const size_t cgrade_function_count = %zu;\n",
                           functions->str, thunks->str, assignment->function_count);
    g_autofree char *name = g_strescape(assignment->name, NULL);
    g_string_append_printf(out, "char cgrade_program_name[] = \"./%s\";\n", name);
    return out;
}

Bytes glue_for_runner(Arena *arena, const Assignment *assignment) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    g_autoptr(GString) definitions = g_string_new(NULL);
    Glue glue = {g_string_new("#include \"type.h\"\n#include \"glue.h\"\n"), definitions, numbers,
                 pending};
    g_autoptr(GString) functions = write_functions(&glue, assignment);
    for (guint i = 0; i < pending->len; i++) {
        define_type(&glue, pending->pdata[i]);
    }
    g_string_append(glue.declarations, definitions->str);
    return arena_take(arena, g_string_append(glue.declarations, functions->str));
}

Bytes glue_stubs(Arena *arena, const Assignment *assignment) {
    GString *out = g_string_new("void __cgrade_missing(const char *);\n");
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = assignment->functions[i];
        if (function->role == ROLE_GRADED) {
            g_string_append_printf(out,
                                   "__attribute__((weak)) void %s(void) { "
                                   "__cgrade_missing(\"%s\"); __builtin_trap(); }\n",
                                   function->name, function->name);
        }
    }
    return arena_take(arena, out);
}
