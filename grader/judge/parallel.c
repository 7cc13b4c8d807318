#include "judge/parallel.h"

#include <stdatomic.h>

enum { LANES = 2 };

/* Seconds. Slow or endless code is soon left to the ordinary way, which shares out its time. */
static const double CALL_LIMIT = 0.1, HEAT_LIMIT = 0.5;

typedef struct {
    HeadStart *start;
    Runner *runner;
    TrustedRunner *checks;
    Arena *arena;
} Lane;

struct HeadStart {
    const Prepared *prepared;
    Lane lanes[LANES];
    Heat **heats;
    size_t count;
    atomic_size_t next;
};

/* Only the main thread may start a process, so every runner is started here. */
HeadStart *head_start_new(const Prepared *prepared, Sandbox *sandbox) {
    const Artifacts *artifacts = prepared->artifacts;
    const Limits *limits = &prepared->assignment->limits;
    if (limits->processes > 0 || MIN(limits->cpu, limits->wall) < CALL_LIMIT) {
        return NULL;
    }
    HeadStart *start = g_new0(HeadStart, 1);
    start->prepared = prepared;
    start->lanes[1].runner =
        runner_new(sandbox, OWNER_STUDENT, artifacts->runner[SANITIZED], limits, NULL);
    bool is_ready = start->lanes[1].runner != NULL;
    for (Lane *lane = start->lanes; lane < start->lanes + LANES; lane++) {
        lane->start = start;
        lane->arena = arena_new();
        lane->checks = trusted_new(prepared->assignment, sandbox, artifacts->runner[PLAIN],
                                   artifacts->checks_image);
        is_ready =
            is_ready && (artifacts->checks_image.size == 0 || trusted_start(lane->checks, NULL));
    }
    if (!is_ready) {
        g_clear_pointer(&start, head_start_free);
    }
    return start;
}

void head_start_free(HeadStart *start) {
    g_clear_pointer(&start->lanes[1].runner, runner_free);
    for (Lane *lane = start->lanes; lane < start->lanes + LANES; lane++) {
        trusted_free(lane->checks);
        arena_free(lane->arena);
    }
    g_free(start);
}

/* A case that students may not see must not run beside one whose output they do see. */
static bool can_go_early(const Heat *heat) {
    return heat->group->feedback == FEEDBACK_FULL && heat->group->kind != GROUP_CMOCKA;
}

static void *run_lane(void *data) {
    Lane *lane = data;
    HeadStart *start = lane->start;
    for (size_t i = 0; (i = start->next++) < start->count;) {
        Heat *heat = start->heats[i];
        if (!can_go_early(heat)) {
            continue;
        }
        Bench bench = {start->prepared, heat->group, lane->checks, lane->arena};
        Batch batch = {.first = heat->first,
                       .last = heat->last,
                       .cpu = CALL_LIMIT,
                       .wall = CALL_LIMIT,
                       .allowance = HEAT_LIMIT};
        heat->is_early = trial_run(&bench, lane->runner, batch, &heat->trial, NULL) &&
                         heat->trial.stop.kind <= STOP_DIED;
        if (!heat->is_early) {
            start->next = start->count;
        }
    }
    trusted_dismiss(lane->checks);
    runner_dismiss(lane != start->lanes ? lane->runner : NULL);
    return NULL;
}

/* In swept calls: a check is worth two more, and a fresh process a thousand. */
static size_t effort(const Heat *heat) {
    const Group *group = heat->group;
    size_t each = group->cases->check != NULL ? 3 : 1;
    return (heat->last - heat->first) * (group->kind == GROUP_LISTED ? 1000 : each);
}

static int longest_first(const void *a, const void *b) {
    size_t left = effort(*(Heat *const *)a);
    size_t right = effort(*(Heat *const *)b);
    return (left < right) - (left > right);
}

void head_start_run(HeadStart *start, Runner *runner, Bytes image, Heat **heats, size_t count) {
    qsort(heats, count, sizeof *heats, longest_first);
    start->lanes[0].runner = runner;
    start->heats = heats;
    start->count = count;
    GThread *other = runner_install(start->lanes[1].runner, image, NULL)
                         ? g_thread_try_new(NULL, run_lane, &start->lanes[1], NULL)
                         : NULL;
    if (other != NULL) {
        run_lane(&start->lanes[0]);
        g_thread_join(other);
    }
}
