/* Searches for what a name was meant to be, and for where it is declared. */
#include "advice/rules.h"
#include "source/grammar.h"

#include <dlfcn.h>

#define TYPE_WORDS "int char float double long short unsigned signed bool void"

enum { LONGEST_DECLARATION = 200, SHORTEST_MISSPELT = 4 };

static const char *const KEYWORDS[] = {"if",     "else",     "for",    "while", "do",
                                       "switch", "case",     "return", "break", "continue",
                                       "struct", "int",      "char",   "float", "double",
                                       "void",   "unsigned", "long",   NULL};
static const char *const LIBRARY[] = {"printf", "scanf",  "getchar", "putchar", "strlen", "strcmp",
                                      "strcpy", "strcat", "malloc",  "calloc",  "sizeof", "sqrt",
                                      "while",  "switch", "return",  "if",      NULL};

/* Whether they differ only in case or, if long enough to tell, by one slip of a finger. */
static bool is_slip_for(Bytes typed, Bytes meant) {
    size_t shorter = MIN(typed.size, meant.size);
    size_t start = 0;
    while (start < shorter &&
           g_ascii_tolower(typed.data[start]) == g_ascii_tolower(meant.data[start])) {
        start++;
    }
    size_t end = 0;
    while (start + end < shorter &&
           typed.data[typed.size - 1 - end] == meant.data[meant.size - 1 - end]) {
        end++;
    }
    size_t differing = MAX(typed.size, meant.size) - start - end;
    if (differing == 0) {
        return !bytes_equal(typed, meant);
    }
    const char *a = typed.data + start;
    const char *b = meant.data + start;
    return (differing == 1 && shorter >= SHORTEST_MISSPELT &&
            !(start < typed.size && g_ascii_isdigit(*a))) ||
           (differing == 2 && typed.size == meant.size && shorter > 2 && a[0] == b[1] &&
            a[1] == b[0]);
}

static const char *meant_among(const Token *token, const char *const *words) {
    while (*words != NULL && !is_slip_for(token->text, bytes_of(*words))) {
        words++;
    }
    return *words;
}

/* The first token of the statement, or of the brackets, that a token stands in. */
static const Token *list_start(const Site *site, const Token *member) {
    const Token *token = member;
    for (int depth = 0; token->line > 0 && member - token < LONGEST_DECLARATION;
         token = site_step(site, token, -1)) {
        bool ends_block = token_is(token, "}") && depth == 0 && !token_is(token + 1, ",");
        depth += (int)token_in(token, ") ] }") - (int)token_in(token, "( [ {");
        if (depth < 0 || ends_block || token_is(token, ";") || token->kind == TOKEN_DIRECTIVE) {
            return token + 1;
        }
    }
    return token->line > 0 ? member : site->outline->tokens.items;
}

static bool is_declared_at(const Site *site, const Token *name) {
    const Token *before = site_step(site, name, -1);
    while (token_is(before, "*")) {
        before = site_step(site, before, -1);
    }
    const Token *type = token_is(before, ",") ? list_start(site, before) : before;
    return grammar_is_name(name) &&
           (token_in(type, TYPE_WORDS) || token_is(site_step(site, type, -1), "struct"));
}

/* The first declaration of the name from `first` to just before `end`, or NULL. */
static const Token *find_declaration(const Site *site, const Token *name, const Token *first,
                                     const Token *end) {
    for (const Token *token = first; token < end; token++) {
        if (bytes_equal(token->text, name->text) && is_declared_at(site, token)) {
            return token;
        }
    }
    return NULL;
}

/* Whether the message is about the very token at its place, and not about a macro's insides. */
static bool is_named(const Site *site) {
    return strstr(site->message->text,
                  arena_printf(site->arena, "'%s'", site_word(site, site->at))) != NULL;
}

static const char *say_meant(const Site *site, const Token *typed, const char *meant) {
    const char *word = site_word(site, typed);
    return arena_printf(site->arena, "Is %s meant to be %s?%s", word, meant,
                        g_ascii_strcasecmp(word, meant) == 0
                            ? " Capital and small letters are different in C."
                            : "");
}

const char *search_misspelt_keyword(const Site *site) {
    const Token *all = site->outline->tokens.items;
    for (const Token *token = site->first; token <= site->at; token++) {
        const Token *next = site_step(site, token, 1);
        bool stands_as_one = (token == site->first || token_in(token - 1, "; { } else")) &&
                             (next->kind != TOKEN_PUNCTUATOR || token_in(next, "( { ;"));
        const char *meant =
            stands_as_one && grammar_is_name(token) ? meant_among(token, KEYWORDS) : NULL;
        if (meant != NULL && find_declaration(site, token, all, token) == NULL) {
            return say_meant(site, token, meant);
        }
    }
    return NULL;
}

const char *search_misspelt_name(const Site *site) {
    if (site->function == NULL || !is_named(site)) {
        return NULL;
    }
    const Token *meant = NULL;
    int depth = 0;
    for (const Token *token = site->outline->tokens.items; token < site->at; token++) {
        depth += (int)token_in(token, "( {") - (int)token_in(token, ") }");
        bool is_in_reach = depth == 0 || token >= site->function->first;
        if (is_in_reach && is_slip_for(site->at->text, token->text) &&
            is_declared_at(site, token)) {
            if (meant != NULL && !bytes_equal(meant->text, token->text)) {
                return NULL;
            }
            meant = token;
        }
    }
    /* Nobody means c == c. */
    if (meant == NULL ||
        (token_in(site->at - 1, "== !=") && bytes_equal(site->at[-2].text, meant->text))) {
        return NULL;
    }
    return arena_printf(site->arena, "%s is not declared here, but %s is, on line %zu. %s",
                        site_word(site, site->at), site_word(site, meant), meant->line,
                        "Use that name, or declare this one.");
}

