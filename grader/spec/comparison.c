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

bool comparison_read(const Node *node, Comparison *comparison, GError **error) {
    if (node != NULL && node->kind == NODE_SCALAR) {
        const Node *key = &(Node){.text = bytes_of("text")};
        Node map = {.kind = NODE_MAP, .keys = &key, .items = &node, .count = 1};
        return read_text_mode(&map, "text", &comparison->text, error);
    }
    const Node *tolerance = setting(node, "tolerance");
    return setting_keys(node, WORDS("text", "ignore_case", "tolerance", "any_order"), NULL,
                        error) &&
           read_text_mode(node, "text", &comparison->text, error) &&
           setting_bool(node, "ignore_case", &comparison->ignore_case, error) &&
           setting_bool(node, "any_order", &comparison->any_order, error) &&
           (tolerance == NULL ||
            (node_number(tolerance, &comparison->tolerance, NULL) &&
             isfinite(comparison->tolerance) && comparison->tolerance >= 0) ||
            node_fail_wanted(tolerance, "a tolerance of 0 or more", error));
}
