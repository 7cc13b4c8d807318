/* Steps and their groups. */
#include "spec/loader.h"
#include "spec/step_rules.h"
#include "sweep/sweep.h"

#define GROUP_KEYS "name", "weight", "feedback", "leaks", "count", "credit", "limits", "rules"
#define SOURCE_KEYS "cases", "folder", "every", "sample", "made_by", "cmocka"

/* The one key that says where a group's cases come from. */
static const char *source_of(const Node *group, GError **error) {
    const char *source = NULL;
    for (const char *const *key = WORDS(SOURCE_KEYS); *key != NULL; key++) {
        if (setting(group, *key) != NULL && source != NULL) {
            node_fail(setting(group, *key), error, "a group cannot have both '%s' and '%s'", source,
                      *key);
            return NULL;
        }
        source = setting(group, *key) != NULL ? *key : source;
    }
    if (source == NULL) {
        node_fail(group, error, "a group needs cases, folder, every, sample, made_by or cmocka");
    }
    return source;
}

static bool key_applies(const char *key, const char *source) {
    const struct {
        const char *const *keys, *const *sources;
    } RULES[] = {
        {WORDS("size", "seed"), WORDS("sample")},
        {WORDS("where"), WORDS("every", "sample", "made_by")},
        {WORDS("given", "args"), WORDS("cases", "folder", "every", "sample")},
        {WORDS("files"), WORDS(SOURCE_KEYS)},
        {WORDS(CALL_KEYS, "compare", "program"),
         WORDS("cases", "folder", "every", "sample", "made_by")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        if (g_strv_contains(RULES[i].keys, key)) {
            return g_strv_contains(RULES[i].sources, source);
        }
    }
    return true;
}

static bool read_listed(const Loader *loader, Group *group, const Node *list) {
    if (list == NULL || !node_filled_list(list, "cases", loader->error)) {
        return false;
    }
    Case *cases = ARENA_NEW(loader->arena, Case, list->count);
    group->kind = GROUP_LISTED;
    group->cases = cases;
    group->case_count = list->count;
    for (size_t i = 0; i < list->count; i++) {
        if (!case_read(loader, group->node, list->items[i], &cases[i])) {
            return false;
        }
    }
    return true;
}

static bool read_folder(const Loader *loader, Group *group) {
    Comparison comparison = {0};
    return comparison_read(setting(group->node, "compare"), &comparison, loader->error) &&
           read_listed(loader, group,
                       folder_cases(loader->assignment, group->node, comparison.text == TEXT_EXACT,
                                    loader->error));
}

static bool read_cases(const Loader *loader, Group *group) {
    const Node *node = group->node;
    const char *source = source_of(node, loader->error);
    if (source == NULL) {
        return false;
    }
    for (size_t i = 0; i < node->count; i++) {
        if (!key_applies(node->keys[i]->text.data, source)) {
            return node_fail(node->keys[i], loader->error, "'%s' does not go with '%s'",
                             node->keys[i]->text.data, source);
        }
    }
    if (strcmp(source, "cases") == 0) {
        return read_listed(loader, group, setting(node, "cases"));
    }
    if (strcmp(source, "folder") == 0) {
        return read_folder(loader, group);
    }
    Case *only = ARENA_NEW(loader->arena, Case, 1);
    group->cases = only;
    group->case_count = 1;
    return (strcmp(source, "cmocka") == 0 ? suite_read : generated_read)(loader, group, only);
}

static bool read_credit(Group *group, GError **error) {
    size_t credit = 0;
    if (!setting_choice(group->node, "credit", WORDS("all", "each"), &credit, error)) {
        return false;
    }
    group->credits_each = credit == 1 && group->kind == GROUP_LISTED;
    const Node *node = setting(group->node, "credit");
    if (group->kind == GROUP_CMOCKA && node != NULL && credit == 0) {
        return node_fail(node, error, "each test of a cmocka suite always earns its own share");
    }
    return credit == 0 || group->kind == GROUP_LISTED || group->kind == GROUP_CMOCKA ||
           node_fail(node, error,
                     "'credit: each' needs 'cases' or 'folder'; generated cases earn their points "
                     "together, since wrong code passes many of them");
}

/* `group` starts with what it inherits from its step. */
static bool read_group(const Loader *loader, const Node *node, Group *group) {
    const char *const *known = WORDS(GROUP_KEYS, SOURCE_KEYS, "size", "seed", "where", "given",
                                     "program", "args", CALL_KEYS, CASE_KEYS);
    GError **error = loader->error;
    group->node = node;
    size_t feedback = FEEDBACK_FULL;
    bool ok =
        setting_keys(node, known, WORDS("name"), error) &&
        setting_text(node, "name", &group->name, error) &&
        setting_integer(node, "weight", 1, 1000000, &group->weight, error) &&
        setting_choice(node, "feedback", WORDS("full", "verdict", "hidden"), &feedback, error) &&
        setting_policy(node, "leaks", &group->leaks, error) &&
        setting_integer(node, "count", 1, MAX_GROUP_CASES, &group->count, error) &&
        limits_override(&group->limits, setting(node, "limits"), error) &&
        read_cases(loader, group) && read_credit(group, error);
    group->feedback = (Feedback)feedback;
    return ok;
}

/* Fails if two of the list's maps have the same text under `key`. */
static bool check_distinct(const Node *list, const char *key, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < list->count; i++) {
        const Node *name = setting(list->items[i], key);
        const Node *first = g_hash_table_lookup(seen, name->text.data);
        if (first != NULL) {
            return node_fail(name, error, "the %s '%s' is already used on line %zu", key,
                             name->text.data, first->line);
        }
        g_hash_table_insert(seen, (void *)name->text.data, (void *)name);
    }
    return true;
}

