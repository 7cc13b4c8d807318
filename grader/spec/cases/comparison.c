/* The key `compare`. */
#include "spec/loader.h"

#include <math.h>

static bool read_text_mode(const Node *map, const char *key, TextMode *mode, GError **error) {
    size_t index = *mode;
    bool ok = setting_choice(map, key, WORDS("lines", "trimmed", "exact", "tokens", "pattern"),
                             &index, error);
    *mode = (TextMode)index;
    return ok;
}

static bool read_whole_numbers(const Node *map, WholeNumbers *whole, GError **error) {
    size_t index = SIZE_MAX;
    bool ok = setting_choice(map, "whole_numbers", WORDS("close", "exact"), &index, error);
    *whole = index != SIZE_MAX ? (WholeNumbers)(WHOLE_CLOSE + index) : *whole;
    return ok;
}

static bool read_prompts(const Node *map, bool *ignore, GError **error) {
    size_t index = *ignore;
    bool ok = setting_choice(map, "prompts", WORDS("compare", "ignore"), &index, error);
    *ignore = index == 1;
    return ok;
}

static bool read_tolerance(const Node *map, Comparison *comparison, GError **error) {
    const Node *within = setting(map, "within");
    const Node *tolerance = setting(map, "tolerance");
    if (within != NULL && tolerance != NULL) {
        return node_fail(within, error, "give 'within' or 'tolerance', not both");
    }
    const Node *node = within != NULL ? within : tolerance;
    comparison->is_absolute = node != NULL ? node == within : comparison->is_absolute;
    return node == NULL ||
           (node_number(node, &comparison->tolerance, NULL) && isfinite(comparison->tolerance) &&
            comparison->tolerance >= 0) ||
           node_fail_wanted(node, "a tolerance of 0 or more", error);
}

bool comparison_read(const Node *node, Comparison *comparison, GError **error) {
    if (node != NULL && node->kind == NODE_SCALAR) {
        const Node *key = &(Node){.text = bytes_of("text")};
        Node map = {.kind = NODE_MAP, .keys = &key, .items = &node, .count = 1};
        return read_text_mode(&map, "text", &comparison->text, error);
    }
    return setting_keys(node,
                        WORDS("text", "ignore_case", "tolerance", "within", "any_order",
                              "whole_numbers", "prompts"),
                        NULL, error) &&
           read_text_mode(node, "text", &comparison->text, error) &&
           setting_bool(node, "ignore_case", &comparison->ignore_case, error) &&
           setting_bool(node, "any_order", &comparison->any_order, error) &&
           read_whole_numbers(node, &comparison->whole_numbers, error) &&
           read_prompts(node, &comparison->ignore_prompts, error) &&
           read_tolerance(node, comparison, error);
}
