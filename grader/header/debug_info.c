#include "header/debug_info.h"

#include "header/die.h"
#include "value/shape.h"

#include <stdlib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Elf, elf_end)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dwarf, dwarf_end)

static Param read_param(DieReader *reader, Dwarf_Die *die) {
    Dwarf_Die storage;
    const char *name = dwarf_diename(die);
    return (Param){arena_strdup(reader->arena, name != NULL ? name : "unnamed"),
                   die_read_type(reader, die_type_of(die, &storage)), .mode = PARAM_IN};
}

static void read_params(DieReader *reader, Dwarf_Die *die, DebugFunction *definition) {
    static const Type VARIABLE = {.kind = TYPE_UNSUPPORTED, .name = "variable argument list"};
    static const Type EXCESS = {.kind = TYPE_UNSUPPORTED, .name = "list of over 16 parameters"};
    Param *params = ARENA_NEW(reader->arena, Param, MAX_PARAMS);
    size_t count = 0;
    FOR_EACH_CHILD(child, die) {
        bool is_variable = dwarf_tag(child) == DW_TAG_unspecified_parameters && count > 0;
        if (!is_variable && dwarf_tag(child) != DW_TAG_formal_parameter) {
            continue;
        }
        if (count == MAX_PARAMS) {
            params[count - 1] = (Param){"...", &EXCESS, .mode = PARAM_IN};
        } else {
            params[count++] = is_variable ? (Param){"...", &VARIABLE, .mode = PARAM_IN}
                                          : read_param(reader, child);
        }
    }
    definition->function.params = definition->params = params;
    definition->function.param_count = count;
}

static void read_definition(DieReader *reader, Dwarf_Die *die) {
    DebugInfo *info = reader->info;
    DebugFunction *definition =
        ARENA_PUSH(reader->arena, info->definitions, info->definition_count);
    definition->origin = die_origin(reader, die);
    definition->is_external = dwarf_hasattr(die, DW_AT_external);
    dwarf_decl_line(die, &definition->line);

    Dwarf_Die result;
    Function *function = &definition->function;
    function->name = arena_strdup(reader->arena, dwarf_diename(die));
    function->declaration = die_spell(reader, die, function->name);
    function->result = die_read_type(reader, die_type_of(die, &result));
    read_params(reader, die, definition);
}

static void read_global(DieReader *reader, Dwarf_Die *die) {
    Dwarf_Die storage;
    Dwarf_Die *of = die_type_of(die, &storage);
    Type *type = die_read_type(reader, of);
    type_mark_strings(type);
    const char *name = arena_strdup(reader->arena, dwarf_diename(die));
    DebugNames *globals = &reader->info->globals;
    *ARENA_PUSH(reader->arena, globals->items, globals->count) =
        (DebugName){name, die_spell(reader, of, name), type, die_origin(reader, die)};
}

static void read_named_type(DieReader *reader, Dwarf_Die *die) {
    if (dwarf_diename(die) != NULL && die_origin(reader, die) == ORIGIN_PROVIDED_HEADER) {
        const Type *type = die_read_type(reader, die);
        DebugNames *types = &reader->info->types;
        *ARENA_PUSH(reader->arena, types->items, types->count) =
            (DebugName){type->name, NULL, type, ORIGIN_PROVIDED_HEADER};
    }
}

static int by_place(const void *left, const void *right) {
    const DebugFunction *a = left;
    const DebugFunction *b = right;
    return a->line != b->line ? a->line - b->line : strcmp(a->function.name, b->function.name);
}

/* gcc and clang list a file's functions in different orders. */
static void read_unit(DieReader *reader, Dwarf_Die *unit) {
    DebugInfo *info = reader->info;
    size_t first = info->definition_count;
    FOR_EACH_CHILD(die, unit) {
        int tag = dwarf_tag(die);
        if (tag == DW_TAG_subprogram && dwarf_hasattr(die, DW_AT_name) &&
            !dwarf_hasattr(die, DW_AT_declaration)) {
            read_definition(reader, die);
        } else if (tag == DW_TAG_variable && dwarf_hasattr(die, DW_AT_location) &&
                   dwarf_hasattr_integrate(die, DW_AT_external)) {
            read_global(reader, die);
        } else if (tag == DW_TAG_typedef || tag == DW_TAG_structure_type ||
                   tag == DW_TAG_enumeration_type) {
            read_named_type(reader, die);
        }
    }
    if (info->definition_count > first) {
        qsort(info->definitions + first, info->definition_count - first, sizeof(DebugFunction),
              by_place);
    }
}

bool debug_info_read(Arena *arena, const AssignmentCode *code, Bytes image, DebugInfo *info,
                     GError **error) {
    *info = (DebugInfo){0};
    if (image.size == 0) {
        return true;
    }
    elf_version(EV_CURRENT);
    g_autofree char *writable = g_memdup2(image.data, image.size);
    g_autoptr(Elf) elf = elf_memory(writable, image.size);
    g_autoptr(Dwarf) dwarf = dwarf_begin_elf(elf, DWARF_C_READ, NULL);
    if (dwarf == NULL) {
        return fail_usage(error,
                          "%s: the compiled assignment has no debug information (%s). Is there a "
                          "flag in build.flags that removes it?",
                          code->spec_path, dwarf_errmsg(-1));
    }
    g_autoptr(GHashTable) structs = g_hash_table_new(NULL, NULL);
    GHashTable *identifiers = header_identifiers(arena, code);
    DieReader reader = {arena, code, info, structs,
                        identifiers != NULL && g_hash_table_contains(identifiers, "bool")};
    Dwarf_CU *unit = NULL;
    Dwarf_Die die;
    while (dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &die, NULL) == 0) {
        read_unit(&reader, &die);
    }
    return true;
}
