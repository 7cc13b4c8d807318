#include "advice/braces.h"

enum { MOST_BRACES = 400, TAB_WIDTH = 4, MOST_ASKEW = 1 };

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

/* How many pairs do not line up once `odd` is left out; MOST_BRACES if the rest are not one block.
 */
static size_t count_askew(const Brace *braces, size_t count, const Brace *odd) {
    const Brace *open[MOST_BRACES];
    size_t depth = 0;
    size_t askew = 0;
    const Brace *last = &braces[count - (odd == &braces[count - 1] && count > 1 ? 2 : 1)];
    for (const Brace *brace = braces; brace < braces + count; brace++) {
        if (brace == odd) {
            continue;
        }
        if (token_is(brace->token, "{")) {
            open[depth++] = brace;
        } else if (depth == 0 || (depth == 1 && open[0] == braces && brace != last)) {
            return MOST_BRACES;
        } else {
            askew += is_askew(open[--depth], brace) ? 1 : 0;
        }
    }
    return depth == 0 ? askew : MOST_BRACES;
}

/* In a row of } with nothing between them, it makes no difference which is the odd one. */
static bool is_same_run(const Token *first, const Token *last) {
    while (first != NULL && first <= last && token_is(first, "}")) {
        first++;
    }
    return first != NULL && first > last;
}

const Token *braces_odd_one(const Token *first, const Token *last) {
    Brace braces[MOST_BRACES];
    size_t count = collect(first, last, braces);
    const Token *odd = NULL;
    size_t least = MOST_ASKEW + 1;
    for (size_t i = 0; count < MOST_BRACES && i < count; i++) {
        size_t askew = count_askew(braces, count, &braces[i]);
        if (askew < least) {
            odd = braces[i].token;
            least = askew;
        } else if (askew == least && !is_same_run(odd, braces[i].token)) {
            odd = NULL;
        }
    }
    return odd;
}
