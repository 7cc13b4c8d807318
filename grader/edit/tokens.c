/* The edits of single tokens, and those that drop something. This walks each function statement by
 * statement. That takes no more than the keywords and brackets, because a wrong guess only makes an
 * edit that does not compile. */
#include "edit/kinds.h"

#include "source/outline.h"

#include <inttypes.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    Arena *arena;
    Edits *edits; /* NULL in code that no case can reach */
    const File *file;
    const Token *end; /* the function's closing brace */
    bool may_spin;
} TokenWalk;

static bool is_among(const Token *token, const char *const *words) {
    while (*words != NULL && !token_is(token, *words)) {
        words++;
    }
    return *words != NULL;
}

static Edit *add_edit(const TokenWalk *walk, const Token *first, const Token *last,
                      const char *replacement, EditCost cost) {
    Bytes old = {first->text.data, (size_t)(last->text.data + last->text.size - first->text.data)};
    g_autofree char *line_feeds = g_strnfill(last->line - first->line, '\n');
    Edit *edit = ARENA_PUSH(walk->arena, walk->edits->items, walk->edits->count);
    *edit = (Edit){walk->file,  old,  arena_printf(walk->arena, "%s%s", replacement, line_feeds),
                   first->line, cost, .may_spin = walk->may_spin};
    return edit;
}

