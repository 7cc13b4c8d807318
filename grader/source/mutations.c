/* Walks each function statement by statement. That takes no more than the keywords and brackets,
 * because a wrong guess only makes a mutant that does not compile. */
#include "source/mutations.h"

#include "source/outline.h"

#include <inttypes.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    Arena *arena;
    Mutations *mutations; /* NULL in code that no case can reach */
    const File *file;
    const Token *end; /* the function's closing brace */
    bool may_spin;
} MutationWalk;

static bool is_among(const Token *token, const char *const *words) {
    while (*words != NULL && !token_is(token, *words)) {
        words++;
    }
    return *words != NULL;
}

static void add(const MutationWalk *walk, const Token *first, const Token *last,
                const char *replacement) {
    Bytes old = {first->text.data, (size_t)(last->text.data + last->text.size - first->text.data)};
    g_autofree char *line_feeds = g_strnfill(last->line - first->line, '\n');
    *ARENA_PUSH(walk->arena, walk->mutations->items, walk->mutations->count) =
        (Mutation){walk->file, old, arena_printf(walk->arena, "%s%s", replacement, line_feeds),
                   first->line, walk->may_spin};
}

static bool is_binary(const Token *sign) {
    const Token *before = sign - 1;
    bool follows_operand = before->kind == TOKEN_PUNCTUATOR
                               ? is_among(before, WORDS(")", "]", "++", "--"))
                               : !is_among(before, WORDS("return", "sizeof", "case"));
    /* In `Node *next` and `(int *) &n`, the signs are spaced on one side only. */
    bool is_even = g_ascii_isspace(sign->text.data[-1]) == g_ascii_isspace(sign->text.data[1]);
    return follows_operand && (is_even || is_among(sign, WORDS("+", "-")));
}

