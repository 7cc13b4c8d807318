#include "header/origin.h"

#include "source/paths.h"
#include "source/tokens.h"

/* The longest name among `files` that `path` ends with, or "". */
static const char *name_among(const Files *files, const char *path) {
    const char *best = "";
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->items[i].name;
        if (g_str_has_suffix(path, name) && strlen(name) > strlen(best)) {
            size_t start = strlen(path) - strlen(name);
            best = start == 0 || path[start - 1] == '/' ? name : best;
        }
    }
    return best;
}

Origin file_origin(const AssignmentCode *code, const char *path) {
    /* An assignment may have a types.h of its own. */
    if (g_str_has_prefix(path, "/usr/include/") || g_str_has_prefix(path, "/usr/lib/")) {
        return ORIGIN_SYSTEM;
    }
    const char *provided = name_among(&code->provided, path);
    const char *own = name_among(&code->reference, path);
    if (*provided != '\0' && strlen(provided) >= strlen(own)) {
        return is_header(provided) ? ORIGIN_PROVIDED_HEADER : ORIGIN_PROVIDED_SOURCE;
    }
    if (*own != '\0') {
        bool is_submitted = path_matches(code->submit, own);
        return is_submitted && is_header(own) ? ORIGIN_SUBMITTED_HEADER : ORIGIN_PRIVATE;
    }
    const char *check = name_among(&code->checks, path);
    if (*check != '\0') {
        return g_strv_contains(code->public_checks, check) ? ORIGIN_PUBLIC_CHECKS : ORIGIN_PRIVATE;
    }
    return g_str_has_suffix(path, ".c") ? ORIGIN_PRIVATE : ORIGIN_SYSTEM;
}

/* A macro may stand for a declaration, so the words of directives count too. */
static void add_identifiers(Arena *arena, GHashTable *identifiers, Bytes text) {
    Tokens tokens = tokenize_all(arena, text);
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        if (token->kind == TOKEN_WORD) {
            g_hash_table_add(identifiers, g_strndup(token->text.data, token->text.size));
        }
    }
}

GHashTable *header_identifiers(Arena *arena, const AssignmentCode *code) {
    GHashTable *identifiers =
        arena_own(arena, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  (GDestroyNotify)g_hash_table_unref);
    bool has_header = false;
    const Files *both[] = {&code->provided, &code->reference};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        for (size_t j = 0; j < both[i]->count; j++) {
            const File *file = &both[i]->items[j];
            Origin origin = file_origin(code, file->name);
            if (origin == ORIGIN_PROVIDED_HEADER || origin == ORIGIN_SUBMITTED_HEADER) {
                add_identifiers(arena, identifiers, file->content);
                has_header = true;
            }
        }
    }
    return has_header ? identifiers : NULL;
}