static Edit *add_mutant(const TokenWalk *walk, const Token *first, const Token *last,
                        const char *replacement, EditCost cost) {
    Edit *edit = add_edit(walk, first, last, replacement, cost);
    edit->is_mutant = true;
    return edit;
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

/* The first replacement of each is a mutant. An operator that is unary has only the empty one. */
static const struct {
    const char *from, *to[6];
    bool is_ambiguous; /* it is also a sign, or is used with pointers */
} OPERATORS[] = {
    {"<", {"<=", ">", "!=", ">=", "=="}, false},
    {"<=", {"<", ">=", "==", ">", "!="}, false},
    {">", {">=", "<", "!=", "<=", "=="}, false},
    {">=", {">", "<=", "==", "<", "!="}, false},
    {"==", {"!=", ">=", "<=", "=", ">", "<"}, false},
    {"!=", {"==", "<", ">"}, false},
    {"&&", {"||"}, false},
    {"||", {"&&"}, false},
    {"++", {"--"}, false},
    {"--", {"++"}, false},
    {"+=", {"-=", "=", "*="}, false},
    {"-=", {"+=", "="}, false},
    {"*=", {"+=", "/=", "="}, false},
    {"/=", {"*=", "%="}, false},
    {"%=", {"/="}, false},
    {"|=", {"&=", "^="}, false},
    {"&=", {"|="}, false},
    {"^=", {"|="}, false},
    {"<<", {">>"}, false},
    {">>", {"<<"}, false},
    {"/", {"*", "%"}, false},
    {"%", {"/"}, false},
    {"true", {"false"}, false},
    {"false", {"true"}, false},
    {"|", {"&", "^", "||"}, false},
    {"^", {"|", "*"}, false},
    {"!", {""}, false},
    {"~", {""}, false},
    {"+", {"-", "*"}, true},
    {"-", {"+"}, true},
    {"*", {"+", "/", "-"}, true},
    {"&", {"|", "&&"}, true},
};

static void edit_operator(const TokenWalk *walk, const Token *token, bool is_in_condition) {
    for (size_t i = 0; i < G_N_ELEMENTS(OPERATORS); i++) {
        const char *const *to = OPERATORS[i].to;
        if (!token_is(token, OPERATORS[i].from) ||
            (OPERATORS[i].is_ambiguous && !is_binary(token))) {
            continue;
        }
        add_mutant(walk, token, token, *to,
                   token_in(token, "< <= > >=") ? COST_OFTEN : COST_COMMON);
        for (size_t n = 1; n < G_N_ELEMENTS(OPERATORS[i].to) && to[n] != NULL; n++) {
            add_edit(walk, token, token, to[n], n < 3 ? COST_SOMETIMES : COST_SELDOM);
        }
    }
    if (token_is(token, "-") && !is_binary(token)) {
        add_mutant(walk, token, token, "", COST_COMMON);
    }
    if (token_is(token, "=")) {
        add_edit(walk, token, token,
                 is_in_condition ? "==" : "+=", is_in_condition ? COST_OFTEN : COST_SOMETIMES);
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
static void drop_conditions(const TokenWalk *walk, const Token *sign, const Token *first,
                            const Token *end) {
    const Token *before = past_operand(sign, -1, first - 1);
    if (!bytes_equal(before->text, sign->text)) {
        add_mutant(walk, before + 1, &(Token){.text = {sign[1].text.data, 0}, .line = sign[1].line},
                   "", COST_SOMETIMES);
    }
    Token gap = {.text = {sign[-1].text.data + sign[-1].text.size, 0}, .line = sign[-1].line};
    add_mutant(walk, &gap, past_operand(sign, 1, end) - 1, "", COST_SOMETIMES);
}

/* More room than is needed does no harm, so the size of an allocation only shrinks. */
static void edit_number(const TokenWalk *walk, const Token *token, bool is_room) {
    const char *text = arena_bytes(walk->arena, token->text).data;
    char *suffix = NULL;
    uint64_t number = g_ascii_strtoull(text, &suffix, 0);
    if (suffix[strspn(suffix, "uUlL")] != '\0') {
        add_mutant(walk, token, token, arena_printf(walk->arena, "(%s + 1)", text), COST_SELDOM);
        add_edit(walk, token, token, arena_printf(walk->arena, "(%s - 1)", text), COST_SELDOM);
        return;
    }
    add_edit(walk, token, token, arena_printf(walk->arena, "%" PRIu64 "%s", number + 1, suffix),
             COST_COMMON)
        ->is_mutant = !is_room;
    if (number > 0) {
        add_mutant(walk, token, token,
                   arena_printf(walk->arena, "%" PRIu64 "%s", number - 1, suffix), COST_COMMON);
    }
    if (number > 1) {
        add_edit(walk, token, token, number > 2 ? "1" : "0", COST_SELDOM);
    }
}

static bool is_declaration(const Token *first) {
    return first->kind == TOKEN_WORD && !is_among(first, WORDS("return", "goto")) &&
           (first[1].kind == TOKEN_WORD || token_is(&first[1], "*"));
}

/* Returns whether the tokens call an allocator. */
static bool edit_tokens(const TokenWalk *walk, const Token *first, const Token *end) {
    bool allocates = false;
    bool is_in_declarator = is_declaration(first); /* whose numbers are the sizes of buffers */
    for (const Token *token = first; token < end && walk->edits != NULL; token++) {
        allocates |= is_among(token, WORDS("malloc", "calloc", "realloc", "strdup", "strndup"));
        is_in_declarator &= !token_is(token, "=");
        if (is_in_declarator) {
            continue;
        }
        if (token->kind == TOKEN_NUMBER) {
            edit_number(walk, token, allocates);
        } else if (token->kind == TOKEN_CHAR) {
            add_mutant(walk, token, token, token_is(token, "'?'") ? "'!'" : "'?'", COST_SELDOM);
        } else {
            edit_operator(walk, token, token_in(first - 2, "if while"));
        }
        if (is_among(token, WORDS("&&", "||")) && token > first) {
            drop_conditions(walk, token, first, end);
        }
    }
    return allocates;
}

/* The first `text` from `token` on that is outside any brackets opened since, or the end. */
static const Token *find(const TokenWalk *walk, const Token *token, const char *text) {
    for (int depth = 0; token < walk->end && (depth > 0 || !token_is(token, text)); token++) {
        depth += depth_change(token);
    }
    return token;
}

static bool tests_for_null(const Token *first, const Token *end) {
    return token_is(first, "!") || (token_is(end - 2, "==") && token_is(end - 1, "NULL"));
}

static const Token *walk_statement(TokenWalk walk, const Token *first, bool *allocated);

/* `if`, `switch`, a loop, or a macro that is used like one. */
static const Token *walk_control(TokenWalk walk, const Token *keyword, bool *allocated) {
    const Token *first = keyword + 2;
    const Token *close = find(&walk, first, ")");
    TokenWalk heading = walk;
    heading.may_spin |= is_among(keyword, WORDS("for", "while"));
    *allocated |= edit_tokens(&heading, first, close);
    /* No case can make an allocation fail. */
    if (*allocated && token_is(keyword, "if") && tests_for_null(first, close)) {
        walk.edits = NULL;
    }
    walk.may_spin |= token_is(keyword, "while");
    *allocated = false;
    return walk_statement(walk, close + 1, allocated);
}

static const Token *walk_simple(const TokenWalk *walk, const Token *first, bool *allocated) {
    const Token *last = find(walk, first, ";");
    *allocated = false;
    if (token_is(first, "assert") || last == walk->end || last == first) {
        return last + 1;
    }
    /* Without its final return, a function gives whatever a register happens to hold. */
    bool is_final_return = token_is(first, "return") && last + 1 == walk->end;
    if (walk->edits != NULL && !is_declaration(first) && !is_final_return) {
        bool prints = token_in(first, "printf puts");
        add_mutant(walk, first, last, ";", prints ? COST_COMMON : COST_SOMETIMES)->is_text = prints;
    }
    *allocated = edit_tokens(walk, first, last);
    return last + 1;
}

/* Returns the token after it. `allocated` tells whether the latest statement called an allocator.
 */
static const Token *walk_statement(TokenWalk walk, const Token *first, bool *allocated) {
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

void edits_of_tokens(Arena *arena, Edits *edits, const File *file) {
    Outline outline = outline_read(arena, file->content);
    for (size_t i = 0; i < outline.count; i++) {
        bool allocated = false;
        TokenWalk walk = {arena, edits, file, outline.items[i].last, false};
        walk_statement(walk, outline.items[i].open, &allocated);
    }
}
