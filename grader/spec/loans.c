/* What a step may borrow. */
#include "source/included.h"
#include "spec/loader.h"
#include "spec/tested.h"

/* Whether each group that calls `function` also calls a student's function that is not in `lent`.
 */
static bool only_sets_up(const Loader *loader, const Step *step, const Function *function,
                         GHashTable *lent) {
    const Assignment *assignment = loader->assignment;
    Tested *tested = tested_new(loader->arena, assignment);
    bool leaves = true;
    for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
        bool has_own = !group_calls(group, function);
        for (size_t i = 0; !has_own && i < assignment->function_count; i++) {
            const Function *other = assignment->functions[i];
            has_own = other->role == ROLE_GRADED && group_calls(group, other) &&
                      !g_hash_table_contains(lent, other) && !tested_is_provided(tested, other);
        }
        leaves = leaves && has_own;
    }
    return leaves;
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
        if (!g_hash_table_add(lent, (void *)function)) {
            return node_fail(name, loader->error, "%s is listed twice", function->name);
        }
        if (step_calls(step, function) && !only_sets_up(loader, step, function, lent)) {
            return node_fail(name, loader->error,
                             "this step calls %s, so it cannot borrow it: a group would have "
                             "nothing left to test",
                             function->name);
        }
        loan->functions[i] = function;
    }
    return loan->count > 0 || node_fail(names, loader->error, "the list of functions is empty");
}

/* Which functions a suite calls can only be read from its text. */
static bool suites_use(const Loader *loader, Tested *tested, const Step *step,
                       const Function *function) {
    bool uses = false;
    for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
        uses = uses || (group->kind == GROUP_CMOCKA &&
                        g_hash_table_contains(included_words(loader->arena, &group->suite.files),
                                              function->name) &&
                        ((*group->suite.only == NULL && *group->suite.except == NULL) ||
                         tested_by_suite(tested, group, function)));
    }
    return uses;
}

static bool step_tests(Tested *tested, const Step *step, const Function *function) {
    bool tests = false;
    for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
        tests = tests || tested_by_suite(tested, group, function) ||
                tested_through_provided(tested, group, function);
    }
    return tests;
}

typedef struct {
    const Loader *loader;
    const Step *first, *step;
    GHashTable *named;
    GHashTable *lendable; /* those that are named, and those that an earlier step tests */
    Tested *tested;
    bool has_own; /* the step tests a function that no earlier one does */
} Earlier;

static bool is_tested_earlier(const Earlier *earlier, const Function *function, bool by_any_means) {
    bool is_tested = false;
    for (const Step *other = earlier->first; other < earlier->step; other++) {
        is_tested = is_tested || step_calls(other, function) ||
                    (by_any_means && step_tests(earlier->tested, other, function));
    }
    return is_tested;
}

static bool has_own_function(const Earlier *earlier) {
    const Assignment *assignment = earlier->loader->assignment;
    bool has = false;
    for (size_t i = 0; !has && i < assignment->function_count; i++) {
        const Function *function = assignment->functions[i];
        has = !tested_is_provided(earlier->tested, function) &&
              (step_calls(earlier->step, function) ||
               suites_use(earlier->loader, earlier->tested, earlier->step, function) ||
               (step_tests(earlier->tested, earlier->step, function) &&
                !is_tested_earlier(earlier, function, true)));
    }
    return has;
}

/* A releaser knows how its own makers lay out their results, so they go together. */
static const Function *head_of(const Function *function) {
    return function->releaser != NULL ? function->releaser : function;
}

static bool is_tested_here(const Earlier *earlier, const Function *function) {
    return suites_use(earlier->loader, earlier->tested, earlier->step, function) ||
           (step_calls(earlier->step, function) &&
            !(g_hash_table_contains(earlier->lendable, function) &&
              only_sets_up(earlier->loader, earlier->step, function, earlier->lendable)));
}

/* The loan that `earlier` makes of `head` and its makers. It is empty if the step tests one of
 * them, or no earlier step tests any. It leaves out those that are `named` already. A step that
 * reaches through provided code only what earlier ones reach would be left with nothing to grade.
 */
static Loan earlier_loan(const Earlier *earlier, const Function *head) {
    const Loader *loader = earlier->loader;
    const Assignment *assignment = loader->assignment;
    Loan loan = {0};
    bool is_earlier = false;
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *function = assignment->functions[i];
        if (function->role != ROLE_GRADED || head_of(function) != head ||
            tested_is_provided(earlier->tested, function)) {
            continue;
        }
        if (is_tested_here(earlier, function)) {
            return (Loan){0};
        }
        is_earlier |= is_tested_earlier(earlier, function, earlier->has_own);
        if (!g_hash_table_contains(earlier->named, function)) {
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

/* A handout has no reference to borrow from. */
bool loans_read(const Loader *loader, const Step *first, Step *step) {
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
    g_autoptr(GHashTable) lendable = g_hash_table_new(NULL, NULL);
    Earlier earlier = {
        loader, first,    step,
        lent,   lendable, .tested = takes_earlier ? tested_new(loader->arena, assignment) : NULL};
    earlier.has_own = takes_earlier && has_own_function(&earlier);
    for (size_t i = 0; takes_earlier && i < assignment->function_count; i++) {
        const Function *function = assignment->functions[i];
        if (g_hash_table_contains(lent, function) || is_tested_earlier(&earlier, function, true)) {
            g_hash_table_add(lendable, (void *)function);
        }
    }
    for (size_t i = 0; takes_earlier && i < assignment->function_count; i++) {
        Loan loan = earlier_loan(&earlier, assignment->functions[i]);
        if (loan.count > 0) {
            *ARENA_PUSH(loader->arena, loans, step->loan_count) = loan;
        }
    }
    step->loans = loans;
    return true;
}
