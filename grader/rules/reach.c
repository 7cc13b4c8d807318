#include "rules/reach.h"

static void add_reached(Arena *arena, GPtrArray *all, Reached reached) {
    Reached *copy = ARENA_NEW(arena, Reached, 1);
    *copy = reached;
    g_ptr_array_add(all, copy);
}

GPtrArray *reach_from_unit(Arena *arena, const CodeUnit *start, GHashTable *closed) {
    GPtrArray *all = arena_own(arena, g_ptr_array_new(), (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (start != NULL) {
        g_hash_table_add(seen, (void *)start);
        add_reached(arena, all, (Reached){start, NULL, NULL});
    }
    for (guint i = 0; i < all->len; i++) {
        const Reached *from = all->pdata[i];
        for (const CodeUse *use = from->unit->uses; use < from->unit->uses + from->unit->use_count;
             use++) {
            if (use->target != NULL && !use->target->is_foreign &&
                !g_hash_table_contains(closed, use->symbol) &&
                g_hash_table_add(seen, use->target)) {
                add_reached(arena, all, (Reached){use->target, from, use});
            }
        }
    }
    return all;
}

bool use_is_of(const CodeUse *use, const char *function) {
    static const char *const PREFIXES[] = {"__isoc99_", "__isoc23_", "__cgrade_",
                                           "__xpg_",    "__sysv_",   "__"};
    bool is_of = strcmp(use->symbol, function) == 0;
    for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES) && use->target == NULL; i++) {
        is_of |= g_str_has_prefix(use->symbol, PREFIXES[i]) &&
                 strcmp(use->symbol + strlen(PREFIXES[i]), function) == 0;
    }
    return is_of && (use->target == NULL || use->target->kind != UNIT_VARIABLE);
}

const char *reach_first_of(Arena *arena, GHashTable *graph, const char *function,
                           const char *const *names) {
    const GPtrArray *units =
        reach_from_unit(arena, g_hash_table_lookup(graph, function), unit_table_new(arena));
    for (; *names != NULL; names++) {
        for (guint i = 0; i < units->len; i++) {
            const CodeUnit *unit = ((const Reached *)units->pdata[i])->unit;
            for (const CodeUse *use = unit->uses; use < unit->uses + unit->use_count; use++) {
                if (use->target == NULL && use_is_of(use, *names)) {
                    return *names;
                }
            }
        }
    }
    return NULL;
}
