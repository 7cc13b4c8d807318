#include "compile/symbols.h"

#include <gelf.h>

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
        } else if (name != NULL && !g_hash_table_contains(symbols->defined, name)) {
            g_hash_table_add(symbols->used, name);
        }
    }
}

void symbols_add(Arena *arena, Symbols *symbols, Bytes object) {
    if (symbols->defined == NULL) {
        *symbols = (Symbols){new_set(arena), new_set(arena), new_set(arena)};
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
