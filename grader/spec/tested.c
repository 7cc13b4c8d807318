#include "spec/tested.h"

#include "source/functions.h"
#include "source/paths.h"

struct Tested {
    Arena *arena;
    const Assignment *assignment;
    Functions *provided;
    GHashTable *suites; /* the functions of each group's suite and of the provided code */
};

Tested *tested_new(Arena *arena, const Assignment *assignment) {
    Tested *tested = ARENA_NEW(arena, Tested, 1);
    *tested = (Tested){
        arena, assignment, functions_read(arena, &assignment->provided),
        arena_own(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref)};
    return tested;
}

bool tested_is_provided(const Tested *tested, const Function *function) {
    return g_hash_table_contains(tested->provided->by_name, function->name);
}

static Functions *code_of(Tested *tested, const Group *group) {
    Functions *code = g_hash_table_lookup(tested->suites, group);
    if (code == NULL) {
        Files *files = ARENA_NEW(tested->arena, Files, 1);
        *files = files_joined(tested->arena, &group->suite.files, &tested->assignment->provided);
        code = functions_read(tested->arena, files);
        g_hash_table_insert(tested->suites, (void *)group, code);
    }
    return code;
}

static bool reaches(Functions *code, const char *from, const char *name) {
    return g_hash_table_contains(functions_reach(code, from), name);
}

/* Whether this is a test that the group leaves out, a helper of one, or what lists one. */
static bool serves_excepted(Functions *code, const SuiteParts *suite, const char *name) {
    for (size_t f = 0; *suite->except != NULL && f < suite->files.count; f++) {
        for (size_t i = 0; i < code->outlines[f].count; i++) {
            const char *test = code->outlines[f].items[i].name;
            if (!suite_takes(suite, test) &&
                (reaches(code, test, name) || reaches(code, name, test))) {
                return true;
            }
        }
    }
    return false;
}

/* What the suite defines itself is a mock. Only the tests that the group takes count. */
bool tested_by_suite(Tested *tested, const Group *group, const Function *function) {
    if (group->kind != GROUP_CMOCKA) {
        return false;
    }
    Functions *code = code_of(tested, group);
    bool has_chosen = false;
    bool by_chosen = false;
    bool by_any =
        reaches(code, "main", function->name) && !serves_excepted(code, &group->suite, "main");
    for (size_t f = 0; f < group->suite.files.count; f++) {
        for (size_t i = 0; i < code->outlines[f].count; i++) {
            const char *name = code->outlines[f].items[i].name;
            bool is_chosen = *group->suite.only != NULL && suite_takes(&group->suite, name);
            has_chosen |= is_chosen;
            by_chosen = by_chosen || (is_chosen && reaches(code, name, function->name));
            by_any = by_any || (reaches(code, name, function->name) &&
                                !serves_excepted(code, &group->suite, name));
        }
    }
    bool is_tested = has_chosen ? by_chosen : by_any;
    return is_tested && !g_hash_table_contains(code->by_name, function->name);
}

bool tested_through_provided(Tested *tested, const Group *group, const Function *function) {
    for (size_t i = 0; i < tested->assignment->function_count; i++) {
        const Function *called = tested->assignment->functions[i];
        if (called != function && tested_is_provided(tested, called) &&
            reaches(tested->provided, called->name, function->name) && group_calls(group, called)) {
            return true;
        }
    }
    return false;
}

/* A setup or teardown takes the state, is no test, and is not called by one. */
static bool is_fixture(Functions *code, const Definition *definition, const char *const *tests) {
    bool takes_state = false;
    for (const Token *token = definition->first; token < definition->open; token++) {
        takes_state |=
            token_is(token, "*") && token_is(token + 1, "*") && token_is(token - 1, "void");
    }
    for (; takes_state && *tests != NULL; tests++) {
        takes_state = !reaches(code, *tests, definition->name);
    }
    return takes_state;
}

bool tested_by_test(Tested *tested, const Group *group, const char *const *tests, size_t index,
                    const Function *function) {
    if (!tested_by_suite(tested, group, function)) {
        return false;
    }
    Functions *code = code_of(tested, group);
    /* A test that a macro makes cannot be found, and may call anything that the suite does. */
    bool may_call = !g_hash_table_contains(code->by_name, tests[index]) ||
                    reaches(code, tests[index], function->name);
    for (size_t f = 0; f < group->suite.files.count; f++) {
        for (size_t i = 0; !may_call && i < code->outlines[f].count; i++) {
            const Definition *other = &code->outlines[f].items[i];
            may_call = reaches(code, other->name, function->name) && is_fixture(code, other, tests);
        }
    }
    return may_call;
}
