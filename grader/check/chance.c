#include "check/chance.h"

#include "case/reply.h"
#include "rules/reach.h"

static const char *const DRAWS[] = {
    "rand",           "rand_r",       "random",     "random_r", "drand48",    "erand48",
    "lrand48",        "nrand48",      "mrand48",    "jrand48",  "arc4random", "arc4random_uniform",
    "arc4random_buf", "getrandom",    "getentropy", "time",     "clock",      "clock_gettime",
    "timespec_get",   "gettimeofday", "getpid"};

/* The first of DRAWS that the function can come to call, or NULL. */
static const char *draw_of(Arena *arena, GHashTable *graph, const char *function) {
    const GPtrArray *units =
        reach_from_unit(arena, g_hash_table_lookup(graph, function), unit_table_new(arena));
    for (size_t d = 0; d < G_N_ELEMENTS(DRAWS); d++) {
        for (guint i = 0; i < units->len; i++) {
            const CodeUnit *unit = ((const Reached *)units->pdata[i])->unit;
            for (const CodeUse *use = unit->uses; use < unit->uses + unit->use_count; use++) {
                if (use->target == NULL && use_is_of(use, DRAWS[d])) {
                    return DRAWS[d];
                }
            }
        }
    }
    return NULL;
}

const char *chance_advice(Arena *arena, GHashTable *graph, const Group *group) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (const Case *test = group->cases; test < group->cases + group->case_count; test++) {
        for (size_t i = 0;
             i < test->call_count && test->check == NULL && case_needs_reference(test); i++) {
            const Function *function = test->calls[i].function;
            const char *draw = g_hash_table_add(seen, (void *)function)
                                   ? draw_of(arena, graph, function->name)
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
