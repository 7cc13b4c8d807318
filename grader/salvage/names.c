#include "salvage/names.h"

#include "base/text.h"

static void add(Arena *arena, Declareds *all, const Token *name, DeclaredKind kind) {
    *ARENA_PUSH(arena, all->items, all->count) =
        (Declared){arena_bytes(arena, name->text).data, kind};
}

/* The name after `define`, even if that is misspelt or has lost its #. */
static void add_macro(Arena *arena, Declareds *all, Bytes line) {
    Tokens tokens = tokenize_all(arena, line);
    for (size_t i = 0; i + 1 < MIN(tokens.count, 4); i++) {
        const char *word = arena_bytes(arena, tokens.items[i].text).data;
        if (text_nearest(word, (const char *[]){"define", NULL}) != NULL &&
            (word[0] == 'd' || (i > 0 && word[0] == 'D')) &&
            tokens.items[i + 1].kind == TOKEN_WORD) {
            add(arena, all, &tokens.items[i + 1], DECLARES_MACRO);
        }
    }
}

/* In `typedef struct Stack {...} Stack;` the second Stack may only repeat the header's. */
static bool repeats_tag(const Piece *piece, const Token *name) {
    return piece->last - piece->first > 2 && token_is(piece->first, "typedef") &&
           bytes_equal(piece->first[2].text, name->text);
}

static void add_declarators(Arena *arena, Declareds *all, const Piece *piece) {
    int depth = 0;
    bool is_enum = false;
    bool in_value = false;
    for (const Token *token = piece->first; token <= piece->last; token++) {
        const Token *before = token > piece->first ? token - 1 : token;
        is_enum |= token_is(token, "enum");
        in_value = token_is(token, "=") ||
                   (in_value && !(token_in(token, ", }") && depth == (is_enum ? 1 : 0)));
        depth += (int)token_in(token, "( [ {") - (int)token_in(token, ") ] }");
        if (in_value || !grammar_is_name(token) || token_in(before, "struct enum union") ||
            repeats_tag(piece, token)) {
            continue;
        }
        bool is_pointer = depth == 1 && before > piece->first && token_is(before - 1, "(") &&
                          token_is(before, "*");
        if (depth == 0 && token_is(token + 1, "(") && !token_is(token + 2, "*")) {
            add(arena, all, token, DECLARES_PROTOTYPE);
        } else if (is_pointer || (depth == 1 && is_enum && token_in(before, "{ ,")) ||
                   (depth == 0 && (token == piece->last || token_in(token + 1, "; , = [")))) {
            add(arena, all, token, DECLARES_OTHER);
        }
    }
}

Declareds names_declared(Arena *arena, const Piece *piece) {
    Declareds all = {0};
    if (piece->name != NULL) {
        add(arena, &all, piece->name, DECLARES_FUNCTION);
    } else if (piece->kind != PIECE_FUNCTION) {
        add_macro(arena, &all, piece_text(piece));
    }
    if (piece->kind == PIECE_DECLARATION && all.count == 0) {
        add_declarators(arena, &all, piece);
    }
    return all;
}

static bool has_text(const Piece *piece, const char *name) {
    Bytes text = piece_text(piece);
    return memmem(text.data, text.size, name, strlen(name)) != NULL;
}

bool names_declares(const Piece *piece, const char *name) {
    if (!has_text(piece, name)) {
        return false;
    }
    g_autoptr(Arena) arena = arena_new();
    Declareds all = names_declared(arena, piece);
    for (size_t i = 0; i < all.count; i++) {
        if (strcmp(all.items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool names_mentions(const Piece *piece, const char *name) {
    g_autoptr(Arena) arena = arena_new();
    Tokens tokens = has_text(piece, name) ? tokenize_all(arena, piece_text(piece)) : (Tokens){0};
    for (size_t i = 0; i < tokens.count; i++) {
        if (token_is(&tokens.items[i], name)) {
            return true;
        }
    }
    return false;
}

bool names_uses(Grammar *grammar, const Piece *piece, const char *name) {
    const Token *statement = piece->first;
    for (const Token *token = piece->first; token <= piece->last; token++) {
        const Token *before = token > piece->first ? token - 1 : token;
        if (token_in(before, "; { }") || (before > piece->first && token_is(before - 1, "for"))) {
            statement = token;
        }
        if (!token_is(token, name) || token_in(before, ". -> struct enum union")) {
            continue;
        }
        while (before > piece->first && token_is(before, "*")) {
            before--;
        }
        bool is_declared = token_in(token + 1, ", ; = [ )") && before < token &&
                           grammar_is_type(grammar, token_is(before, ",") ? statement : before);
        return !is_declared;
    }
    return false;
}
