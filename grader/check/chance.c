#include "check/chance.h"

#include "case/reply.h"
#include "rules/reach.h"

static const char *const DRAWS[] = {
    "rand",           "rand_r",       "random",     "random_r", "drand48",    "erand48",
    "lrand48",        "nrand48",      "mrand48",    "jrand48",  "arc4random", "arc4random_uniform",
    "arc4random_buf", "getrandom",    "getentropy", "time",     "clock",      "clock_gettime",
    "timespec_get",   "gettimeofday", "getpid",     NULL};

const char *chance_advice(Arena *arena, GHashTable *graph, const Group *group) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const Case *test = group->cases; test < group->cases + group->case_count; test++) {
        for (size_t i = 0;
             i < test->call_count && test->check == NULL && case_needs_reference(test); i++) {
            const Function *function = test->calls[i].function;
            const char *draw = g_hash_table_add(seen, (void *)function)
                                   ? reach_first_of(arena, graph, function->name, DRAWS)
                                   : NULL;
            if (draw != NULL) {
                return arena_printf(
                    arena,
                    "the expected values come from the reference's %s, which uses %s; if another "
                    "result would be right too, judge it with a 'check' function",
                    function->name, draw);
            }
        }
    }
    return NULL;
}
