#include "rubric/rubric.h"

#include "base/text.h"

enum { MOST_ENTRIES = 200 };

/* Many rubrics list deductions as plain numbers, so an item without a sign could mean either. */
static bool read_item_points(const Node *node, Points *points, GError **error) {
    if (!points_parse(node->text.data, points)) {
        return node_fail_wanted(node, "points with their sign, such as -1 or +0.5", error);
    }
    return *points <= 0 || node->text.data[0] == '+' ||
           node_fail(node, error, "write +%s if this item adds points, or -%s if it takes them",
                     node->text.data, node->text.data);
}

static bool read_criterion_points(const Node *node, Points *points, GError **error) {
    return (points_parse(node->text.data, points) && *points > 0) ||
           node_fail_wanted(node, "the most that it can earn, such as 2", error);
}

typedef bool PointsReader(const Node *node, Points *points, GError **error);

static bool read_entry(Arena *arena, const Node *node, PointsReader *read_points,
                       RubricEntry *entry, GError **error) {
    const Node *points = node_get(node, "points");
    const Node *title = node_get(node, "title");
    if (node->kind != NODE_MAP) {
        return node_fail_wanted(node, "{ points: ..., title: ... }", error);
    }
    if (!node_check_prose_keys(node, (const char *const[]){"points", "title", NULL}, error)) {
        return false;
    }
    if (points == NULL || !node_is_given(title) || title->text.size == 0) {
        return node_fail(node, error, "'%s' needs 'points', and a 'title' that students are shown",
                         entry->id);
    }
    entry->title = g_strstrip(g_strdelimit(text_printable(arena, title->text), "\n\t", ' '));
    return read_points(points, &entry->points, error);
}

static bool read_list(Arena *arena, const Node *map, PointsReader *read_points, RubricList *list,
                      GError **error) {
    if (!node_is_given(map)) {
        return true;
    }
    if (map->kind != NODE_MAP) {
        return node_fail_wanted(map, "a line for each, as \"id: { points: ..., title: ... }\"",
                                error);
    }
    if (map->count > MOST_ENTRIES) {
        return node_fail(map, error, "there can be at most %d of these", MOST_ENTRIES);
    }
    for (size_t i = 0; i < map->count; i++) {
        RubricEntry *entry = ARENA_PUSH(arena, list->entries, list->count);
        entry->id = text_one_line(arena, map->keys[i]->text);
        if (!read_entry(arena, map->items[i], read_points, entry, error)) {
            return false;
        }
    }
    return true;
}

bool rubric_parse(Arena *arena, const Node *node, Rubric *rubric, GError **error) {
    *rubric = (Rubric){0};
    bool is_read =
        !node_is_given(node) ||
        (node_check_keys(node, (const char *const[]){"items", "criteria", NULL}, error) &&
         read_list(arena, node_get(node, "items"), read_item_points, &rubric->items, error) &&
         read_list(arena, node_get(node, "criteria"), read_criterion_points, &rubric->criteria,
                   error));
    for (size_t i = 0; i < rubric->criteria.count; i++) {
        rubric->max_score += rubric->criteria.entries[i].points;
    }
    return is_read;
}

const RubricEntry *rubric_find(const RubricList *list, const char *id) {
    for (size_t i = 0; i < list->count; i++) {
        if (g_strcmp0(list->entries[i].id, id) == 0) {
            return &list->entries[i];
        }
    }
    return NULL;
}

static void describe_list(const RubricList *list, GString *out) {
    for (size_t i = 0; i < list->count; i++) {
        g_string_append_printf(out, "%s %s\n", points_text(list->entries[i].points).text,
                               list->entries[i].id);
    }
    g_string_append_c(out, '\n');
}

void rubric_describe(const Rubric *rubric, GString *out) {
    describe_list(&rubric->items, out);
    describe_list(&rubric->criteria, out);
}
