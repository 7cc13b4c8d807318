#include "compile/tokens.h"

/* One group for each TokenKind, in order, after comments. Possessive, so that time is linear. */
static const char PATTERN[] =
    "(?s)^\\xef\\xbb\\xbf|(?<comment>/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?|//(?:\\\\\\r?\\n|[^\\n])*+)"
    "|([A-Za-z_$\\x80-\\xff][\\w$\\x80-\\xff]*+)"
    "|(\\.?\\d(?:[eEpP][-+]|[\\w.])*+)"
    "|('(?:\\\\\\r?.|[^'\\n])*+'?)"
    "|(\"(?:\\\\\\r?.|[^\"\\n])*+\"?)"
    "|(<<=|>>=|\\.\\.\\.|->|\\+\\+|--|<<|>>|&&|\\|\\||[-+*/%&|^<>=!]=|[^\\s#])"
    "|(#(?:\\\\\\r?\\n|(?&comment)|(?5)|[^\\n])*+)";

enum { FIRST_TOKEN_GROUP = 2 };

Tokens tokenize(Arena *arena, Bytes source) {
    g_autoptr(GRegex) regex = g_regex_new(PATTERN, G_REGEX_RAW, 0, NULL);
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