static bool read_groups(const Loader *loader, Step *step) {
    const Node *list = setting(step->node, "groups");
    Group inherited = {.weight = 1,
                       .leaks = loader->assignment->leaks,
                       .limits = loader->assignment->limits,
                       .count = -1};
    if (!setting_policy(step->node, "leaks", &inherited.leaks, loader->error) ||
        !limits_override(&inherited.limits, setting(step->node, "limits"), loader->error) ||
        !node_filled_list(list, "groups", loader->error)) {
        return false;
    }
    Group *groups = ARENA_NEW(loader->arena, Group, list->count);
    step->groups = groups;
    step->group_count = list->count;
    for (size_t i = 0; i < list->count; i++) {
        groups[i] = inherited;
        if (!read_group(loader, list->items[i], &groups[i])) {
            return false;
        }
    }
    return check_distinct(list, "name", loader->error) && rules_read(loader, step, groups);
}

static bool read_step(const Loader *loader, const Node *node, const Step *first, Step *step) {
    GError **error = loader->error;
    step->node = node;
    bool ok = setting_keys(node,
                           WORDS("id", "title", "points", "bonus", "borrow", "leaks", "limits",
                                 "rules", "groups"),
                           WORDS("id", "points", "groups"), error) &&
              setting_id(node, "id", &step->id, error) &&
              setting_text(node, "title", &step->title, error) &&
              setting_points(node, "points", &step->points, error) &&
              setting_bool(node, "bonus", &step->bonus, error) && read_groups(loader, step) &&
              loans_read(loader, first, step);
    step->title = step->title != NULL ? step->title : step->id;
    return ok;
}

bool steps_read(const Loader *loader) {
    const Node *list = setting(loader->assignment->root, "steps");
    /* A handout has no steps if none has a visible case. */
    bool may_be_empty = loader->assignment->withheld > 0 && list->kind == NODE_LIST;
    if (!may_be_empty && !node_filled_list(list, "steps", loader->error)) {
        return false;
    }
    Step *steps = ARENA_NEW(loader->arena, Step, list->count);
    for (size_t i = 0; i < list->count; i++) {
        if (!read_step(loader, list->items[i], steps, &steps[i])) {
            return false;
        }
    }
    loader->assignment->steps = steps;
    loader->assignment->step_count = list->count;
    return check_distinct(list, "id", loader->error);
}
