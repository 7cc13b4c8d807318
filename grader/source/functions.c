#include "source/functions.h"

static GHashTable *new_table(Arena *arena) {
    return arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                     (GDestroyNotify)g_hash_table_unref);
}

Functions *functions_read(Arena *arena, const Files *sources) {
    Functions *functions = ARENA_NEW(arena, Functions, 1);
    *functions = (Functions){arena, sources, ARENA_NEW(arena, Outline, sources->count),
                             new_table(arena), new_table(arena)};
    /* Of two files that define a function, the first is the one that is linked. */
    for (size_t i = sources->count; i-- > 0;) {
        Outline *outline = &functions->outlines[i];
        *outline = outline_read(arena, sources->items[i].content);
        for (size_t d = 0; d < outline->count; d++) {
            g_hash_table_insert(functions->by_name, (char *)outline->items[d].name,
                                &outline->items[d]);
        }
    }
    return functions;
}

const Definition *functions_at(const Functions *functions, const char *file, size_t line) {
    const File *source = file != NULL ? files_find(functions->sources, file) : NULL;
    return source != NULL
               ? outline_find(&functions->outlines[source - functions->sources->items], line, 0)
               : NULL;
}

typedef struct {
    Functions *functions;
    GHashTable *reached;
    GPtrArray *pending; /* definitions whose bodies are still to be read */
} Reach;

static void reach_word(const Reach *reach, Bytes text) {
    g_autofree char *word = g_strndup(text.data, text.size);
    if (!g_hash_table_contains(reach->reached, word)) {
        g_hash_table_add(reach->reached, arena_strdup(reach->functions->arena, word));
        void *definition = g_hash_table_lookup(reach->functions->by_name, word);
        if (definition != NULL) {
            g_ptr_array_add(reach->pending, definition);
        }
    }
}

static void reach_words(const Reach *reach, const Token *first, const Token *end) {
    for (const Token *token = first; token < end; token++) {
        if (token->kind == TOKEN_WORD) {
            reach_word(reach, token->text);
        }
    }
}

/* A name before a parenthesis, outside all braces, is only being declared. Braces may hold a
 * function that the outline does not know, or one whose name another definition has taken. */
static void reach_shared(const Reach *reach, const Outline *outline) {
    const Token *end = outline->tokens.items + outline->tokens.count;
    const Definition *next = outline->items;
    int depth = 0;
    for (const Token *token = outline->tokens.items; token < end; token++) {
        while (next < outline->items + outline->count && next->last < token) {
            next++;
        }
        bool is_outside = next == outline->items + outline->count || token < next->first ||
                          g_hash_table_lookup(reach->functions->by_name, next->name) != next;
        depth += (int)token_is(token, "{") - (int)token_is(token, "}");
        if (token->kind == TOKEN_DIRECTIVE &&
            g_strstr_len(token->text.data, (gssize)token->text.size, "define") != NULL) {
            Tokens inner = tokenize_all(reach->functions->arena, token->text);
            reach_words(reach, inner.items, inner.items + inner.count);
        } else if (is_outside && (depth > 0 || token + 1 == end || !token_is(token + 1, "("))) {
            reach_words(reach, token, token + 1);
        }
    }
}

GHashTable *functions_reach(Functions *functions, const char *name) {
    GHashTable *known = g_hash_table_lookup(functions->reach, name);
    if (known != NULL) {
        return known;
    }
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    Reach reach = {functions, new_table(functions->arena), pending};
    reach_word(&reach, bytes_of(name));
    for (size_t i = 0; i < functions->sources->count; i++) {
        reach_shared(&reach, &functions->outlines[i]);
    }
    for (guint i = 0; i < pending->len; i++) {
        const Definition *definition = pending->pdata[i];
        reach_words(&reach, definition->open, definition->last);
    }
    g_hash_table_insert(functions->reach, arena_strdup(functions->arena, name), reach.reached);
    return reach.reached;
}
