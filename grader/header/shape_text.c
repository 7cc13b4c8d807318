#include "header/shape_text.h"

#include "base/text.h"

#include <stdlib.h>

static const char SHAPE[] = "^\\s*(?:(out|inout|taken)\\b)?\\s*(?:(string|chars)\\b)?\\s*"
                            "((?:\\[[^][]*\\]\\s*)*+)(?:filled\\s*\\[([^][]*)\\])?\\s*$";
static const char LENGTH[] = "^\\s*(?:(\\d{1,9})|([A-Za-z_]\\w*)\\s*(?:\\*\\s*([A-Za-z_]\\w*))?\\s*"
                             "(?:([-+])\\s*(\\d{1,9}))?)\\s*$";
enum { GROUPS = 6 };

/* Gives each group of the pattern, "" if it took no part; or NULL. */
static const char **match(Arena *arena, const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    if (!g_regex_match(regex, text, 0, &found)) {
        return NULL;
    }
    const char **groups = ARENA_NEW(arena, const char *, GROUPS);
    for (int i = 0; i < GROUPS; i++) {
        char *group = g_match_info_fetch(found, i);
        groups[i] = group != NULL ? arena_own(arena, group, g_free) : "";
    }
    return groups;
}

static bool add_factor(Arena *arena, const Node *node, const Siblings *siblings, const char *name,
                       Extent *extent, GError **error) {
    int count = (int)sibling_count(siblings);
    const char **names = ARENA_NEW(arena, const char *, (size_t)count + 2);
    int first = siblings->record != NULL ? 0 : EXTENT_RESULT;
    for (int i = count - 1; i >= first; i--) {
        names[i - first] = sibling_name(siblings, i);
        if (strcmp(names[i - first], name) == 0) {
            extent->factors[extent->factor_count++] = i;
            return true;
        }
    }
    return node_fail_unknown(node, siblings->record != NULL ? "field" : "parameter", name, names,
                             error);
}

static bool parse_length(Arena *arena, const Node *node, const Siblings *siblings, const char *text,
                         Extent *extent, GError **error) {
    const char **groups = match(arena, LENGTH, text);
    if (groups == NULL) {
        return node_fail(node, error,
                         "[%s] is not a length: write a number, or one or two names multiplied, "
                         "plus or minus a number",
                         text_one_line(arena, bytes_of(text)));
    }
    const char *number = arena_printf(arena, "%s%s%s", groups[1], groups[4], groups[5]);
    *extent = (Extent){.is_given = true, .constant = strtol(number, NULL, 10)};
    for (int i = 2; i <= 3 && *groups[i] != '\0'; i++) {
        if (!add_factor(arena, node, siblings, groups[i], extent, error)) {
            return false;
        }
    }
    return true;
}

/* Without its quotes, YAML reads "[n]" as a list. */
static const char *shape_text(Arena *arena, const Node *node) {
    if (node->kind == NODE_LIST && node->count == 1 && node->items[0]->kind == NODE_SCALAR) {
        return arena_printf(arena, "[%s]", node->items[0]->text.data);
    }
    return node->kind == NODE_SCALAR ? node->text.data : "?";
}

bool shape_parse(Arena *arena, const Node *node, const Siblings *siblings, Shape *shape,
                 GError **error) {
    const char **groups = match(arena, SHAPE, shape_text(arena, node));
    if (groups == NULL) {
        return node_fail(
            node, error,
            "this is not a shape. Some shapes: \"[n]\", \"[rows][cols]\", out, "
            "\"inout [n]\", taken, \"out string [size]\", \"out [n] filled [returns]\"");
    }
    *shape = (Shape){.node = node};
    shape->mode = *groups[1] == 'o'   ? PARAM_OUT
                  : *groups[1] == 'i' ? PARAM_INOUT
                  : *groups[1] == 't' ? PARAM_TAKEN
                                      : PARAM_IN;
    shape->chars = *groups[2] == 's'   ? CHARS_AS_STRING
                   : *groups[2] == 'c' ? CHARS_APART
                                       : CHARS_BY_DEFAULT;
    for (const char *at = strchr(groups[3], '['); at != NULL; at = strchr(at + 1, '[')) {
        const char *text = arena_bytes(arena, (Bytes){at + 1, strcspn(at + 1, "]")}).data;
        Extent *length = ARENA_PUSH(arena, shape->lengths, shape->length_count);
        if (!parse_length(arena, node, siblings, text, length, error)) {
            return false;
        }
    }
    return *groups[4] == '\0' ||
           parse_length(arena, node, siblings, groups[4], &shape->filled, error);
}