static void mutate_operator(const MutationWalk *walk, const Token *token) {
    static const char *const ANYWHERE[][2] = {
        {"<", "<="},  {"<=", "<"},  {">", ">="},       {">=", ">"},       {"==", "!="},
        {"!=", "=="}, {"&&", "||"}, {"||", "&&"},      {"++", "--"},      {"--", "++"},
        {"+=", "-="}, {"-=", "+="}, {"*=", "+="},      {"/=", "*="},      {"%=", "/="},
        {"|=", "&="}, {"&=", "|="}, {"^=", "|="},      {"<<", ">>"},      {">>", "<<"},
        {"/", "*"},   {"%", "/"},   {"true", "false"}, {"false", "true"}, {"|", "&"},
        {"^", "|"},   {"!", ""},    {"~", ""},
    };
    static const char *const BINARY[][2] = {{"+", "-"}, {"-", "+"}, {"*", "+"}, {"&", "|"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ANYWHERE); i++) {
        if (token_is(token, ANYWHERE[i][0])) {
            add(walk, token, token, ANYWHERE[i][1]);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(BINARY); i++) {
        if (token_is(token, BINARY[i][0]) && is_binary(token)) {
            add(walk, token, token, BINARY[i][1]);
        }
    }
    if (token_is(token, "-") && !is_binary(token)) {
        add(walk, token, token, "");
    }
}

static int depth_change(const Token *token) {
    return is_among(token, WORDS("(", "[", "{")) - is_among(token, WORDS(")", "]", "}"));
}

/* The token past the operand on one side of `sign`, which is && or ||. `step` is 1 or -1. */
static const Token *past_operand(const Token *sign, int step, const Token *limit) {
    const Token *token = sign + step;
    for (int depth = 0; token != limit; token += step) {
        depth += step * depth_change(token);
        bool ends = bytes_equal(token->text, sign->text) ||
                    is_among(token, WORDS("||", "?", ":", ",", ";", "=", "return"));
        if (depth < 0 || (depth == 0 && ends)) {
            break;
        }
    }
    return token;
}

/* Each condition of a chain is forgotten in turn, with the space that would be left over. */
static void drop_conditions(const MutationWalk *walk, const Token *sign, const Token *first,
                            const Token *end) {
    const Token *before = past_operand(sign, -1, first - 1);
    if (!bytes_equal(before->text, sign->text)) {
        add(walk, before + 1, &(Token){.text = {sign[1].text.data, 0}, .line = sign[1].line}, "");
    }
    Token gap = {.text = {sign[-1].text.data + sign[-1].text.size, 0}, .line = sign[-1].line};
    add(walk, &gap, past_operand(sign, 1, end) - 1, "");
}

/* More room than is needed does no harm, so the size of an allocation only shrinks. */
static void mutate_number(const MutationWalk *walk, const Token *token, bool is_room) {
    const char *text = arena_bytes(walk->arena, token->text).data;
    char *suffix = NULL;
    uint64_t number = g_ascii_strtoull(text, &suffix, 0);
    if (suffix[strspn(suffix, "uUlL")] != '\0') {
        add(walk, token, token, arena_printf(walk->arena, "(%s + 1)", text));
        return;
    }
    if (!is_room) {
        add(walk, token, token, arena_printf(walk->arena, "%" PRIu64 "%s", number + 1, suffix));
    }
    if (number > 0) {
        add(walk, token, token, arena_printf(walk->arena, "%" PRIu64 "%s", number - 1, suffix));
    }
}

static bool is_declaration(const Token *first) {
    return first->kind == TOKEN_WORD && !is_among(first, WORDS("return", "goto")) &&
           (first[1].kind == TOKEN_WORD || token_is(&first[1], "*"));
}

/* Returns whether the tokens call an allocator. */
static bool mutate_tokens(const MutationWalk *walk, const Token *first, const Token *end) {
    bool allocates = false;
    bool is_in_declarator = is_declaration(first); /* whose numbers are the sizes of buffers */
    for (const Token *token = first; token < end && walk->mutations != NULL; token++) {
        allocates |= is_among(token, WORDS("malloc", "calloc", "realloc", "strdup", "strndup"));
        is_in_declarator &= !token_is(token, "=");
        if (is_in_declarator) {
            continue;
        }
        if (token->kind == TOKEN_NUMBER) {
            mutate_number(walk, token, allocates);
        } else if (token->kind == TOKEN_CHAR) {
            add(walk, token, token, token_is(token, "'?'") ? "'!'" : "'?'");
        } else {
            mutate_operator(walk, token);
        }
        if (is_among(token, WORDS("&&", "||")) && token > first) {
            drop_conditions(walk, token, first, end);
        }
    }
    return allocates;
}

/* The first `text` from `token` on that is outside any brackets opened since, or the end. */
static const Token *find(const MutationWalk *walk, const Token *token, const char *text) {
    for (int depth = 0; token < walk->end && (depth > 0 || !token_is(token, text)); token++) {
        depth += depth_change(token);
    }
    return token;
}

static bool tests_for_null(const Token *first, const Token *end) {
    return token_is(first, "!") || (token_is(end - 2, "==") && token_is(end - 1, "NULL"));
}

static const Token *walk_statement(MutationWalk walk, const Token *first, bool *allocated);

/* `if`, `switch`, a loop, or a macro that is used like one. */
static const Token *walk_control(MutationWalk walk, const Token *keyword, bool *allocated) {
    const Token *first = keyword + 2;
    const Token *close = find(&walk, first, ")");
    MutationWalk heading = walk;
    heading.may_spin |= is_among(keyword, WORDS("for", "while"));
    *allocated |= mutate_tokens(&heading, first, close);
    /* No case can make an allocation fail. */
    if (*allocated && token_is(keyword, "if") && tests_for_null(first, close)) {
        walk.mutations = NULL;
    }
    walk.may_spin |= token_is(keyword, "while");
    *allocated = false;
    return walk_statement(walk, close + 1, allocated);
}

static const Token *walk_simple(const MutationWalk *walk, const Token *first, bool *allocated) {
    const Token *last = find(walk, first, ";");
    *allocated = false;
    if (token_is(first, "assert") || last == walk->end || last == first) {
        return last + 1;
    }
    /* Without its final return, a function gives whatever a register happens to hold. */
    bool is_final_return = token_is(first, "return") && last + 1 == walk->end;
    if (walk->mutations != NULL && !is_declaration(first) && !is_final_return) {
        add(walk, first, last, ";");
    }
    *allocated = mutate_tokens(walk, first, last);
    return last + 1;
}

/* Returns the token after it. `allocated` tells whether the latest statement called an allocator.
 */
static const Token *walk_statement(MutationWalk walk, const Token *first, bool *allocated) {
    if (first >= walk.end) {
        return walk.end;
    }
    if (token_is(first, "{")) {
        const Token *token = first + 1;
        while (token < walk.end && !token_is(token, "}")) {
            token = walk_statement(walk, token, allocated);
        }
        return token + 1;
    }
    if (first->kind == TOKEN_DIRECTIVE || token_is(first, "else")) {
        return first + 1;
    }
    if (token_is(first, "do")) {
        walk.may_spin = true;
        return walk_statement(walk, first + 1, allocated);
    }
    if (token_is(first, "case") || token_is(first + 1, ":")) {
        return find(&walk, first, ":") + 1;
    }
    if (token_is(first + 1, "(") && !token_is(first, "return")) {
        const Token *close = find(&walk, first + 2, ")");
        if (close < walk.end && (is_among(first, WORDS("if", "switch", "for", "while")) ||
                                 (first->kind == TOKEN_WORD && token_is(close + 1, "{")))) {
            return walk_control(walk, first, allocated);
        }
    }
    return walk_simple(&walk, first, allocated);
}

void mutations_add(Arena *arena, Mutations *mutations, const File *file) {
    Outline outline = outline_read(arena, file->content);
    for (size_t i = 0; i < outline.count; i++) {
        bool allocated = false;
        MutationWalk walk = {arena, mutations, file, outline.items[i].last, false};
        walk_statement(walk, outline.items[i].open, &allocated);
    }
}

Bytes mutation_apply(Arena *arena, const Mutation *mutation) {
    Bytes source = mutation->file->content;
    g_autoptr(GString) text = g_string_new_len(source.data, (gssize)source.size);
    gssize start = mutation->old.data - source.data;
    g_string_erase(text, start, (gssize)mutation->old.size);
    g_string_insert(text, start, mutation->replacement);
    return arena_bytes(arena, (Bytes){text->str, text->len});
}
