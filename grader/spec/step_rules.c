#include "spec/step_rules.h"

/* One map of rules, on its way into one group. */
typedef struct {
    const Loader *loader;
    const Node *map;
    Group *group;
    const char **may_use;
} RuleReader;

static bool is_students(const Loader *loader, const char *name) {
    const DebugFunction *definition =
        catalog_lookup(loader->catalog, &loader->catalog->reference,
                       &(Node){.file = "", .text = bytes_of(name)}, "function", NULL);
    return definition == NULL || (definition->origin != ORIGIN_PROVIDED_SOURCE &&
                                  definition->origin != ORIGIN_PROVIDED_HEADER);
}

/* Unlike group_calls(), this does not count a function that only releases a result. */
static bool is_called(const Group *group, const char *name) {
    for (const Case *test = group->cases; test < group->cases + group->case_count; test++) {
        for (size_t i = 0; i < test->call_count; i++) {
            if (strcmp(test->calls[i].function->name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool add_rule(const RuleReader *reader, CodeRule rule) {
    CodeRules *rules = &reader->group->rules;
    for (const CodeRule *other = rules->items; other < rules->items + rules->count; other++) {
        if (other->kind == rule.kind && other->is_required != rule.is_required &&
            strcmp(other->callee, rule.callee) == 0 &&
            strcmp(other->function, rule.function) == 0) {
            return node_fail(rule.node, reader->loader->error,
                             "this contradicts the rule for %s on line %zu", rule.function,
                             other->node->line);
        }
    }
    rule.map = reader->map;
    rule.may_use = reader->may_use;
    *ARENA_PUSH(reader->loader->arena, rules->items, rules->count) = rule;
    return true;
}

static bool read_choice(const RuleReader *reader, const char *key, RuleKind kind,
                        const char *function) {
    const char *const *choices =
        kind == RULE_GLOBALS ? WORDS("forbidden") : WORDS("forbidden", "required");
    size_t choice = 0;
    const Node *node = setting(reader->map, key);
    return node == NULL ||
           (setting_choice(reader->map, key, choices, &choice, reader->loader->error) &&
            add_rule(reader, (CodeRule){NULL, node, kind, choice == 1, "", .function = function}));
}

static bool read_callees(const RuleReader *reader, const char *key, bool is_required,
                         const char *function) {
    const char **names = NULL;
    bool ok = setting_names(reader->loader->arena, reader->map, key, &names, reader->loader->error);
    for (size_t i = 0; ok && names[i] != NULL; i++) {
        ok = add_rule(reader, (CodeRule){NULL, node_item(setting(reader->map, key), i), RULE_CALL,
                                         is_required, names[i], .function = function});
    }
    return ok;
}

static bool read_for(const RuleReader *reader, const char *function) {
    return read_choice(reader, "recursion", RULE_RECURSION, function) &&
           read_choice(reader, "loops", RULE_LOOPS, function) &&
           read_choice(reader, "globals", RULE_GLOBALS, function) &&
           read_callees(reader, "must_call", true, function) &&
           read_callees(reader, "must_not_call", false, function);
}

static bool read_for_called(const RuleReader *reader) {
    const Assignment *assignment = reader->loader->assignment;
    bool has_function = false;
    for (size_t i = 0; i < assignment->function_count; i++) {
        const char *name = assignment->functions[i]->name;
        FunctionRole role = assignment->functions[i]->role;
        if ((role == ROLE_GRADED || role == ROLE_PROGRAM) && is_called(reader->group, name) &&
            is_students(reader->loader, name)) {
            has_function = true;
            if (!read_for(reader, name)) {
                return false;
            }
        }
    }
    return has_function || node_fail(reader->map, reader->loader->error,
                                     "the group '%s' calls no function of the student's directly; "
                                     "name the functions that these rules are for with 'in'",
                                     reader->group->name);
}

/* A step's rule for one function spares the groups that are there to test its other functions. */
static bool is_spared(const Step *step, const Group *group, const char *function) {
    bool is_tested = false;
    for (size_t g = 0; step != NULL && g < step->group_count; g++) {
        is_tested |= is_called(&step->groups[g], function);
    }
    return is_tested && group->kind != GROUP_CMOCKA && !is_called(group, function);
}

static bool read_for_named(const RuleReader *reader, const Step *step, const Node *name) {
    const Loader *loader = reader->loader;
    const char *function = NULL;
    if (!node_text(name, &function, loader->error) ||
        (strcmp(function, "main") != 0 &&
         catalog_find(loader->catalog, name, loader->error) == NULL)) {
        return false;
    }
    if (!is_students(loader, function)) {
        return node_fail(name, loader->error,
                         "%s is provided, and rules are for the student's functions", function);
    }
    return is_spared(step, reader->group, function) || read_for(reader, function);
}

/* `step` is NULL if the rules are the group's own. */
static bool read_map(const Loader *loader, const Step *step, const Node *map, Group *group) {
    RuleReader reader = {loader, map, group, NULL};
    if (!setting_keys(
            map,
            WORDS("in", "recursion", "loops", "globals", "must_call", "must_not_call", "may_use"),
            NULL, loader->error) ||
        !setting_names(loader->arena, map, "may_use", &reader.may_use, loader->error)) {
        return false;
    }
    const Node *names = setting(map, "in");
    for (size_t i = 0; i < node_item_count(names); i++) {
        if (!read_for_named(&reader, step, node_item(names, i))) {
            return false;
        }
    }
    return node_item_count(names) > 0 || read_for_called(&reader);
}

static bool read_maps(const Loader *loader, const Step *step, const Node *maps, Group *group) {
    for (size_t i = 0; i < node_item_count(maps); i++) {
        if (!read_map(loader, step, node_item(maps, i), group)) {
            return false;
        }
    }
    return true;
}

bool rules_read(const Loader *loader, const Step *step, Group *groups) {
    for (Group *group = groups; group < groups + step->group_count; group++) {
        if (!read_maps(loader, step, setting(step->node, "rules"), group) ||
            !read_maps(loader, NULL, setting(group->node, "rules"), group)) {
            return false;
        }
    }
    return true;
}
