/* Searches for what is wrong with braces, brackets and semicolons. */
#include "advice/braces.h"
#include "advice/rules.h"
#include "source/grammar.h"

/* How many more there are of `open` than of `close`. */
static int surplus(const Token *first, const Token *last, const char *open, const char *close) {
    int count = 0;
    for (const Token *token = first; token <= last; token++) {
        count += (int)token_is(token, open) - (int)token_is(token, close);
    }
    return count;
}

/* A line at the margin can end a function too early, so all up to the next one is counted. */
static const Token *reach_of(const Outline *outline, const Definition *function) {
    bool is_last = function + 1 == outline->items + outline->count;
    return (is_last ? outline->tokens.items + outline->tokens.count : function[1].first) - 1;
}

const char *search_braces(const Site *site) {
    const Definition *function = site->function;
    const Token *last = function != NULL ? reach_of(site->outline, function) : NULL;
    int count = function != NULL ? surplus(function->first, last, "{", "}") : 0;
    if (count == 0) {
        return NULL;
    }
    const Token *odd = braces_odd_one(function->first, last);
    if (odd == NULL && count > 0) {
        return arena_printf(
            site->arena,
            "This function has %d more { than }. Indent each block, to see which is never closed.",
            count);
    }
    if (odd == NULL) {
        const Token *end = function->open;
        for (int depth = 1; depth > 0 && end < last;) {
            depth += token_brace_step(++end);
        }
        return arena_printf(
            site->arena,
            "This function has %d more } than {, so it ends too early, at the } on line %zu.",
            -count, end->line);
    }
    return arena_printf(site->arena, "Going by the indentation, the %s on line %zu %s.",
                        count > 0 ? "{" : "}", odd->line,
                        count > 0 ? "is never closed" : "has no { of its own");
}

/* The whole function must agree, since a statement may be longer than the lines of the site. */
const char *search_brackets(const Site *site) {
    static const char *const PAIRS[][2] = {{"(", ")"}, {"[", "]"}};
    const Definition *function = site->function;
    for (size_t i = 0; function != NULL && i < G_N_ELEMENTS(PAIRS); i++) {
        const char *open = PAIRS[i][0];
        const char *close = PAIRS[i][1];
        int count = surplus(site->first, site->last, open, close);
        if (count != 0 && count == surplus(function->first, function->last, open, close)) {
            return arena_printf(site->arena,
                                count > 0 ? "A closing %s is probably missing, or there is one %s "
                                            "too many: this statement has %d more %s than %s."
                                          : "There is one %s too many, or an opening %s is "
                                            "missing: this statement has %d more %s than %s.",
                                close, open, abs(count), count > 0 ? open : close,
                                count > 0 ? close : open);
        }
    }
    return NULL;
}

/* The nearest `if` or `else` before the site in its own block, or NULL. */
static const Token *earlier_branch(const Site *site) {
    const Token *token = site_step(site, site->at, -1);
    while (token != NULL && token->line > 0 && !token_in(token, "if else {")) {
        token = token_is(token, "}") ? site_opener(site, token) : token;
        token = token != NULL ? site_step(site, token, -1) : NULL;
    }
    return token != NULL && token_in(token, "if else") ? token : NULL;
}

/* What follows the condition of an `if`. */
static const Token *body_of(const Site *site, const Token *branch) {
    const Token *token = branch + 1;
    for (int depth = 1; depth > 0 && token < site->at;) {
        token++;
        depth += (int)token_is(token, "(") - (int)token_is(token, ")");
    }
    return site_step(site, token, 1);
}

const char *search_else(const Site *site) {
    const Token *branch = earlier_branch(site);
    if (branch == NULL || token_is(branch, "else")) {
        return "An else must come straight after the statement or { } block of an if, and an if "
               "has only one else.";
    }
    const Token *body = body_of(site, branch);
    const char *advice =
        body == site->at      ? "has no statement of its own before the else"
        : token_is(body, ";") ? "ends at the ; after its condition. Delete that ;"
        : !token_is(body, "{")
            ? "holds only one statement. Put { } around all that comes before the else"
        : token_is(site->at - 1, ";") && token_is(site->at - 2, "}") &&
                site_opener(site, site->at - 2) == body
            ? "is cut off from this else by the ; after its }. Delete that ;"
            : "is cut off from this else by what follows its }. Nothing may come between them";
    return arena_printf(site->arena, "The if on line %zu %s.", branch->line, advice);
}

static bool can_end_statement(const Token *token) {
    return token->kind == TOKEN_PUNCTUATOR
               ? token_in(token, ") ] } ++ --")
               : token->kind != TOKEN_DIRECTIVE &&
                     (token->kind != TOKEN_WORD || grammar_is_name(token) ||
                      token_in(token, "break continue return true false"));
}

/* Sure only between what can end a statement and what plainly starts another. */
const char *search_semicolon(const Site *site) {
    const Token *at = site->at;
    const Token *before = site_step(site, at, -1);
    bool starts_another =
        token_in(at, "} printf scanf") || grammar_is_statement(at) ||
        (at->line > before->line && (at->kind == TOKEN_WORD || token_is(at, "*")));
    const Token *open = token_is(before, ")") ? site_opener(site, before) : NULL;
    bool is_bare_condition = open != NULL && token_in(site_step(site, open, -1), "; { }");
    if (!can_end_statement(before) || !starts_another || is_bare_condition ||
        (at > site->first && surplus(site->first, before, "(", ")") != 0)) {
        return NULL;
    }
    if (before->line == at->line) {
        return arena_printf(site->arena, "A semicolon is missing before the %s on line %zu.",
                            site_word(site, at), at->line);
    }
    return arena_printf(site->arena, "A semicolon is missing at the end of line %zu.",
                        before->line);
}

const char *search_heading_end(const Site *site) {
    const Token *before = site_step(site, site->at, -1);
    if (!token_is(before, ";") || !token_is(site_step(site, before, -1), ")")) {
        return NULL;
    }
    return arena_printf(site->arena,
                        "The ; on line %zu cuts the heading off from its body. Delete that ;.",
                        before->line);
}
