#include "source/tokens.h"

/* After the comments, each pattern has one group for each TokenKind, in the enum's order. The
 * quantifiers are possessive (*+), so that matching takes linear time on any input. */
#define COMMENT "(?<comment>/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?|//(?:\\\\\\r?\\n|[^\\n])*+)"
#define WORD "([A-Za-z_$\\x80-\\xff][\\w$\\x80-\\xff]*+)"
#define NUMBER "(\\.?\\d(?:[eEpP][-+]|[\\w.])*+)"
#define CHAR "('(?:\\\\\\r?.|[^'\\n])*+'?)"
#define STRING "(?<string>\"(?:\\\\\\r?.|[^\"\\n])*+\"?)"
#define OPERATOR "<<=|>>=|\\.\\.\\.|->|\\+\\+|--|<<|>>|&&|\\|\\||[-+*/%&|^<>=!]="
#define DIRECTIVE "(#(?:\\\\\\r?\\n|(?&comment)|(?&string)|[^\\n])*+)"
#define COMMON "(?s)^\\xef\\xbb\\xbf|" COMMENT "|" WORD "|" NUMBER "|" CHAR "|" STRING

enum { FIRST_TOKEN_GROUP = 2 };

/* The pattern is compiled once, into `*regex`. */
static Tokens split(Arena *arena, Bytes source, const char *pattern, GRegex **regex) {
    if (g_once_init_enter(regex)) {
        g_once_init_leave(regex, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    }
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(*regex, source.data, (gssize)source.size, 0, 0, &match, NULL);
    Tokens tokens = {0};
    size_t line = 1;
    size_t line_start = 0;
    for (size_t counted = 0; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int group = g_match_info_get_match_count(match) - 1;
        int start = 0;
        int end = 0;
        if (group < FIRST_TOKEN_GROUP || !g_match_info_fetch_pos(match, 0, &start, &end)) {
            continue;
        }
        for (; counted < (size_t)start; counted++) {
            if (source.data[counted] == '\n') {
                line++;
                line_start = counted + 1;
            }
        }
        *ARENA_PUSH(arena, tokens.items, tokens.count) =
            (Token){(TokenKind)(group - FIRST_TOKEN_GROUP),
                    {source.data + start, (size_t)(end - start)},
                    line,
                    counted - line_start + 1};
    }
    return tokens;
}

Tokens tokenize(Arena *arena, Bytes source) {
    static GRegex *regex;
    return split(arena, source, COMMON "|(" OPERATOR "|[^\\s#])|" DIRECTIVE, &regex);
}

Tokens tokenize_all(Arena *arena, Bytes source) {
    static GRegex *regex;
    return split(arena, source, COMMON "|(" OPERATOR "|\\S)", &regex);
}

static bool is_listed(Bytes text, const char *list) {
    for (const char *item = list; *item != '\0'; item += *item == ' ' ? 1 : 0) {
        size_t size = strcspn(item, " ");
        if (bytes_equal(text, (Bytes){item, size})) {
            return true;
        }
        item += size;
    }
    return false;
}

bool token_in(const Token *token, const char *list) {
    return is_listed(token->text, list);
}

bool token_directs(const Token *token, const char *list) {
    if (token->kind != TOKEN_DIRECTIVE) {
        return false;
    }
    Bytes name = {token->text.data + 1, 0};
    const char *end = token->text.data + token->text.size;
    while (name.data < end && g_ascii_isspace(*name.data)) {
        name.data++;
    }
    while (name.data + name.size < end && g_ascii_isalpha(name.data[name.size])) {
        name.size++;
    }
    return is_listed(name, list);
}
