#include "handout/streams.h"

#include "case/comparison.h"
#include "yaml/write.h"

const Node *content_node(Arena *arena, Bytes content) {
    bool is_text = g_utf8_validate_len(content.data, content.size, NULL);
    return is_text ? node_quoted(arena, content) : node_binary(arena, content);
}

const Node *expected_node(Arena *arena, const Case *item, const Value *expected) {
    if (expected->kind != VALUE_STRING) {
        return NULL;
    }
    bool is_binary = comparison_of_text(item, PART_FILES, expected).text == TEXT_BYTES;
    return (is_binary ? node_binary : node_quoted)(arena, value_bytes(expected));
}

const Node *written_node(Arena *arena, const Case *item, const Value *expected) {
    if (expected->kind == VALUE_UNSET) {
        Node *map = node_new(arena, NODE_MAP);
        node_put(arena, map, "by", node_plain(arena, "check"));
        return map;
    }
    const Node *content = expected_node(arena, item, expected);
    return content != NULL ? content : node_plain(arena, "null");
}

/* Content is never copied while the spec is read, so its address tells its file. */
static bool is_given(const Case *item, Bytes content) {
    bool is = false;
    for (const Call *call = item->calls; call < item->calls + item->call_count; call++) {
        is |= call->input.data == content.data;
        for (size_t i = 0; i < call->input_files.count; i++) {
            is |= call->input_files.items[i].content.data == content.data;
        }
    }
    return is;
}

bool content_is_visible(const Assignment *assignment, Bytes content) {
    bool is = false;
    for (size_t s = 0; s < assignment->step_count; s++) {
        const Step *step = &assignment->steps[s];
        for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
            for (size_t i = 0; group->feedback == FEEDBACK_FULL && i < group->case_count; i++) {
                is |= is_given(&group->cases[i], content);
            }
        }
    }
    return is;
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
        {comparison->is_absolute ? "within" : "tolerance",
         comparison->tolerance >= 0 ? tolerance : NULL},
        {"prompts", comparison->ignore_prompts ? "ignore" : NULL},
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
