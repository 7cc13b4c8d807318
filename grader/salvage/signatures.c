#include "salvage/signatures.h"

/* How a value is passed. */
typedef enum {
    PASSED_UNKNOWN,
    PASSED_NOT,
    PASSED_AS_INT,
    PASSED_AS_LONG,
    PASSED_AS_FLOAT,
    PASSED_AS_DOUBLE,
    PASSED_AS_POINTER,
} Passing;

typedef struct {
    Passing *items; /* the result, then each parameter; none if the heading is not a plain one */
    size_t count;
} Passings;

static Passing passing_of(const Token *first, const Token *end) {
    static const char *const WORDS[] = {
        [PASSED_NOT] = "void",
        [PASSED_AS_INT] = "int char short signed unsigned bool _Bool",
        [PASSED_AS_LONG] = "long",
        [PASSED_AS_FLOAT] = "float",
        [PASSED_AS_DOUBLE] = "double",
        [PASSED_AS_POINTER] = "* ["};
    Passing passing = PASSED_UNKNOWN;
    for (const Token *token = first; token < end; token++) {
        for (Passing each = passing + 1; each <= PASSED_AS_POINTER; each++) {
            passing = token_in(token, WORDS[each]) ? each : passing;
        }
    }
    return passing;
}

static Passings passings_of(Arena *arena, const Token *first, const Token *end, const char *name) {
    Passings all = {0};
    const Token *start = first;
    for (const Token *token = first; token < end; token++) {
        bool opens = token > first && token_is(token - 1, name) && all.count == 0;
        if (token_in(token, "... ; static") || (token_is(token, "(") && !opens)) {
            return (Passings){0};
        }
        if (token_in(token, "( , )")) {
            Passing passing = passing_of(start, token);
            if (opens || (token > start && passing != PASSED_NOT)) {
                *ARENA_PUSH(arena, all.items, all.count) = passing;
            }
            start = token + 1;
        }
    }
    return all;
}

static bool cannot_be_called(Arena *arena, const Definition *definition, const char *declaration) {
    Tokens tokens = tokenize(arena, bytes_of(declaration));
    Passings wanted =
        passings_of(arena, tokens.items, tokens.items + tokens.count, definition->name);
    Passings own = passings_of(arena, definition->first, definition->open, definition->name);
    if (wanted.count == 0 || own.count == 0) {
        return false;
    }
    /* A function that takes nothing misreads nothing, and nobody reads a result that is not due. */
    bool clashes = own.count != wanted.count && own.count > 1;
    for (size_t i = wanted.items[0] == PASSED_NOT ? 1 : 0; i < MIN(own.count, wanted.count); i++) {
        clashes |= own.items[i] != PASSED_UNKNOWN && wanted.items[i] != PASSED_UNKNOWN &&
                   own.items[i] != wanted.items[i];
    }
    return clashes;
}

/* A macro such as `#define int long` changes what a heading says. */
static bool redefines_types(const Outline *outline) {
    for (size_t i = 0; i < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        g_autofree char *text =
            token_directs(token, "define") ? g_strndup(token->text.data, token->text.size) : NULL;
        if (text != NULL && g_regex_match_simple("define\\s+(int|long|float|double|char|void)\\b",
                                                 text, G_REGEX_RAW, 0)) {
            return true;
        }
    }
    return false;
}

const Definition *signature_misfit(Arena *arena, const Outline *outline, const char *name,
                                   const char *declaration) {
    const Definition *misfit = NULL;
    for (size_t i = 0; i < outline->count; i++) {
        if (strcmp(outline->items[i].name, name) != 0) {
            continue;
        }
        /* Of several, in the branches of an #if, the one that fits may be the one that counts. */
        if (!cannot_be_called(arena, &outline->items[i], declaration)) {
            return NULL;
        }
        misfit = &outline->items[i];
    }
    return misfit != NULL && !redefines_types(outline) ? misfit : NULL;
}
