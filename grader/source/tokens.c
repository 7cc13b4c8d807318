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

static Tokens split(Arena *arena, Bytes source, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(regex, source.data, (gssize)source.size, 0, 0, &match, NULL);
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
    return split(arena, source, COMMON "|(" OPERATOR "|[^\\s#])|" DIRECTIVE);
}

Tokens tokenize_all(Arena *arena, Bytes source) {
    return split(arena, source, COMMON "|(" OPERATOR "|\\S)");
}
