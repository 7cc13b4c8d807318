/* C declarations are written inside out: each step wraps the declarator so far and hands it on to
 * the type that this one is made from. */
#include "header/die.h"

enum { CONST = 1, VOLATILE = 2, ATOMIC = 4, RESTRICT = 8 };

static const char *spell(const DieReader *reader, Dwarf_Die *die, int qualifiers,
                         const char *declarator);

static const char *join(const DieReader *reader, int qualifiers, const char *words,
                        const char *declarator) {
    return g_strchomp(arena_printf(
        reader->arena, "%s%s%s%s%s%s%s", qualifiers & CONST ? "const " : "",
        qualifiers & VOLATILE ? "volatile " : "", qualifiers & ATOMIC ? "_Atomic " : "",
        qualifiers & RESTRICT ? "__restrict " : "", words, *words != '\0' ? " " : "", declarator));
}

static const char *base_name(const DieReader *reader, Dwarf_Die *die) {
    static const char *const USUAL[][2] = {
        {"short int", "short"},         {"short unsigned int", "unsigned short"},
        {"long int", "long"},           {"long unsigned int", "unsigned long"},
        {"long long int", "long long"}, {"long long unsigned int", "unsigned long long"},
    };
    const char *name = dwarf_diename(die);
    Dwarf_Word encoding = 0;
    die_number(die, DW_AT_encoding, &encoding);
    if (encoding == DW_ATE_complex_float) {
        int size = dwarf_bytesize(die);
        return size == 8    ? "float _Complex"
               : size == 16 ? "double _Complex"
                            : "long double _Complex";
    }
    for (size_t i = 0; i < G_N_ELEMENTS(USUAL); i++) {
        name = g_strcmp0(name, USUAL[i][0]) == 0 ? USUAL[i][1] : name;
    }
    return encoding == DW_ATE_boolean && reader->has_stdbool ? "bool" : name != NULL ? name : "int";
}

static const char *tagged_name(const DieReader *reader, Dwarf_Die *die) {
    const char *keyword = dwarf_tag(die) == DW_TAG_structure_type ? "struct"
                          : dwarf_tag(die) == DW_TAG_union_type   ? "union"
                                                                  : "enum";
    const char *tag = dwarf_diename(die);
    return arena_printf(reader->arena, "%s %s", keyword, tag != NULL ? tag : "unnamed");
}

static const char *bracketed(const DieReader *reader, const char *declarator) {
    return *declarator == '*' ? arena_printf(reader->arena, "(%s)", declarator) : declarator;
}

/* A variable length cannot be spelled, since it names a parameter. The first dimension is then left
 * empty. Later ones may not be, so they get `(int){1}`: it is no constant expression, which makes
 * it compatible with any length. */
static const char *with_dimensions(const DieReader *reader, Dwarf_Die *array,
                                   const char *declarator) {
    declarator = bracketed(reader, declarator);
    FOR_EACH_CHILD(dimension, array) {
        Dwarf_Word length = 0;
        const char *variable = g_str_has_suffix(declarator, "]") ? "%s[(int){1}]" : "%s[]";
        declarator = die_length(dimension, &length)
                         ? arena_printf(reader->arena, "%s[%zu]", declarator, (size_t)length)
                         : arena_printf(reader->arena, variable, declarator);
    }
    return declarator;
}

static const char *with_parameters(const DieReader *reader, Dwarf_Die *function,
                                   const char *declarator) {
    g_autoptr(GString) list = g_string_new("");
    FOR_EACH_CHILD(child, function) {
        Dwarf_Die type;
        const char *separator = list->len > 0 ? ", " : "";
        if (dwarf_tag(child) == DW_TAG_formal_parameter) {
            const char *name = dwarf_diename(child);
            g_string_append_printf(
                list, "%s%s", separator,
                spell(reader, die_type_of(child, &type), 0, name != NULL ? name : ""));
        } else if (dwarf_tag(child) == DW_TAG_unspecified_parameters && list->len > 0) {
            g_string_append(list, ", ...");
        }
    }
    bool is_open =
        dwarf_tag(function) == DW_TAG_subroutine_type && !dwarf_hasattr(function, DW_AT_prototyped);
    return arena_printf(reader->arena, "%s(%s)", bracketed(reader, declarator),
                        list->len > 0 || is_open ? list->str : "void");
}

bool die_is_va_list(Dwarf_Die *die) {
    const char *name = die != NULL ? dwarf_diename(die) : NULL;
    return name != NULL && strstr(name, "__va_list_tag") != NULL;
}

static bool is_known_to_students(const DieReader *reader, Dwarf_Die *die) {
    Origin origin = die_origin(reader, die);
    return dwarf_diename(die) != NULL &&
           (origin_is_fixed(origin) || origin == ORIGIN_SUBMITTED_HEADER);
}

static const char *spell(const DieReader *reader, Dwarf_Die *die, int qualifiers,
                         const char *declarator) {
    if (die == NULL) {
        return join(reader, qualifiers, "void", declarator);
    }
    Dwarf_Die storage;
    Dwarf_Die *inner = die_type_of(die, &storage);
    switch (dwarf_tag(die)) {
    case DW_TAG_const_type:
        return spell(reader, inner, qualifiers | CONST, declarator);
    case DW_TAG_volatile_type:
        return spell(reader, inner, qualifiers | VOLATILE, declarator);
    case DW_TAG_atomic_type:
        return spell(reader, inner, qualifiers | ATOMIC, declarator);
    case DW_TAG_restrict_type: /* only behind a pointer does it make another type */
        return spell(reader, inner, qualifiers | (*declarator == '*' ? RESTRICT : 0), declarator);
    case DW_TAG_pointer_type:
        if (die_is_va_list(inner)) {
            return join(reader, 0, "__builtin_va_list", declarator);
        }
        return spell(reader, inner, 0,
                     arena_printf(reader->arena, "*%s", join(reader, qualifiers, "", declarator)));
    case DW_TAG_array_type:
        return spell(reader, inner, qualifiers, with_dimensions(reader, die, declarator));
    case DW_TAG_subprogram:
    case DW_TAG_subroutine_type:
        return spell(reader, inner, 0, with_parameters(reader, die, declarator));
    case DW_TAG_typedef:
        return is_known_to_students(reader, die)
                   ? join(reader, qualifiers, dwarf_diename(die), declarator)
                   : spell(reader, inner, qualifiers, declarator);
    case DW_TAG_base_type:
        return join(reader, qualifiers, base_name(reader, die), declarator);
    default:
        if (dwarf_tag(die) == DW_TAG_enumeration_type && !is_known_to_students(reader, die)) {
            return spell(reader, inner, qualifiers, declarator);
        }
        return join(reader, qualifiers, tagged_name(reader, die), declarator);
    }
}

const char *die_spell(const DieReader *reader, Dwarf_Die *die, const char *name) {
    return spell(reader, die, 0, name);
}
