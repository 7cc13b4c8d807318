/* C does not care about lines, but a slip is easiest to see at the end of one. So a heading or a
 * declaration may run on to the next line only where people really break them. That keeps a line of
 * prose apart from the code below it. */
#include "source/grammar.h"

#define QUALIFIERS                                                                                 \
    "static const extern inline typedef volatile register auto restrict _Noreturn _Thread_local "  \
    "_Atomic __inline __inline__ __extension__"
#define TYPES                                                                                      \
    "int void char bool double float long short unsigned signed struct enum union _Bool _Complex"
#define ATTRIBUTES "__attribute__ __asm__ asm typeof __typeof__ _Alignas"
#define DIRECTIVES                                                                                 \
    "define undef include pragma error warning line endif " OPENING_DIRECTIVES " " BRANCH_DIRECTIVES
#define STATEMENTS "if else for while do switch case default return break continue goto"

/* No heading is longer. The bound keeps the search for headings linear on any input. */
enum { LONGEST_HEADING = 400 };

typedef struct {
    bool is_type;
    size_t calls;
} WordUse;

/* The directive that ends the branch which `start` begins, or NULL. */
static Token *branch_end(Token *start, const Token *end, int *braces) {
    size_t depth = 0;
    *braces = 0;
    for (Token *token = start + 1; token < end; token++) {
        if (depth == 0 && token_directs(token, BRANCH_DIRECTIVES " endif")) {
            return token;
        }
        depth += token_directs(token, OPENING_DIRECTIVES) ? 1 : 0;
        depth -= token_directs(token, "endif") ? 1 : 0;
        *braces += token_brace_step(token);
    }
    return NULL;
}

/* Empties the tokens that the conditional at `start` keeps from counting. */
static void hide_branches(Token *start, const Token *end) {
    g_autofree char *text = g_strndup(start->text.data, start->text.size);
    bool is_disabled = g_regex_match_simple("^#\\s*if\\s+0\\s*(/|$)", text, G_REGEX_RAW, 0);
    int first_braces = 0;
    int braces = 0;
    for (Token *next; !token_directs(start, "endif") && (next = branch_end(start, end, &braces));
         start = next) {
        bool repeats = braces != 0 && braces == first_braces;
        for (Token *token = start + 1; token < next; token++) {
            if (is_disabled || (repeats && token_brace_step(token) != 0)) {
                *token = (Token){.kind = TOKEN_PUNCTUATOR};
            }
        }
        first_braces = first_braces == 0 && !is_disabled ? braces : first_braces;
        is_disabled = false;
    }
}

/* A # starts no directive in the middle of a line, or if it has strayed in front of a heading. */
static bool is_false_directive(const Token *token, bool starts_line) {
    return token->kind == TOKEN_DIRECTIVE &&
           (!starts_line ||
            (!token_directs(token, DIRECTIVES) && memchr(token->text.data, '(', token->text.size)));
}

static Tokens read_tokens(Arena *arena, Bytes source) {
    Tokens plain = tokenize(arena, source);
    Tokens all = {0};
    for (size_t i = 0; i < plain.count; i++) {
        const Token *token = &plain.items[i];
        if (!is_false_directive(token, i == 0 || token[-1].line < token->line)) {
            *ARENA_PUSH(arena, all.items, all.count) = *token;
            continue;
        }
        Tokens inner = tokenize_all(arena, token->text);
        for (Token *part = inner.items; part < inner.items + inner.count; part++) {
            part->column += part->line == 1 ? token->column - 1 : 0;
            part->line += token->line - 1;
            *ARENA_PUSH(arena, all.items, all.count) = *part;
        }
    }
    return all;
}

static Tokens tokens_that_count(Arena *arena, Bytes source) {
    enum { MOST_CONDITIONALS = 200 }; /* each may take a pass over the file */
    Tokens all = read_tokens(arena, source);
    Tokens kept = {ARENA_NEW(arena, Token, all.count + 2), 0};
    for (size_t i = 0, conditionals = 0; i < all.count; i++) {
        if (token_directs(&all.items[i], OPENING_DIRECTIVES) &&
            conditionals++ < MOST_CONDITIONALS) {
            hide_branches(&all.items[i], all.items + all.count);
        }
        if (all.items[i].text.size > 0) {
            kept.items[kept.count++] = all.items[i];
        }
    }
    kept.items[kept.count] = kept.items[kept.count + 1] =
        (Token){TOKEN_PUNCTUATOR, {source.data + source.size, 0}, G_MAXSIZE, 1};
    return kept;
}

