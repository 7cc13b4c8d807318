#include "handout/streams.h"

#include "yaml/write.h"

const Node *content_node(Arena *arena, Bytes content) {
    return node_quoted(arena, content);
}

const Node *comparison_node(Arena *arena, const Comparison *comparison) {
    static const char *const MODES[] = {[TEXT_TRIMMED] = "trimmed",
                                        [TEXT_EXACT] = "exact",
                                        [TEXT_TOKENS] = "tokens",
                                        [TEXT_PATTERN] = "pattern"};
    char tolerance[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_dtostr(tolerance, sizeof tolerance, comparison->tolerance);
    const char *settings[][2] = {
        {"text", MODES[comparison->text]},
        {"ignore_case", comparison->ignore_case ? "true" : NULL},
        {"any_order", comparison->any_order ? "true" : NULL},
        {"tolerance", comparison->tolerance >= 0 ? tolerance : NULL},
        {"whole_numbers", comparison->whole_numbers == WHOLE_EXACT ? "exact" : NULL},
    };
    Node *map = node_new(arena, NODE_MAP);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (settings[i][1] != NULL) {
            node_put(arena, map, settings[i][0], node_plain(arena, settings[i][1]));
        }
    }
    return map->count > 0 ? map : NULL;
}
