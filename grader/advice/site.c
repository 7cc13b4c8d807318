#include "advice/site.h"

#include "base/text.h"

/* These keep a pattern's work small on any input. */
enum { MOST_TOKENS = 150, LONGEST_WORD = 64 };

const Token *site_step(const Site *site, const Token *token, ptrdiff_t distance) {
    static const Token nothing = {TOKEN_PUNCTUATOR, {"", 0}, 0, 0};
    const Tokens *tokens = &site->outline->tokens;
    ptrdiff_t index = token == &nothing ? -1 : token - tokens->items + distance;
    return index >= 0 && (size_t)index < tokens->count ? &tokens->items[index] : &nothing;
}

static bool ends_before(const Token *token, const Message *message) {
    return token->line < message->line ||
           (token->line == message->line && token->column + token->text.size <= message->column);
}

static bool ends_statement_line(const Site *site, const Token *token) {
    const Token *next = site_step(site, token, 1);
    return token->line == 0 || next->line == 0 || token->kind == TOKEN_DIRECTIVE ||
           next->kind == TOKEN_DIRECTIVE || (next->line > token->line && token_in(token, "; { }"));
}

Site site_find(Arena *arena, const Outline *outline, const Message *message) {
    Site site = {arena, message, .outline = outline};
    if (outline == NULL || outline->tokens.count == 0) {
        return site;
    }
    const Token *at = outline->tokens.items;
    while (at + 1 < outline->tokens.items + outline->tokens.count && ends_before(at, message)) {
        at++;
    }
    site.at = site.first = site.last = at;
    while (at - site.first < MOST_TOKENS &&
           !ends_statement_line(&site, site_step(&site, site.first, -1))) {
        site.first--;
    }
    while (site.last - at < MOST_TOKENS && !ends_statement_line(&site, site.last)) {
        site.last++;
    }
    site.function = outline_find(outline, at->line, at->column);
    return site;
}

const Token *site_opener(const Site *site, const Token *close) {
    const char *open = token_is(close, ")") ? "(" : token_is(close, "]") ? "[" : "{";
    int depth = 0;
    for (const Token *token = close; token->line > 0; token = site_step(site, token, -1)) {
        depth += (int)bytes_equal(token->text, close->text) - (int)token_is(token, open);
        if (depth == 0) {
            return token;
        }
    }
    return NULL;
}

const char *site_word(const Site *site, const Token *token) {
    return text_one_line(site->arena,
                         (Bytes){token->text.data, MIN(token->text.size, LONGEST_WORD)});
}

static bool is_closed(Bytes quoted) {
    size_t i = 1;
    while (i + 1 < quoted.size) {
        i += quoted.data[i] == '\\' ? 2 : 1;
    }
    return i + 1 == quoted.size && quoted.data[i] == quoted.data[0];
}

static const char *spell(const Site *site, const Token *token) {
    if (token->kind == TOKEN_STRING) {
        bool has_percent = memchr(token->text.data, '%', token->text.size) != NULL;
        return !is_closed(token->text) ? "\"" : has_percent ? "\"%\"" : "\"\"";
    }
    if (token->kind == TOKEN_CHAR) {
        return is_closed(token->text) ? "''" : "'";
    }
    return token_is(token, "@") ? "`" : site_word(site, token);
}

const char *site_spell(const Site *site, bool is_marked) {
    GString *text = g_string_new(NULL);
    for (const Token *token = site->first; token != NULL && token <= site->last; token++) {
        const char *gap = " ";
        if (is_marked && token == site->at) {
            gap = site_step(site, token, -1)->line < token->line ? "\n@" : " @";
        }
        g_string_append_printf(text, "%s%s", gap, spell(site, token));
    }
    return arena_take(site->arena, g_string_append_c(text, ' ')).data;
}