Grammar *grammar_read(Arena *arena, Bytes source) {
    Tokens tokens = tokens_that_count(arena, source);
    Grammar *grammar = ARENA_NEW(arena, Grammar, 1);
    *grammar = (Grammar){arena, tokens.items, tokens.items + tokens.count,
                         .partners = ARENA_NEW(arena, const Token *, tokens.count + 1)};
    g_autofree size_t *open = g_new(size_t, tokens.count + 1);
    for (size_t i = 0, depth = 0; i < tokens.count; i++) {
        int step = token_brace_step(&tokens.items[i]);
        if (step > 0) {
            open[depth++] = i;
        } else if (step < 0 && depth > 0) {
            grammar->partners[open[--depth]] = &tokens.items[i];
        }
    }
    return grammar;
}

const Token *grammar_line_end(const Grammar *grammar, const Token *token) {
    while (!grammar_starts_line(grammar, token + 1)) {
        token++;
    }
    return token;
}

bool grammar_is_statement(const Token *token) {
    return token_in(token, STATEMENTS);
}

bool grammar_is_qualifier(const Token *token) {
    return token_in(token, QUALIFIERS);
}

static bool is_type_keyword(const Token *token) {
    return token_in(token, TYPES " " QUALIFIERS " " ATTRIBUTES);
}

bool grammar_is_name(const Token *token) {
    return token->kind == TOKEN_WORD && !is_type_keyword(token) && !grammar_is_statement(token) &&
           !token_in(token, "sizeof true false");
}

/* Whether the name stands as in `Name *variable;`, or as in a list of parameters. */
static bool stands_as_type(const Grammar *grammar, const Token *name) {
    const Token *next = name + 1;
    while (token_is(next, "*")) {
        next++;
    }
    bool starts = name == grammar->first || name[-1].kind == TOKEN_DIRECTIVE ||
                  token_in(name - 1, "; { } " QUALIFIERS);
    return grammar_is_name(next) &&
           (starts ? token_in(next + 1, "( ; = [")
                   : token_in(name - 1, "( ,") && token_in(next + 1, ", ) ["));
}

static WordUse *use_of(Grammar *grammar, const Token *name) {
    g_autofree char *word = g_strndup(name->text.data, name->text.size);
    WordUse *use = g_hash_table_lookup(grammar->uses, word);
    if (use == NULL) {
        use = ARENA_NEW(grammar->arena, WordUse, 1);
        g_hash_table_insert(grammar->uses, arena_strdup(grammar->arena, word), use);
    }
    return use;
}

static const WordUse *look_up(Grammar *grammar, const Token *name) {
    if (grammar->uses == NULL) {
        grammar->uses = arena_own(grammar->arena, g_hash_table_new(g_str_hash, g_str_equal),
                                  (GDestroyNotify)g_hash_table_unref);
        for (const Token *token = grammar->first; token < grammar->end; token++) {
            if (grammar_is_name(token)) {
                WordUse *use = use_of(grammar, token);
                use->is_type |= stands_as_type(grammar, token);
                use->calls += token_is(token + 1, "(") ? 1 : 0;
            }
        }
    }
    return use_of(grammar, name);
}

bool grammar_is_type(Grammar *grammar, const Token *token) {
    return is_type_keyword(token) || (grammar_is_name(token) && look_up(grammar, token)->is_type);
}

bool grammar_is_called(Grammar *grammar, const Token *token) {
    return grammar_is_name(token) &&
           look_up(grammar, token)->calls > (token_is(token + 1, "(") ? 1 : 0);
}

/* The ) or ] that closes `open`, or NULL if a brace or a semicolon comes first. */
static const Token *group_end(const Grammar *grammar, const Token *open) {
    int depth = 0;
    for (const Token *token = open;
         token < grammar->end && token - open < LONGEST_HEADING && !token_in(token, "; { }");
         token++) {
        if ((depth += (int)token_in(token, "( [") - (int)token_in(token, ") ]")) == 0) {
            return token;
        }
    }
    return NULL;
}

/* The old style lists bare names, and declares them between the list and the body. */
static const Token *old_style_body(const Grammar *grammar, const Token *open, const Token *close) {
    for (const Token *name = open + 1; name <= close; name += 2) {
        if (!grammar_is_name(name) || !token_in(name + 1, ", )")) {
            return NULL;
        }
        if (name + 1 == close) {
            break;
        }
    }
    for (const Token *token = close + 1; token < grammar->end && token - close < LONGEST_HEADING;
         token++) {
        if (token_in(token, "{ } =") || token->kind == TOKEN_DIRECTIVE) {
            return token_is(token, "{") && token_is(token - 1, ";") ? token : NULL;
        }
    }
    return NULL;
}

