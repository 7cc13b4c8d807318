#include "advice/braces.h"

enum { MOST_BRACES = 400, TAB_WIDTH = 4 };

typedef struct {
    const Token *token;
    size_t column;      /* as an editor shows it */
    size_t indentation; /* of its line, or for a { of the line on which its statement starts */
    bool starts_line;
} Brace;

static size_t shown_column(const Token *token) {
    size_t column = 0;
    for (const char *at = token->text.data - (token->column - 1); at < token->text.data; at++) {
        column += *at == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
    }
    return column;
}

/* Returns MOST_BRACES if there are too many. */
static size_t collect(const Token *first, const Token *last, Brace *braces) {
    size_t count = 0;
    const Token *leader = first;
    int parentheses = 0;
    for (const Token *token = first; token <= last && count < MOST_BRACES; token++) {
        bool starts_line = token > first && token->line > token[-1].line;
        int step = token_brace_step(token);
        if (starts_line && parentheses <= 0 && step <= 0) {
            leader = token;
        }
        parentheses += (int)token_is(token, "(") - (int)token_is(token, ")");
        if (step != 0) {
            braces[count++] =
                (Brace){token, shown_column(token), shown_column(leader), starts_line};
            parentheses = 0;
        }
    }
    return count;
}

static bool is_askew(const Brace *open, const Brace *close) {
    return close->starts_line && close->column != open->indentation &&
           close->column != open->column;
}

/* Whether the braces but `odd` make one block, in which every pair lines up. */
static bool line_up_without(const Brace *braces, size_t count, const Brace *odd) {
    const Brace *open[MOST_BRACES];
    size_t depth = 0;
    const Brace *last = &braces[count - (odd == &braces[count - 1] && count > 1 ? 2 : 1)];
    for (const Brace *brace = braces; brace < braces + count; brace++) {
        if (brace == odd) {
            continue;
        }
        if (token_is(brace->token, "{")) {
            open[depth++] = brace;
        } else if (depth == 0 || is_askew(open[--depth], brace) ||
                   (open[depth] == braces && brace != last)) {
            return false;
        }
    }
    return depth == 0;
}

/* In a row of } with nothing between them, it makes no difference which is the odd one. */
static bool is_same_run(const Token *first, const Token *last) {
    while (first <= last && token_is(first, "}")) {
        first++;
    }
    return first > last;
}

const Token *braces_odd_one(const Token *first, const Token *last) {
    Brace braces[MOST_BRACES];
    size_t count = collect(first, last, braces);
    const Token *odd = NULL;
    for (size_t i = 0; count < MOST_BRACES && i < count; i++) {
        if (line_up_without(braces, count, &braces[i])) {
            if (odd != NULL && !is_same_run(odd, braces[i].token)) {
                return NULL;
            }
            odd = braces[i].token;
        }
    }
    return odd;
}
