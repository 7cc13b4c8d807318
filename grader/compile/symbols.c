#include "compile/symbols.h"

#include <gelf.h>

enum { LONGEST_NAME = 256 }; /* a use keeps no more of one */

static GHashTable *new_set(Arena *arena) {
    return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}

static void add_table(Arena *arena, Symbols *symbols, Elf *elf, Elf_Scn *section,
                      const GElf_Shdr *header) {
    Elf_Data *data = elf_getdata(section, NULL);
    GElf_Sym symbol;
    /* Local symbols come first, and sh_info counts them. */
    for (int i = (int)header->sh_info; gelf_getsym(data, i, &symbol) != NULL; i++) {
        char *name = arena_strdup(arena, elf_strptr(elf, header->sh_link, symbol.st_name));
        if (name != NULL && symbol.st_shndx != SHN_UNDEF) {
            g_hash_table_add(symbols->defined, name);
            g_hash_table_remove(symbols->used, name);
            if (GELF_ST_BIND(symbol.st_info) == STB_GLOBAL) {
                g_hash_table_add(symbols->strong, name);
            }
            if (symbol.st_info == GELF_ST_INFO(STB_GLOBAL, STT_FUNC)) {
                g_hash_table_add(symbols->functions, name);
            }
        } else if (name != NULL && !g_hash_table_contains(symbols->defined, name)) {
            g_hash_table_add(symbols->used, name);
        }
    }
}

void symbols_add(Arena *arena, Symbols *symbols, Bytes object) {
    if (symbols->defined == NULL) {
        *symbols = (Symbols){new_set(arena), new_set(arena), new_set(arena), new_set(arena)};
    }
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)arena_bytes(arena, object).data, object.size);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) != NULL && header.sh_type == SHT_SYMTAB) {
            add_table(arena, symbols, elf, section, &header);
        }
    }
    elf_end(elf);
}

/* A symbol that the linker found in a library has taken its type from there. */
static bool is_unresolved(const GElf_Sym *symbol) {
    return symbol->st_shndx == SHN_UNDEF && GELF_ST_BIND(symbol->st_info) == STB_GLOBAL &&
           GELF_ST_TYPE(symbol->st_info) == STT_NOTYPE;
}

static void add_uses(Arena *arena, SymbolUses *uses, Elf *elf, Elf_Scn *section,
                     const GElf_Shdr *header) {
    Elf_Scn *table = elf_getscn(elf, header->sh_link);
    GElf_Shdr table_header;
    if (gelf_getshdr(table, &table_header) == NULL || table_header.sh_type != SHT_SYMTAB) {
        return;
    }
    GElf_Rela relocation;
    for (int i = 0; gelf_getrela(elf_getdata(section, NULL), i, &relocation) != NULL; i++) {
        GElf_Sym symbol;
        int index = (int)GELF_R_SYM(relocation.r_info);
        const char *name = gelf_getsym(elf_getdata(table, NULL), index, &symbol) != NULL
                               ? elf_strptr(elf, table_header.sh_link, symbol.st_name)
                               : NULL;
        if (name != NULL && is_unresolved(&symbol)) {
            *ARENA_PUSH(arena, uses->items, uses->count) = (SymbolUse){
                arena_own(arena, g_strndup(name, LONGEST_NAME), g_free), relocation.r_offset};
        }
    }
}

SymbolUses symbols_unresolved(Arena *arena, Bytes image) {
    SymbolUses uses = {0};
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory((char *)arena_bytes(arena, image).data, image.size);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;) {
        GElf_Shdr header;
        if (gelf_getshdr(section, &header) != NULL && header.sh_type == SHT_RELA) {
            add_uses(arena, &uses, elf, section, &header);
        }
    }
    elf_end(elf);
    return uses;
}
