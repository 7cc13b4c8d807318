/* Each work first goes through sim_c alone, beside the template. That removes its repeats, on which
 * sim_c is slow, and whatever else may trouble sim_c then costs nobody else their comparison.
 *
 * Each is then compared with a panel, which is the class or an even sample of it, to count how many
 * have each of its tokens. */
#include "similar/shared.h"

#include "base/error.h"

/* Code is not common unless FEWEST_HOLDERS have it, so two or three copies in a small class stay.
 */
enum { PANEL_SIZE = 40, FEWEST_HOLDERS = 4 };

/* Short repeats are the idioms of any program, and stay until they add up to MOST_REPEATED tokens.
 */
enum { LONG_REPEAT = 100, MOST_REPEATED = 4000 };

typedef struct {
    WorkPool *pool;
    int percent;
    size_t stopped_count;
    const char *cause; /* of the last stop */
} Sifting;

static void take_given(const Tile *tile, const TileMatch *matches, size_t count, void *context) {
    const Sifting *sifting = context;
    g_autofree bool *is_left_out = g_new0(bool, tile->works.items->token_count);
    size_t repeated = 0;
    for (const TileMatch *match = matches; match < matches + count; match++) {
        size_t length = match->range.end - match->range.start;
        if (match->other < tile->others.count || length >= LONG_REPEAT ||
            repeated >= MOST_REPEATED) {
            memset(is_left_out + match->range.start, true, length);
        } else {
            repeated += length;
        }
    }
    work_leave_out(sifting->pool->arena, tile->works.items, is_left_out);
}

static void give_up(const Tile *tile, const char *cause, void *context) {
    Sifting *sifting = context;
    Work *work = tile->works.items;
    work->token_count = 0;
    sifting->stopped_count++;
    sifting->cause = arena_strdup(sifting->pool->arena, cause);
    g_string_append_printf(sifting->pool->remarks, "%s is not compared, since %s on it.\n",
                           work->id, cause);
}

static bool leave_out_given(Sifting *sifting, const Tester *tester, GError **error) {
    WorkPool *pool = sifting->pool;
    TileJob job = {"Leaving out the template", .take = take_given, .give_up = give_up,
                   .context = sifting};
    for (size_t i = 0; i < pool->works.count; i++) {
        *ARENA_PUSH(pool->arena, job.tiles, job.tile_count) =
            (Tile){{&pool->works.items[i], 1}, {&pool->template, 1}, .with_itself = true};
    }
    return tester_run(tester, &job, error) &&
           (sifting->stopped_count == 0 || sifting->stopped_count < pool->works.count ||
            fail_fault(error, "%s on every submission", sifting->cause));
}

static void take_common(const Tile *tile, const TileMatch *matches, size_t count, void *context) {
    const Sifting *sifting = context;
    size_t needed = MAX(FEWEST_HOLDERS, tile->others.count * (size_t)sifting->percent / 100 + 1);
    size_t next = 0;
    for (size_t i = 0; i < tile->works.count; i++) {
        Work *work = &tile->works.items[i];
        g_autofree guint *holders = g_new0(guint, work->token_count);
        g_autofree bool *is_common = g_new0(bool, work->token_count);
        for (; next < count && matches[next].work == i; next++) {
            for (guint j = matches[next].range.start; j < matches[next].range.end; j++) {
                is_common[j] = ++holders[j] >= needed;
            }
        }
        work_leave_out(sifting->pool->arena, work, is_common);
    }
}

/* The panel holds copies, which keep their tokens while the works lose theirs. */
static bool leave_out_common(Sifting *sifting, const Tester *tester, GError **error) {
    WorkPool *pool = sifting->pool;
    Work members[PANEL_SIZE];
    Works panel = {members, MIN(pool->present_count, PANEL_SIZE)};
    if (panel.count < FEWEST_HOLDERS || sifting->percent == 100) {
        return true;
    }
    for (size_t i = 0; i < panel.count; i++) {
        members[i] = pool->works.items[i * pool->present_count / panel.count];
    }
    TileJob job = {"Leaving out common code", .take = take_common, .give_up = give_up,
                   .context = sifting};
    for (size_t start = 0; start < pool->works.count;) {
        Works block = tester_block(pool->works, start);
        *ARENA_PUSH(pool->arena, job.tiles, job.tile_count) = (Tile){block, .others = panel};
        start += block.count;
    }
    return tester_run(tester, &job, error);
}

/* Remarks on the present works that have become too short since the last call. */
static void remark_on_short(const WorkPool *pool, bool *was_short, const char *what) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (size_t i = 0; i < pool->present_count; i++) {
        if (pool->works.items[i].token_count < FEWEST_TOKENS && !was_short[i]) {
            g_ptr_array_add(ids, (void *)pool->works.items[i].id);
            was_short[i] = true;
        }
    }
    pool_remark(pool, what, ids);
}

bool shared_leave_out(WorkPool *pool, const Tester *tester, int percent, GError **error) {
    Sifting sifting = {pool, .percent = percent};
    bool *was_short = ARENA_NEW(pool->arena, bool, pool->present_count);
    if (!leave_out_given(&sifting, tester, error)) {
        return false;
    }
    remark_on_short(pool, was_short, "Too little code beyond the template");
    if (!leave_out_common(&sifting, tester, error)) {
        return false;
    }
    remark_on_short(pool, was_short,
                    "Little but code that most of the class has (--common 100 compares that too)");
    return true;
}
