#include "header/interface.h"

#include "source/grammar.h"

/* `token` is a name outside all braces, with a token on each side. */
static DeclaredAs kind_of(const Token *token, int parentheses, bool is_extern, bool is_const) {
    if (parentheses == 0 && token_is(token + 1, "(") && !token_is(token + 2, "*")) {
        return AS_FUNCTION;
    }
    bool is_variable = parentheses == 0 ? token_in(token + 1, "; , [")
                                        : token_is(token - 1, "*") && token_is(token - 2, "(");
    return !is_extern || !is_variable ? NOT_DECLARED : is_const ? AS_CONSTANT : AS_VARIABLE;
}

static void read_header(Arena *arena, GHashTable *interface, Bytes text) {
    Tokens tokens = tokenize(arena, bytes_of(arena_printf(arena, ";;\n%s\n;;", text.data)));
    int braces = 0;
    int parentheses = 0;
    bool is_extern = false;
    bool is_const = false;
    for (const Token *token = tokens.items + 2; token + 2 < tokens.items + tokens.count; token++) {
        /* The braces of `extern "C" { }` do not count. */
        braces += token_is(token, "{") && !token_is(token - 1, "\"C\"") ? 1 : 0;
        braces -= token_is(token, "}") && braces > 0 ? 1 : 0;
        if (braces > 0) {
            continue;
        }
        parentheses += (int)token_in(token, "( [") - (int)token_in(token, ") ]");
        is_extern = token_is(token, "extern") || (is_extern && !token_in(token, "; {"));
        is_const = token_is(token, "const") || (is_const && !token_in(token, "; *"));
        DeclaredAs kind = grammar_is_name(token) ? kind_of(token, parentheses, is_extern, is_const)
                                                 : NOT_DECLARED;
        if (kind != NOT_DECLARED) {
            g_hash_table_insert(interface, (char *)arena_bytes(arena, token->text).data,
                                GINT_TO_POINTER(kind));
        }
    }
}

GHashTable *interface_read(Arena *arena, const Files *files) {
    GHashTable *interface = arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                      (GDestroyNotify)g_hash_table_unref);
    for (size_t i = 0; i < files->count; i++) {
        if (is_header(files->items[i].name)) {
            read_header(arena, interface, files->items[i].content);
        }
    }
    return interface;
}
