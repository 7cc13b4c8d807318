#include "rules/assembly.h"

#define SPACE " \t"

typedef struct {
    CodeUnits units;
    GHashTable *files;                   /* by number, as text */
    GHashTable *functions, *is_exported; /* by symbol; a directive says so before the label */
    bool holds_data;                     /* the present section */
    UnitKind data_kind;
    CodeUnit *function, *data; /* a jump table stands in the middle of its function */
    CodePlace place;
} AssemblyReader;

static bool is_symbol_char(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '.' || c == '$' || (unsigned char)c >= 0x80;
}

static size_t symbol_size(const char *text) {
    size_t size = 0;
    while (is_symbol_char(text[size])) {
        size++;
    }
    return size;
}

/* clang quotes a symbol that is not ASCII. */
static char *first_symbol(const AssemblyReader *reader, const char *text) {
    text += strspn(text, SPACE "\"");
    return (char *)arena_bytes(reader->units.arena, (Bytes){text, symbol_size(text)}).data;
}

/* gcc calls a static local `count.0`, and clang `f.count` or `f.count.1`. */
static const char *source_name(Arena *arena, const char *symbol) {
    g_auto(GStrv) parts = g_strsplit(symbol, ".", -1);
    const char *name = symbol;
    for (char **part = parts; *part != NULL; part++) {
        name = **part != '\0' && !g_ascii_isdigit(**part) ? *part : name;
    }
    return arena_strdup(arena, name);
}

static CodeUnit *add_unit(AssemblyReader *reader, UnitKind kind, const char *symbol) {
    CodeUnits *units = &reader->units;
    CodeUnit *unit = ARENA_NEW(units->arena, CodeUnit, 1);
    *unit = (CodeUnit){kind, symbol, source_name(units->arena, symbol),
                       .is_exported = g_hash_table_lookup(reader->is_exported, symbol) != NULL};
    *ARENA_PUSH(units->arena, units->items, units->count) = unit;
    g_hash_table_insert(units->by_symbol, (char *)symbol, unit);
    return unit;
}

/* A word after % is a register, and one after @ a kind of relocation. */
static void add_uses(const AssemblyReader *reader, CodeUnit *unit, UseKind kind,
                     const char *operands) {
    CodePlace place = unit->kind == UNIT_FUNCTION ? reader->place : (CodePlace){0};
    for (const char *at = operands; *at != '\0' && *at != '#'; at += MAX(symbol_size(at), 1)) {
        bool is_symbol = is_symbol_char(*at) && !g_ascii_isdigit(*at) && *at != '$' &&
                         (at == operands || strchr("%@", at[-1]) == NULL);
        if (is_symbol) {
            unit_add_use(reader->units.arena, unit,
                         (CodeUse){kind, first_symbol(reader, at), .place = place});
        }
    }
}

static void read_label(AssemblyReader *reader, const char *symbol) {
    if (g_hash_table_contains(reader->functions, symbol)) {
        reader->function = add_unit(reader, UNIT_FUNCTION, symbol);
        reader->place = (CodePlace){0};
    } else if (reader->holds_data) {
        bool is_literal = g_str_has_prefix(symbol, ".L");
        reader->data = add_unit(reader, is_literal ? UNIT_CONSTANT : reader->data_kind, symbol);
    }
}

static void enter_section(AssemblyReader *reader, const char *name, const char *flags) {
    bool is_constant = g_str_has_prefix(name, ".rodata") || g_str_has_prefix(name, ".data.rel.ro");
    reader->data_kind = is_constant ? UNIT_CONSTANT : UNIT_VARIABLE;
    reader->holds_data = !g_str_has_prefix(name, ".text") && !g_str_has_prefix(name, ".debug") &&
                         strstr(flags, "\"ax") == NULL;
    reader->data = NULL;
}

static void read_place(AssemblyReader *reader, const char *operands) {
    const char *file = first_symbol(reader, operands);
    size_t line = g_ascii_strtoull(operands + strspn(operands, SPACE) + strlen(file), NULL, 10);
    if (line > 0) {
        reader->place = (CodePlace){g_hash_table_lookup(reader->files, file), line};
    }
}

static bool is_any(const char *word, const char *const *list) {
    return g_strv_contains(list, word);
}
#define IS_ANY(word, ...) is_any(word, (const char *const[]){__VA_ARGS__, NULL})

static void read_directive(AssemblyReader *reader, const char *word, const char *operands) {
    char *first = first_symbol(reader, operands);
    if (IS_ANY(word, ".loc")) {
        read_place(reader, operands);
    } else if (IS_ANY(word, ".file")) {
        g_hash_table_insert(reader->files, first,
                            (char *)unit_file_name(reader->units.arena, bytes_of(operands)));
    } else if (IS_ANY(word, ".text", ".data", ".bss", ".section")) {
        enter_section(reader, IS_ANY(word, ".section") ? first : word, operands);
    } else if (IS_ANY(word, ".globl", ".global", ".weak", ".local")) {
        g_hash_table_insert(reader->is_exported, first, IS_ANY(word, ".local") ? NULL : first);
    } else if (IS_ANY(word, ".type") && g_str_has_suffix(operands, "function")) {
        g_hash_table_add(reader->functions, first);
    } else if (IS_ANY(word, ".comm")) {
        add_unit(reader, UNIT_VARIABLE, first)->is_exported |=
            !g_hash_table_contains(reader->is_exported, first);
    } else if (IS_ANY(word, ".set") && strchr(operands, ',') != NULL) {
        /* An alias leads to what it stands for, as a constant pointer would. */
        add_uses(reader, add_unit(reader, UNIT_CONSTANT, first), USE_CALL, strchr(operands, ','));
    } else if (IS_ANY(word, ".quad", ".xword") && reader->data != NULL) {
        add_uses(reader, reader->data, USE_NAME, operands);
    }
}

static void read_instruction(const AssemblyReader *reader, const char *word, const char *operands) {
    bool is_call = IS_ANY(word, "call", "callq", "bl", "blr");
    bool is_indirect = is_call && (IS_ANY(word, "blr") || strchr(operands, '*') != NULL);
    reader->function->calls_pointer |= is_indirect;
    add_uses(reader, reader->function, is_call && !is_indirect ? USE_CALL : USE_NAME, operands);
}

static void read_line(AssemblyReader *reader, const char *line) {
    line += strspn(line, SPACE "\"");
    g_autofree char *word = g_strndup(line, symbol_size(line));
    const char *rest = line + strlen(word);
    if (*word == '\0') {
        return;
    }
    if (rest[strspn(rest, "\"")] == ':') {
        read_label(reader, arena_strdup(reader->units.arena, word));
    } else if (*word == '.') {
        read_directive(reader, word, rest);
    } else if (reader->function != NULL) {
        read_instruction(reader, word, rest);
    }
}

CodeUnits assembly_read(Arena *arena, Bytes text) {
    AssemblyReader reader = {{arena, .by_symbol = unit_table_new(arena)},
                             unit_table_new(arena),
                             unit_table_new(arena),
                             unit_table_new(arena),
                             .holds_data = false};
    for (const char *at = text.data; *at != '\0'; at += *at == '\n' ? 1 : 0) {
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        at += strlen(line);
        read_line(&reader, line);
    }
    return reader.units;
}