/* Steps over the return type and the name. Returns the ( that follows, or NULL. */
static const Token *skip_words(Grammar *grammar, const Token *first) {
    const Token *token = first;
    for (; token != NULL && token - first < LONGEST_HEADING && !token_is(token, "("); token++) {
        bool may_run_on = token == first || !grammar_starts_line(grammar, token) ||
                          token_in(token - 1, "* )") || grammar_is_type(grammar, token - 1) ||
                          (token - first > 1 && token_in(token - 2, "struct enum union"));
        bool fits = token->kind == TOKEN_WORD ? !grammar_is_statement(token)
                                              : token > first && token_is(token, "*");
        if (!fits || !may_run_on) {
            return NULL;
        }
        if (token_in(token, ATTRIBUTES) && token_is(token + 1, "(") &&
            (token = group_end(grammar, token + 1)) == NULL) {
            return NULL;
        }
    }
    return token != first && token_is(token, "(") ? token : NULL;
}

const Token *grammar_heading(Grammar *grammar, const Token *first) {
    const Token *open = skip_words(grammar, first);
    const Token *close = open != NULL ? group_end(grammar, open) : NULL;
    /* More groups follow in a function that returns a pointer to a function or to an array. */
    while (close != NULL && token_in(close + 1, "( [") && close - first < LONGEST_HEADING) {
        close = group_end(grammar, open = close + 1);
    }
    if (close == NULL) {
        return NULL;
    }
    if (token_is(close + 1, "{")) {
        return close + 1;
    }
    return close[1].kind == TOKEN_WORD ? old_style_body(grammar, open, close) : NULL;
}

static bool is_operator(const Token *token) {
    return token_in(token, "= , * + - / % | & ^ << >> ? : && ||");
}

/* Whether a declaration goes on with `token`, which starts a line. */
static bool runs_on(Grammar *grammar, const Token *first, const Token *token) {
    const Token *before = token - 1;
    if (!grammar_is_type(grammar, first) || grammar_heading(grammar, token) != NULL) {
        return false;
    }
    if (token_is(before, ")") && token_in(token, "( *")) {
        return false; /* a heading that has lost its brace, and the first statement */
    }
    if (token->kind != TOKEN_WORD || is_operator(before)) {
        return is_operator(before) || is_operator(token) || token_in(token, "; { ( [") ||
               (token->kind == TOKEN_STRING && before->kind == TOKEN_STRING);
    }
    if (is_type_keyword(before) || token_in(token, ATTRIBUTES)) {
        return true;
    }
    return grammar_is_name(token) && token_in(token + 1, "; , = [ (");
}

static bool may_open_braces(const Token *first, const Token *open, bool has_value) {
    return has_value || (open - first > 0 && token_in(open - 1, "struct enum union")) ||
           (open - first > 1 && token_in(open - 2, "struct enum union")) ||
           (open - first > 2 && token_is(open - 1, ")") && token_is(open - 2, ")"));
}

const Token *grammar_declaration(Grammar *grammar, const Token *first) {
    if (!token_is(first, ";") && (first->kind != TOKEN_WORD || grammar_is_statement(first))) {
        return NULL;
    }
    bool has_value = false;
    int depth = 0;
    const Token *token = first;
    for (; token < grammar->end && !token_is(token, ";"); token++) {
        if (token > first && depth == 0 &&
            (grammar_starts_line(grammar, token)
                 ? !runs_on(grammar, first, token)
                 : token_is(token - 1, "}") && !grammar_starts_line(grammar, token + 1) &&
                       grammar_heading(grammar, token) != NULL)) {
            return token - 1;
        }
        has_value |= token_is(token, "=");
        depth += (int)token_in(token, "( [") - (int)token_in(token, ") ]");
        if (token_is(token, "{")) {
            token =
                may_open_braces(first, token, has_value) ? grammar_partner(grammar, token) : NULL;
        } else if (token_is(token, "}") ||
                   (depth > 0 && !has_value && token - first > LONGEST_HEADING)) {
            return NULL;
        }
        if (token == NULL || depth < 0) {
            return NULL;
        }
    }
    return depth == 0 ? MIN(token, grammar->end - 1) : NULL;
}
