/* A function is a heading that ends in `)`, and a body in braces. Where the file's braces pair up,
 * they say where each body ends. Where they do not, the layout is trusted instead: a heading at the
 * left margin starts a new function, however many braces are still open. */
#include "source/outline.h"

static int brace_step(const Token *token) {
    return (int)token_is(token, "{") - (int)token_is(token, "}");
}

static bool is_balanced(const Token *first, const Token *end) {
    int depth = 0;
    for (const Token *token = first; token < end && depth >= 0; token++) {
        depth += brace_step(token);
    }
    return depth == 0;
}

static const Token *matching_brace(const Token *open, const Token *end) {
    int depth = 0;
    for (const Token *token = open; token < end; token++) {
        if ((depth += brace_step(token)) == 0) {
            return token;
        }
    }
    return end - 1;
}

/* Whether a heading starts here at the margin: words and stars, a parameter list, then a brace. */
static bool starts_function(const Token *token, const Token *end) {
    const Token *first = token;
    while (token < end && (token->kind == TOKEN_WORD || token_is(token, "*"))) {
        token++;
    }
    if (first->column != 1 || token - first < 2 || token == end || !token_is(token, "(") ||
        token_is(first, "else")) {
        return false;
    }
    while (token < end && brace_step(token) == 0 && !token_is(token, ";")) {
        token++;
    }
    return token < end && token_is(token, "{");
}

/* In a file whose braces do not pair up, a function has all the braces before the next one starts.
 * It ends at the last that closes at the margin, or failing that at the last token. */
static const Token *end_by_layout(const Token *open, const Token *end) {
    const Token *next = open + 1;
    while (next < end && !starts_function(next, end)) {
        next++;
    }
    if (is_balanced(open, next)) {
        return matching_brace(open, end);
    }
    for (const Token *token = next - 1; token > open; token--) {
        bool ends_declaration = token + 1 < end && token_is(token + 1, ";");
        if (token->column == 1 && token_is(token, "}") && !ends_declaration) {
            return token;
        }
    }
    return next - 1;
}

/* The name in a function's heading, or NULL if these tokens are something else. */
static const Token *heading_name(const Token *first, const Token *open) {
    if (open == first || !token_is(open - 1, ")")) {
        return NULL;
    }
    for (const Token *token = first; token + 2 < open && !token_is(token, "="); token++) {
        if (token->kind == TOKEN_WORD && token_is(token + 1, "(") && !token_is(token + 2, "*") &&
            !token_is(token + 2, "(")) {
            return token;
        }
    }
    return NULL;
}

static bool is_directive(const Token *token, const char *pattern) {
    g_autofree char *text = g_strndup(token->text.data, token->text.size);
    return token->kind == TOKEN_DIRECTIVE && g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* Each branch of an #if may open the same brace, so where braces do not pair up, only those of the
 * first branch count. */
static Tokens without_other_branches(Tokens tokens) {
    size_t kept = 0;
    size_t skipped_depth = 0;
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        if (skipped_depth == 0) {
            skipped_depth = is_directive(token, "^#\\s*el") ? 1 : 0;
        } else {
            skipped_depth += is_directive(token, "^#\\s*if") ? 1 : 0;
            skipped_depth -= is_directive(token, "^#\\s*endif") ? 1 : 0;
        }
        if (skipped_depth == 0 || brace_step(token) == 0) {
            tokens.items[kept++] = *token;
        }
    }
    return (Tokens){tokens.items, kept};
}

Outline outline_read(Arena *arena, Bytes source) {
    Tokens tokens = tokenize(arena, source);
    Outline outline = {0};
    if (tokens.count == 0) {
        return outline;
    }
    if (!is_balanced(tokens.items, tokens.items + tokens.count)) {
        tokens = without_other_branches(tokens);
    }
    outline.tokens = tokens;
    const Token *end = tokens.items + tokens.count;
    bool trusts_braces = is_balanced(tokens.items, end);
    for (const Token *token = tokens.items, *first = token; token < end; token++) {
        const Token *name = token_is(token, "{") ? heading_name(first, token) : NULL;
        if (name != NULL) {
            const Token *last = (trusts_braces ? matching_brace : end_by_layout)(token, end);
            *ARENA_PUSH(arena, outline.items, outline.count) =
                (Definition){arena_bytes(arena, name->text).data, first, token, last,
                             !is_balanced(token, last + 1)};
            token = last;
        } else if (token_is(token, "{")) {
            token = matching_brace(token, end);
        }
        if (token->kind == TOKEN_DIRECTIVE || token_is(token, ";") || token_is(token, "}") ||
            name != NULL) {
            first = token + 1;
        }
    }
    return outline;
}

static bool is_before(size_t line, size_t column, const Token *token) {
    return line < token->line || (line == token->line && column > 0 && column < token->column);
}

const Definition *outline_find(const Outline *outline, size_t line, size_t column) {
    for (size_t i = outline->count; i-- > 0;) {
        const Definition *definition = &outline->items[i];
        if (!is_before(line, column, definition->first)) {
            return line <= definition->last->line ? definition : NULL;
        }
    }
    return NULL;
}
