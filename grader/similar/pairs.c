/* Every pair of works is compared, and only the sizes of its matches are kept. The matches of the
 * few pairs that are shown are then found again. */
#include "similar/pairs.h"

#include <stdlib.h>

/* A single short match is no evidence, however short the works. */
enum { FEWEST_MATCHED = 30 };

typedef struct {
    const WorkPool *pool;
    SimilarPairs pairs;
    const Tile *tiles; /* in pairs_locate(), one for each of `chosen` */
    SimilarPair **chosen;
} PairSearch;

/* Returns how many of the range's tokens were not covered before. */
static guint cover(bool *is_covered, TokenRange range) {
    guint count = 0;
    for (guint i = range.start; i < range.end; i++) {
        count += !is_covered[i];
        is_covered[i] = true;
    }
    return count;
}

static bool may_pair(const Work *work, const Work *other) {
    return work < other && !works_share_group(work, other) &&
           MIN(work->token_count, other->token_count) >= FEWEST_TOKENS;
}

/* The matches are all of one pair. */
static void weigh(PairSearch *search, const Tile *tile, const TileMatch *matches, size_t count) {
    SimilarPair pair = {&tile->works.items[matches->work],
                        .other = &tile->others.items[matches->other]};
    if (!may_pair(pair.work, pair.other)) {
        return;
    }
    g_autofree bool *is_covered = g_new0(bool, pair.work->token_count + pair.other->token_count);
    for (size_t i = 0; i < count; i++) {
        pair.matched += cover(is_covered, matches[i].range);
        pair.other_matched += cover(is_covered + pair.work->token_count, matches[i].other_range);
    }
    double most =
        MAX(work_share(pair.work, pair.matched), work_share(pair.other, pair.other_matched));
    if (most * 100 >= LEAST_PERCENT && MIN(pair.matched, pair.other_matched) >= FEWEST_MATCHED) {
        *ARENA_PUSH(search->pool->arena, search->pairs.items, search->pairs.count) = pair;
    }
}

static void take_pairs(const Tile *tile, const TileMatch *matches, size_t count, void *context) {
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && matches[end].work == matches[start].work &&
               matches[end].other == matches[start].other) {
            end++;
        }
        weigh(context, tile, matches + start, end - start);
    }
}

static void give_up(const Tile *tile, const char *cause, void *context) {
    g_string_append_printf(((const PairSearch *)context)->pool->remarks,
                           "%s is not compared with those from %s to %s, since %s on them.\n",
                           tile->works.items->id, tile->others.items->id,
                           tile->others.items[tile->others.count - 1].id, cause);
}

static int by_likelihood(const void *left, const void *right) {
    const SimilarPair *a = left;
    const SimilarPair *b = right;
    if (pair_share(a) != pair_share(b)) {
        return pair_share(a) > pair_share(b) ? -1 : 1;
    }
    if (a->matched != b->matched) {
        return a->matched > b->matched ? -1 : 1;
    }
    return (int)(a->work != b->work ? a->work - b->work : a->other - b->other);
}

bool pairs_find(WorkPool *pool, const Tester *tester, SimilarPairs *pairs, GError **error) {
    PairSearch search = {.pool = pool};
    TileJob job = {"Comparing", .take = take_pairs, .give_up = give_up, .context = &search};
    for (size_t start = 0; start < pool->present_count;) {
        Works block = tester_block((Works){pool->works.items, pool->present_count}, start);
        for (size_t next = start; next < pool->works.count;) {
            Works others = tester_block(pool->works, next);
            *ARENA_PUSH(pool->arena, job.tiles, job.tile_count) = (Tile){block, .others = others};
            next += others.count;
        }
        start += block.count;
    }
    bool is_done = tester_run(tester, &job, error);
    *pairs = search.pairs;
    if (pairs->count > 0) {
        qsort(pairs->items, pairs->count, sizeof *pairs->items, by_likelihood);
    }
    return is_done;
}

static void take_matches(const Tile *tile, const TileMatch *matches, size_t count, void *context) {
    const PairSearch *search = context;
    SimilarPair *pair = search->chosen[tile - search->tiles];
    pair->matches =
        arena_own(search->pool->arena, g_memdup2(matches, count * sizeof *matches), g_free);
    pair->match_count = count;
}

static GPtrArray *choose(SimilarPairs pairs, size_t most) {
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (SimilarPair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
        bool is_new = g_hash_table_add(seen, pair->work);
        is_new |= g_hash_table_add(seen, pair->other);
        if (is_new && chosen->len < most) {
            g_ptr_array_add(chosen, pair);
        }
    }
    for (size_t i = 0; i < pairs.count && chosen->len < most; i++) {
        if (!g_ptr_array_find(chosen, &pairs.items[i], NULL)) {
            g_ptr_array_add(chosen, &pairs.items[i]);
        }
    }
    return chosen;
}

bool pairs_locate(WorkPool *pool, const Tester *tester, SimilarPairs pairs, size_t most,
                  GError **error) {
    g_autoptr(GPtrArray) chosen = choose(pairs, most);
    Tile *tiles = ARENA_NEW(pool->arena, Tile, chosen->len);
    PairSearch search = {pool, pairs, tiles, (SimilarPair **)chosen->pdata};
    for (guint i = 0; i < chosen->len; i++) {
        tiles[i] = (Tile){{search.chosen[i]->work, 1}, .others = {search.chosen[i]->other, 1}};
    }
    TileJob job = {"Marking matches", tiles, chosen->len, take_matches, .context = &search};
    return tester_run(tester, &job, error);
}
