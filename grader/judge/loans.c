/* A step may borrow far more than one student's code calls. Linking and running it again with a
 * function that it never reaches would only cost time. A lent function may call others, so each
 * loan that is taken can bring more into reach. */
#include "judge/loans.h"

typedef struct {
    const Assignment *assignment;
    Functions *own;       /* the student's code and the provided code */
    Functions *reference; /* NULL until a loan is taken */
    bool *is_reached;     /* by the function's index */
} Callees;

static void reach_from(const Callees *callees, Functions *code, const Function *function) {
    GHashTable *words = functions_reach(code, function->name);
    for (size_t i = 0; i < callees->assignment->function_count; i++) {
        const Function *other = callees->assignment->functions[i];
        if (!callees->is_reached[i] && g_hash_table_contains(words, other->name)) {
            callees->is_reached[i] = true;
            reach_from(callees, callees->own, other);
        }
    }
}

/* A suite may call anything. */
static Callees callees_of(Grading *grading, const Step *step) {
    const Assignment *assignment = grading->prepared->assignment;
    Arena *arena = grading->toolchain.arena;
    Files *code = ARENA_NEW(arena, Files, 1);
    const Files *sets[] = {&assignment->provided, &grading->program.sources};
    for (size_t s = 0; s < G_N_ELEMENTS(sets); s++) {
        for (size_t i = 0; i < sets[s]->count; i++) {
            files_add(arena, code, sets[s]->items[i].name, sets[s]->items[i].content);
        }
    }
    Callees callees = {assignment, functions_read(arena, code), NULL,
                       ARENA_NEW(arena, bool, assignment->function_count)};
    bool has_suite = false;
    for (size_t g = 0; g < step->group_count; g++) {
        has_suite |= step->groups[g].kind == GROUP_CMOCKA;
    }
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (has_suite || step_calls(step, assignment->functions[i])) {
            reach_from(&callees, callees.own, assignment->functions[i]);
        }
    }
    return callees;
}

static bool is_in_reach(const Callees *callees, const Loan *loan) {
    bool is_reached = false;
    for (size_t i = 0; i < loan->count; i++) {
        is_reached |= callees->is_reached[loan->functions[i]->index];
    }
    return is_reached;
}

static void reach_through(Arena *arena, Callees *callees, const Loan *loan) {
    if (callees->reference == NULL) {
        callees->reference = functions_read(arena, &callees->assignment->reference);
    }
    for (size_t i = 0; i < loan->count; i++) {
        reach_from(callees, callees->reference, loan->functions[i]);
    }
}

const char **loans_choose(Grading *grading, const Step *step, FailureFinder *find, void *context,
                          GError **error) {
    Arena *arena = grading->toolchain.arena;
    const char **names =
        ARENA_NEW(arena, const char *, grading->prepared->assignment->function_count + 1);
    Callees callees = step->loan_count > 0 ? callees_of(grading, step) : (Callees){0};
    bool *is_taken = ARENA_NEW(arena, bool, step->loan_count);
    for (size_t next = 0; next < step->loan_count;) {
        size_t index = next++;
        const Loan *loan = &step->loans[index];
        if (is_taken[index] || !is_in_reach(&callees, loan)) {
            continue;
        }
        for (size_t i = 0; i < loan->count && !is_taken[index]; i++) {
            if (!find(context, loan->functions[i], &is_taken[index], error)) {
                return NULL;
            }
        }
        if (is_taken[index]) {
            reach_through(arena, &callees, loan);
            next = 0;
        }
    }
    for (size_t index = 0, count = 0; index < step->loan_count; index++) {
        for (size_t i = 0; is_taken[index] && i < step->loans[index].count; i++) {
            names[count++] = step->loans[index].functions[i]->name;
        }
    }
    return names;
}