const char *search_misspelt_function(const Site *site) {
    if (dlsym(RTLD_DEFAULT, site_word(site, site->at)) != NULL) {
        return NULL; /* the C library has it, and only its header is missing */
    }
    const char *meant = meant_among(site->at, LIBRARY);
    for (size_t i = 0; i < site->outline->count; i++) {
        const char *name = site->outline->items[i].name;
        if (token_is(site->at, name)) {
            return NULL;
        }
        if (is_slip_for(site->at->text, bytes_of(name)) && g_str_is_ascii(name)) {
            meant = name;
        }
    }
    return meant != NULL && is_named(site) ? say_meant(site, site->at, meant) : NULL;
}

const char *search_scope(const Site *site) {
    const Definition *function = site->function;
    const Token *declared = function != NULL && is_named(site)
                                ? find_declaration(site, site->at, function->first, function->last)
                                : NULL;
    if (declared == NULL || declared == site->at) {
        return NULL;
    }
    return arena_printf(site->arena,
                        declared < site->at
                            ? "The %s of line %zu exists only inside the loop or { } that declares "
                              "it. To use it here, declare it before that."
                            : "%s is not declared until line %zu. Declare a name before using it.",
                        site_word(site, site->at), declared->line);
}

const char *search_other_function(const Site *site) {
    for (size_t i = 0; site->function != NULL && is_named(site) && i < site->outline->count; i++) {
        const Definition *other = &site->outline->items[i];
        if (other != site->function && !token_is(site->at, other->name) &&
            g_str_is_ascii(other->name) &&
            find_declaration(site, site->at, other->first, other->last) != NULL) {
            const char *name = site_word(site, site->at);
            return arena_printf(site->arena,
                                "%s is not declared here, and the %s of %s belongs to that "
                                "function alone. Use one of this function's names, declare it, or "
                                "pass it as an argument.",
                                name, name, other->name);
        }
    }
    return NULL;
}

const char *search_first_declaration(const Site *site) {
    const Definition *function = site->function;
    if (function == NULL || function->open == NULL || site->at < function->open) {
        return NULL;
    }
    const Token *first = find_declaration(site, site->at, function->first, site->at);
    if (first == NULL) {
        return NULL;
    }
    return arena_printf(site->arena,
                        "%s is declared already%s. Declare it once, and afterwards use it without "
                        "a type; a second variable needs another name.",
                        site_word(site, first),
                        first < function->open ? ", as a parameter" : " in this function");
}

const char *search_late_function(const Site *site) {
    const Token *first = site->outline->tokens.items;
    while (first < site->at && !bytes_equal(first->text, site->at->text)) {
        first++;
    }
    const Definition *caller = outline_find(site->outline, first->line, first->column);
    if (first == site->at || caller == NULL || !token_is(first + 1, "(") ||
        is_declared_at(site, first)) {
        return NULL;
    }
    return arena_printf(site->arena,
                        "%s is called on line %zu, before it is declared. Move it above that "
                        "function, or put its heading and a ; there.",
                        site_word(site, first), first->line);
}

/* gcc points at the function's name, and clang into its arguments. */
const char *search_heading(const Site *site) {
    const Token *name = is_named(site)
                            ? site->at
                            : site_step(site, list_start(site, site_step(site, site->at, -1)), -2);
    for (size_t i = 0; i < site->outline->count; i++) {
        const Definition *function = &site->outline->items[i];
        if (token_is(name, function->name)) {
            return arena_printf(site->arena,
                                "A call needs one argument for each parameter in the heading of "
                                "%s, on line %zu.",
                                site_word(site, name), function->first->line);
        }
    }
    return NULL;
}

const char *search_struct(const Site *site) {
    for (const Token *token = site->outline->tokens.items; token + 1 < site->at; token++) {
        if (token_is(token, "struct") && bytes_equal(token[1].text, site->at->text)) {
            return arena_printf(site->arena, "Without a typedef, the type is called struct %s.",
                                site_word(site, site->at));
        }
    }
    return NULL;
}

/* The compiler points at the macro's name, or just past it. */
const char *search_macro(const Site *site) {
    for (const Token *token = site->outline->tokens.items; token < site->at; token++) {
        Tokens line =
            token_directs(token, "define") ? tokenize_all(site->arena, token->text) : (Tokens){0};
        if (line.count < 4 || token_is(&line.items[3], "(") ||
            (!bytes_equal(line.items[2].text, site->at->text) &&
             !bytes_equal(line.items[2].text, site->at[-1].text))) {
            continue;
        }
        bool has_equals = token_is(&line.items[3], "=");
        if (has_equals || token_is(&line.items[line.count - 1], ";")) {
            return arena_printf(
                site->arena,
                "The #define on line %zu puts its %s here too. Write it as in #define SIZE 10.",
                token->line, has_equals ? "=" : ";");
        }
    }
    return NULL;
}
