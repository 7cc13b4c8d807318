/* Steps, their groups and what they may borrow. */
#include "source/included.h"
#include "spec/loader.h"
#include "sweep/sweep.h"

#define GROUP_KEYS "name", "weight", "feedback", "leaks", "count"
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

static bool read_suite(const Loader *loader, Group *group, Case *only) {
    const char *path = spec_path(loader->assignment, setting(group->node, "cmocka")->text.data);
    group->kind = GROUP_CMOCKA;
    group->suite.name = arena_own(loader->arena, g_path_get_basename(path), g_free);
    group->suite.content = files_find(&loader->assignment->inputs, path)->content;
    only->node = group->node;
    return setting_text(group->node, "title", &only->title, loader->error) &&
           setting_text(group->node, "hint", &only->hint, loader->error);
}

static bool read_generated(const Loader *loader, Group *group, Case *pattern) {
    if (!case_read(loader, group->node, NULL, pattern)) {
        return false;
    }
    const Call *call = pattern->calls;
    const Node *maker = setting(group->node, "made_by");
    const Node *filter = setting(group->node, "where");
    group->kind = maker != NULL ? GROUP_MADE : GROUP_SWEEP;
    if (maker != NULL) {
        group->generator = catalog_generator(loader->catalog, maker, call->function, loader->error);
    } else {
        group->sweep = sweep_read(loader->arena, &loader->assignment->grid, call->function,
                                  call->args, group->node, loader->error);
    }
    if (group->generator == NULL && group->sweep == NULL) {
        return false;
    }
    if (filter != NULL) {
        group->filter = catalog_filter(loader->catalog, filter, call->function, loader->error);
    }
    return filter == NULL || group->filter != NULL;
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
    return (strcmp(source, "cmocka") == 0 ? read_suite : read_generated)(loader, group, only);
}

static bool read_group(const Loader *loader, const Node *node, Policy leaks, Group *group) {
    const char *const *known = WORDS(GROUP_KEYS, SOURCE_KEYS, "size", "seed", "where", "given",
                                     "program", "args", CALL_KEYS, CASE_KEYS);
    GError **error = loader->error;
    *group = (Group){.node = node, .weight = 1, .leaks = leaks, .count = -1};
    size_t feedback = FEEDBACK_FULL;
    bool ok =
        setting_keys(node, known, WORDS("name"), error) &&
        setting_text(node, "name", &group->name, error) &&
        setting_integer(node, "weight", 1, 1000000, &group->weight, error) &&
        setting_choice(node, "feedback", WORDS("full", "verdict", "hidden"), &feedback, error) &&
        setting_policy(node, "leaks", &group->leaks, error) &&
        setting_integer(node, "count", 1, MAX_GROUP_CASES, &group->count, error) &&
        read_cases(loader, group);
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
    Policy leaks = loader->assignment->leaks;
    if (!setting_policy(step->node, "leaks", &leaks, loader->error) ||
        !node_filled_list(list, "groups", loader->error)) {
        return false;
    }
    Group *groups = ARENA_NEW(loader->arena, Group, list->count);
    step->groups = groups;
    step->group_count = list->count;
    for (size_t i = 0; i < list->count; i++) {
        if (!read_group(loader, list->items[i], leaks, &groups[i])) {
            return false;
        }
    }
    return check_distinct(list, "name", loader->error);
}

static bool read_loan(const Loader *loader, const Step *step, const Node *names, GHashTable *lent,
                      Loan *loan) {
    loan->count = node_item_count(names);
    loan->functions = ARENA_NEW(loader->arena, const Function *, loan->count);
    for (size_t i = 0; i < loan->count; i++) {
        const Node *name = node_item(names, i);
        const Function *function = catalog_find(loader->catalog, name, loader->error);
        if (function == NULL) {
            return false;
        }
        if (step_calls(step, function)) {
            return node_fail(name, loader->error, "this step calls %s, so it cannot borrow it",
                             function->name);
        }
        if (!g_hash_table_add(lent, (void *)function)) {
            return node_fail(name, loader->error, "%s is listed twice", function->name);
        }
        loan->functions[i] = function;
    }
    return loan->count > 0 || node_fail(names, loader->error, "the list of functions is empty");
}

/* Which functions a suite calls can only be read from its text. */
static bool step_uses(const Loader *loader, const Step *step, const Function *function) {
    bool uses = step_calls(step, function);
    for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
        uses = uses || (group->kind == GROUP_CMOCKA &&
                        g_hash_table_contains(
                            included_words(loader->arena, &(Files){(File *)&group->suite, 1}),
                            function->name));
    }
    return uses;
}

/* A releaser knows how its own makers lay out their results, so they go together. */
static const Function *head_of(const Function *function) {
    return function->releaser != NULL ? function->releaser : function;
}

/* The loan that `earlier` makes of `head` and its makers. It is empty if the step uses one of them,
 * or no step from `first` up to it calls any. It leaves out those that are `named` already. */
static Loan earlier_loan(const Loader *loader, const Step *first, const Step *step,
                         const Function *head, GHashTable *named) {
    const Assignment *assignment = loader->assignment;
    Loan loan = {0};
    bool is_earlier = false;
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = assignment->functions[i];
        if (function->role != ROLE_GRADED || head_of(function) != head) {
            continue;
        }
        if (step_uses(loader, step, function)) {
            return (Loan){0};
        }
        for (const Step *other = first; other < step; other++) {
            is_earlier |= step_calls(other, function);
        }
        if (!g_hash_table_contains(named, function)) {
            *ARENA_PUSH(loader->arena, loan.functions, loan.count) = function;
        }
    }
    return is_earlier ? loan : (Loan){0};
}

static bool is_earlier_word(const Assignment *assignment, const Node *node) {
    bool is_word = node->kind == NODE_SCALAR && strcmp(node->text.data, "earlier") == 0;
    for (size_t i = 0; i < assignment->function_count; i++) {
        is_word = is_word && strcmp(assignment->functions[i]->name, "earlier") != 0;
    }
    return is_word;
}

/* `first` is the assignment's first step. A handout has no reference to borrow from. */
static bool read_loans(const Loader *loader, const Step *first, Step *step) {
    const Assignment *assignment = loader->assignment;
    const Node *list = assignment->reference_folder != NULL ? setting(step->node, "borrow") : NULL;
    Loan *loans = NULL;
    bool takes_earlier = false;
    g_autoptr(GHashTable) lent = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < node_item_count(list); i++) {
        if (is_earlier_word(assignment, node_item(list, i))) {
            takes_earlier = true;
        } else if (!read_loan(loader, step, node_item(list, i), lent,
                              ARENA_PUSH(loader->arena, loans, step->loan_count))) {
            return false;
        }
    }
    for (size_t i = 0; takes_earlier && i < assignment->function_count; i++) {
        Loan loan = earlier_loan(loader, first, step, assignment->functions[i], lent);
        if (loan.count > 0) {
            *ARENA_PUSH(loader->arena, loans, step->loan_count) = loan;
        }
    }
    step->loans = loans;
    return true;
}

static bool read_step(const Loader *loader, const Node *node, const Step *first, Step *step) {
    GError **error = loader->error;
    step->node = node;
    bool ok =
        setting_keys(node, WORDS("id", "title", "points", "bonus", "borrow", "leaks", "groups"),
                     WORDS("id", "points", "groups"), error) &&
        setting_id(node, "id", &step->id, error) &&
        setting_text(node, "title", &step->title, error) &&
        setting_points(node, "points", &step->points, error) &&
        setting_bool(node, "bonus", &step->bonus, error) && read_groups(loader, step) &&
        read_loans(loader, first, step);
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
