/* What the files that read debug information share. A DIE (debugging information entry) is one node
 * of DWARF's tree, such as a function, a type or a field. Where a type is meant, NULL is void. */
#pragma once

#include "header/definitions.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

typedef struct {
    Arena *arena;
    const AssignmentCode *code;
    DebugInfo *info;
    GHashTable *structs; /* from a DIE's address to its Type */
    bool has_stdbool;
} DieReader;

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (Dwarf_Die cursor, *(child) = dwarf_child(parent, &cursor) == 0 ? &cursor : NULL;          \
         (child) != NULL; (child) = dwarf_siblingof(child, child) == 0 ? (child) : NULL)

static inline int die_tag(Dwarf_Die *die) {
    return die != NULL ? dwarf_tag(die) : 0;
}

/* The type that `die` has or is made from, kept in `storage`. */
static inline Dwarf_Die *die_type_of(Dwarf_Die *die, Dwarf_Die *storage) {
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), storage);
}

/* False if the attribute is missing or is computed at run time. */
static inline bool die_number(Dwarf_Die *die, unsigned name, Dwarf_Word *number) {
    Dwarf_Attribute attribute;
    return dwarf_formudata(dwarf_attr_integrate(die, name, &attribute), number) == 0;
}

/* The length of one dimension of an array. False if it is variable or left out. */
static inline bool die_length(Dwarf_Die *subrange, Dwarf_Word *length) {
    if (die_number(subrange, DW_AT_upper_bound, length)) {
        ++*length;
        return true;
    }
    return die_number(subrange, DW_AT_count, length);
}

/* The file that declares it, or "". dwarf_decl_file() overlooks file 0, which clang uses. */
static inline const char *die_file(Dwarf_Die *die) {
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    Dwarf_Word index = 0;
    const char *path = NULL;
    if (die_number(die, DW_AT_decl_file, &index) &&
        dwarf_getsrcfiles(dwarf_diecu(die, &unit, NULL, NULL), &files, NULL) == 0) {
        path = dwarf_filesrc(files, index, NULL, NULL);
    }
    return path != NULL ? path : "";
}

static inline Origin die_origin(const DieReader *reader, Dwarf_Die *die) {
    return file_origin(reader->code, die_file(die));
}

/* Whether a pointer to this is how a va_list is passed. */
bool die_is_va_list(Dwarf_Die *die);

/* Returns a C declaration of `name` with this type, or as this function. It uses only type names
 * that students can see. If `name` is "", it spells the type alone. */
const char *die_spell(const DieReader *reader, Dwarf_Die *die, const char *name);

/* Returns a new Type on each call, so that each parameter can be given a shape of its own. Only the
 * fields of a struct are shared between calls. */
Type *die_read_type(DieReader *reader, Dwarf_Die *die);
