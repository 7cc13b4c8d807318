#include "rules/breach.h"

#include "rules/graph.h"

static bool is_assigned_function(const Assignment *assignment, const char *name) {
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = assignment->functions[i];
        if (function->role == ROLE_GRADED && function->has_fixed_heading &&
            strcmp(function->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* A student's own helper may have the name of a library function that must not be called. */
static bool is_about(const Assignment *assignment, const CodeRule *rule, const CodeUse *use) {
    const CodeUnit *target = use->target;
    switch (rule->kind) {
    case RULE_RECURSION:
        return use->recurs;
    case RULE_LOOPS:
        return use->kind == USE_LOOP || use->kind == USE_GOTO;
    case RULE_GLOBALS:
        return target != NULL && target->kind == UNIT_VARIABLE &&
               !g_strv_contains(rule->may_use, target->name);
    case RULE_CALL:
        break;
    }
    return use_is_of(use, rule->callee) &&
           (rule->is_required || target == NULL || target->is_foreign ||
            is_assigned_function(assignment, rule->callee));
}

/* The unit's first use that the rule is about. A circle through a borrowed function is broken. */
static const CodeUse *find_use(const RuleJudge *judge, const CodeRule *rule, const CodeUnit *unit,
                               const char *const *borrowed) {
    for (const CodeUse *use = unit->uses; use < unit->uses + unit->use_count; use++) {
        if (is_about(judge->toolchain->assignment, rule, use) &&
            !(rule->kind == RULE_RECURSION && g_strv_contains(borrowed, use->symbol))) {
            return use;
        }
    }
    return NULL;
}

static void add_names(GHashTable *set, const char *const *names) {
    for (; *names != NULL; names++) {
        g_hash_table_add(set, (char *)*names);
    }
}

/* The rules like this one whose breach costs points, in the spec's order. */
static GPtrArray *rules_like(Arena *arena, const Assignment *assignment, const CodeRule *rule) {
    GPtrArray *like = arena_own(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    for (const Step *step = assignment->steps; step < assignment->steps + assignment->step_count;
         step++) {
        for (size_t g = 0; g < step->group_count && step->points > 0 && !step->bonus; g++) {
            const CodeRules *rules = &step->groups[g].rules;
            for (CodeRule *other = rules->items; other < rules->items + rules->count; other++) {
                if (other->kind == rule->kind && !other->is_required &&
                    strcmp(other->callee, rule->callee) == 0) {
                    g_ptr_array_add(like, other);
                }
            }
        }
    }
    return like;
}

/* The units that answer to a rule. Another function under the same rule answers for itself. */
static GPtrArray *units_under(const RuleJudge *judge, Arena *arena, const CodeRule *rule,
                              const GPtrArray *like, const char *const *borrowed) {
    GHashTable *closed = unit_table_new(arena);
    add_names(closed, borrowed);
    add_names(closed, rule->may_use);
    for (guint i = 0; i < like->len; i++) {
        g_hash_table_add(closed, (char *)((const CodeRule *)like->pdata[i])->function);
    }
    return reach_from_unit(arena, g_hash_table_lookup(judge->graph, rule->function), closed);
}

/* The student's own helpers that an earlier function answers for, so that each costs points once.
 */
static GHashTable *helpers_charged(const RuleJudge *judge, Arena *arena, const CodeRule *rule,
                                   const GPtrArray *like) {
    GHashTable *charged = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < like->len; i++) {
        const CodeRule *earlier = like->pdata[i];
        if (strcmp(earlier->function, rule->function) == 0) {
            break;
        }
        const GPtrArray *units = units_under(judge, arena, earlier, like, (const char *[]){NULL});
        for (guint u = 1; u < units->len; u++) {
            const CodeUnit *unit = ((const Reached *)units->pdata[u])->unit;
            if (unit->kind == UNIT_FUNCTION &&
                !is_assigned_function(judge->toolchain->assignment, unit->symbol) &&
                find_use(judge, earlier, unit, (const char *[]){NULL}) != NULL) {
                g_hash_table_add(charged, (void *)unit);
            }
        }
    }
    return charged;
}

static Breach find_forbidden(const RuleJudge *judge, const CodeRule *rule,
                             const char *const *borrowed) {
    Arena *arena = judge->toolchain->arena;
    const GPtrArray *like = rules_like(arena, judge->toolchain->assignment, rule);
    const GPtrArray *units = units_under(judge, arena, rule, like, borrowed);
    g_autoptr(GHashTable) charged = NULL;
    for (guint i = 0; i < units->len; i++) {
        const Reached *user = units->pdata[i];
        const CodeUse *use = find_use(judge, rule, user->unit, borrowed);
        charged =
            use != NULL && charged == NULL ? helpers_charged(judge, arena, rule, like) : charged;
        if (use != NULL && (i == 0 || !g_hash_table_contains(charged, user->unit))) {
            return (Breach){rule, use, user};
        }
    }
    return (Breach){NULL, NULL, NULL};
}

static bool has_use(const RuleJudge *judge, const CodeRule *rule, const GPtrArray *units,
                    const char *const *borrowed) {
    for (guint i = 0; i < units->len; i++) {
        if (find_use(judge, rule, ((const Reached *)units->pdata[i])->unit, borrowed) != NULL) {
            return true;
        }
    }
    return false;
}

/* What is required may also be done by the reference's version of a borrowed function. */
static bool find_required(RuleJudge *judge, const CodeRule *rule, const char *const *borrowed,
                          bool *is_found, GError **error) {
    Arena *arena = judge->toolchain->arena;
    GHashTable *closed = unit_table_new(arena);
    add_names(closed, borrowed);
    const GPtrArray *own =
        reach_from_unit(arena, g_hash_table_lookup(judge->graph, rule->function), closed);
    *is_found = has_use(judge, rule, own, borrowed);
    for (const char *const *name = borrowed; *name != NULL && !*is_found; name++) {
        if (!has_use(judge, &(CodeRule){.kind = RULE_CALL, .is_required = true, .callee = *name},
                     own, borrowed)) {
            continue;
        }
        Program reference = {.sources = judge->toolchain->assignment->reference};
        if (judge->reference_graph == NULL &&
            (judge->reference_graph = graph_read(judge->toolchain, &reference, error)) == NULL) {
            return false;
        }
        const CodeUnit *lent = g_hash_table_lookup(judge->reference_graph, *name);
        *is_found = has_use(judge, rule, reach_from_unit(arena, lent, unit_table_new(arena)),
                            (const char *[]){NULL});
    }
    return true;
}

bool breach_find(RuleJudge *judge, const CodeRules *rules, const char *const *borrowed,
                 const Breach **breach, GError **error) {
    *breach = NULL;
    if (rules->count == 0 || judge->program->image.size == 0) {
        return true;
    }
    if (judge->graph == NULL &&
        (judge->graph = graph_read(judge->toolchain, judge->program, error)) == NULL) {
        return false;
    }
    Breach found = {NULL, NULL, NULL};
    for (const CodeRule *rule = rules->items;
         rule < rules->items + rules->count && found.use == NULL; rule++) {
        bool is_kept = true;
        if (g_strv_contains(borrowed, rule->function)) {
            continue;
        }
        if (!rule->is_required) {
            Breach forbidden = find_forbidden(judge, rule, borrowed);
            found = forbidden.rule != NULL ? forbidden : found;
        } else if (found.rule == NULL && !find_required(judge, rule, borrowed, &is_kept, error)) {
            return false;
        }
        found.rule = is_kept ? found.rule : rule;
    }
    if (found.rule != NULL) {
        *breach = memcpy(ARENA_NEW(judge->toolchain->arena, Breach, 1), &found, sizeof found);
    }
    return true;
}
