#include "source/included.h"

#include "source/outline.h"

/* Stands for a `static` outside functions. It is as long, so that columns do not move. */
#define OUTER_STATIC "_Local"

static const char SPLIT_STATIC[] = "#undef " OUTER_STATIC "\n"
                                   "#ifdef static\n#define " OUTER_STATIC "\n"
                                   "#else\n#define " OUTER_STATIC " static\n#endif\n"
                                   "#pragma push_macro(\"static\")\n#undef static\n";

static const char REPLACED[] = "{ /* cgrade */ ";

typedef struct {
    Arena *arena;
    GHashTable *shared;
    GString *before, *after;
} Fence;

GHashTable *included_words(Arena *arena, const Files *files) {
    GHashTable *words = arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                  (GDestroyNotify)g_hash_table_unref);
    for (size_t f = 0; f < files->count; f++) {
        Tokens tokens = tokenize_all(arena, files->items[f].content);
        for (size_t i = 0; i < tokens.count; i++) {
            if (tokens.items[i].kind == TOKEN_WORD) {
                g_hash_table_add(words, (char *)arena_bytes(arena, tokens.items[i].text).data);
            }
        }
    }
    return words;
}

/* After the file, the name means again what it meant before it. */
static void keep_inside(const Fence *fence, const char *name, bool renames) {
    if (g_hash_table_contains(fence->shared, name) || g_str_has_prefix(name, "__cgrade_")) {
        return;
    }
    g_string_append_printf(fence->before, "#pragma push_macro(\"%s\")\n", name);
    g_string_append_printf(fence->after, "#pragma pop_macro(\"%s\")\n", name);
    if (renames) {
        g_string_append_printf(fence->before, "#undef %s\n#define %s __cgrade_own_%s\n", name, name,
                               name);
    }
}

/* A macro under its own #ifndef, such as M_PI, may really be a system header's. */
static void fence_macro(const Fence *fence, const Token *directive, const Token *previous) {
    Tokens words = tokenize_all(fence->arena, directive->text);
    if (words.count < 3 || words.items[2].kind != TOKEN_WORD ||
        !(token_is(&words.items[1], "define") || token_is(&words.items[1], "undef"))) {
        return;
    }
    Tokens guard = tokenize_all(fence->arena, previous->text);
    if (guard.count != 3 || !token_is(&guard.items[1], "ifndef") ||
        !bytes_equal(guard.items[2].text, words.items[2].text)) {
        keep_inside(fence, arena_bytes(fence->arena, words.items[2].text).data, false);
    }
}

static bool is_one_of(const Token *token, const char *punctuators) {
    return token->kind == TOKEN_PUNCTUATOR && token->text.size == 1 &&
           strchr(punctuators, *token->text.data) != NULL;
}

/* Whether this word, outside all brackets and initialisers, names a variable, type or tag. */
static bool is_declared(const Token *previous, const Token *token) {
    bool is_tag =
        token_is(previous, "struct") || token_is(previous, "union") || token_is(previous, "enum");
    return token->kind == TOKEN_WORD && is_one_of(token + 1, is_tag ? "{" : "=;,[");
}

/* Also changes `text`, a copy of the source: each outer `static` is renamed, and each `inline` is
 * dropped, since without a `static` it would not link. */
static void fence_declarations(const Fence *fence, Tokens tokens, Bytes source, char *text) {
    int depth = 0;
    bool is_initialiser = false;
    bool is_extern = false;
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        const Token *previous = i > 0 ? token - 1 : token;
        depth += (int)is_one_of(token, "([{") - (int)is_one_of(token, ")]}");
        if (token->kind == TOKEN_DIRECTIVE) {
            fence_macro(fence, token, previous);
        } else if (depth > 0) {
            continue;
        } else if (is_one_of(token, "=,;")) {
            is_initialiser = token_is(token, "=");
            is_extern = is_extern && !token_is(token, ";");
        } else if (token_is(token, "extern")) {
            is_extern = true;
        } else if (token_is(token, "static") || token_is(token, "inline")) {
            memcpy(text + (token->text.data - source.data),
                   token_is(token, "static") ? OUTER_STATIC : "      ", token->text.size);
        } else if (!is_initialiser && !is_extern && i + 1 < tokens.count &&
                   is_declared(previous, token)) {
            keep_inside(fence, arena_bytes(fence->arena, token->text).data, true);
        }
    }
}

Bytes included_fence(Arena *arena, Bytes source, GHashTable *shared) {
    GString *before = g_string_new(SPLIT_STATIC);
    g_autoptr(GString) after = g_string_new("\n\n#pragma pop_macro(\"static\")\n");
    Fence fence = {arena, shared, before, after};
    char *text = (char *)arena_bytes(arena, source).data;
    Outline outline = outline_read(arena, source);
    fence_declarations(&fence, outline.tokens, source, text);
    for (size_t i = 0; i < outline.count; i++) {
        keep_inside(&fence, outline.items[i].name, true);
    }
    size_t mark = g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    g_string_append(before, "#line 1\n");
    g_string_append_len(before, text + mark, (gssize)(source.size - mark));
    return arena_take(arena, g_string_append(before, after->str));
}

/* The compiler counts from the end of whatever cgrade has put before the source. */
static size_t lines_before(Tokens tokens) {
    size_t lines = 0;
    for (size_t i = 0; i < tokens.count; i++) {
        lines = token_is(&tokens.items[i], "#line 1") ? tokens.items[i].line : lines;
    }
    return lines;
}

bool included_replace_body(Arena *arena, Bytes *source, size_t line, const char *body) {
    Outline outline = outline_read(arena, *source);
    const Definition *definition = outline_find(&outline, lines_before(outline.tokens) + line, 0);
    if (definition == NULL || g_str_has_prefix(definition->open->text.data, REPLACED)) {
        return false;
    }
    GString *out = g_string_new_len(source->data, definition->open->text.data - source->data);
    g_string_append_printf(out, "%s%s", REPLACED, body);
    for (size_t i = definition->open->line; i < definition->last->line; i++) {
        g_string_append_c(out, '\n');
    }
    const char *rest = definition->last->text.data;
    *source = arena_take(arena, g_string_append_len(out, rest, source->data + source->size - rest));
    return true;
}
