#include "judge/parallel.h"

#include <stdatomic.h>

enum { THREADS = 2 };

/* In seconds. Code that is slower than this is left to the ordinary pass, which shares out time. */
static const double CALL_LIMIT = 0.1, GROUP_LIMIT = 0.5;

typedef struct {
    ParallelPass *pass;
    Runner *runner;
    Judge judge;
} Thread;

struct ParallelPass {
    Thread threads[THREADS]; /* the first is the main thread, and borrows its runner */
    const GroupPlan **plans;
    Outcome **outcomes; /* for each plan, or NULL */
    size_t count;
    atomic_size_t next;
};

/* A confined process dies with the thread that started it, so the main thread starts them all. */
ParallelPass *parallel_new(const Prepared *prepared, Sandbox *sandbox) {
    const Artifacts *artifacts = prepared->artifacts;
    const Limits *limits = &prepared->assignment->limits;
    if (limits->processes > 0 || MIN(limits->cpu, limits->wall) < CALL_LIMIT) {
        return NULL;
    }
    ParallelPass *pass = g_new0(ParallelPass, 1);
    pass->threads[1].runner =
        runner_new(sandbox, OWNER_STUDENT, artifacts->runner[SANITIZED], limits, NULL);
    bool is_ready = pass->threads[1].runner != NULL;
    for (Thread *thread = pass->threads; thread < pass->threads + THREADS; thread++) {
        TrustedRunner *checks = trusted_new(prepared->assignment, sandbox, artifacts->runner[PLAIN],
                                            artifacts->checks_image);
        thread->pass = pass;
        thread->judge = (Judge){prepared, checks, arena_new()};
        is_ready = is_ready && (artifacts->checks_image.size == 0 || trusted_start(checks, NULL));
    }
    if (!is_ready) {
        g_clear_pointer(&pass, parallel_free);
    }
    return pass;
}

void parallel_free(ParallelPass *pass) {
    g_clear_pointer(&pass->threads[1].runner, runner_free);
    for (Thread *thread = pass->threads; thread < pass->threads + THREADS; thread++) {
        trusted_free(thread->judge.checks);
        arena_free(thread->judge.arena);
    }
    g_free(pass);
}

/* A hidden case must not run beside one whose output the student sees: the two processes could find
 * a way to pass its input across. */
static bool may_run_in_parallel(const Group *group) {
    return group->feedback == FEEDBACK_FULL && group->kind != GROUP_CMOCKA;
}

static Outcome *run_group(const Thread *thread, const GroupPlan *plan) {
    Batch batch = {.first = plan->first,
                   .last = plan->last,
                   .cpu = CALL_LIMIT,
                   .wall = CALL_LIMIT,
                   .allowance = GROUP_LIMIT};
    Outcome *outcome = ARENA_NEW(thread->judge.arena, Outcome, 1);
    bool is_final =
        judge_cases(&thread->judge, plan->group, thread->runner, batch, outcome, NULL) &&
        !stop_is_limit(outcome->stop.kind);
    return is_final ? outcome : NULL;
}

static void *run_thread(void *data) {
    Thread *thread = data;
    ParallelPass *pass = thread->pass;
    for (size_t i = 0; (i = pass->next++) < pass->count;) {
        if (may_run_in_parallel(pass->plans[i]->group) &&
            (pass->outcomes[i] = run_group(thread, pass->plans[i])) == NULL) {
            pass->next = pass->count; /* the other groups would probably be as slow */
        }
    }
    trusted_dismiss(thread->judge.checks);
    runner_dismiss(thread != pass->threads ? thread->runner : NULL);
    return NULL;
}

/* A guess, in calls of a sweep: a check costs two more, and a listed case's own process 1,000. */
static size_t effort(const GroupPlan *plan) {
    size_t each = plan->group->cases->check != NULL ? 3 : 1;
    return (plan->last - plan->first) * (plan->group->kind == GROUP_LISTED ? 1000 : each);
}

static int longest_first(const void *a, const void *b) {
    size_t left = effort(*(const GroupPlan *const *)a);
    size_t right = effort(*(const GroupPlan *const *)b);
    return (left < right) - (left > right);
}

void parallel_run(ParallelPass *pass, Runner *runner, Bytes image, const GroupPlan **plans,
                  size_t count) {
    qsort(plans, count, sizeof *plans, longest_first);
    pass->threads[0].runner = runner;
    pass->plans = plans;
    pass->outcomes = ARENA_NEW(pass->threads[0].judge.arena, Outcome *, count);
    pass->count = count;
    GThread *other = runner_install(pass->threads[1].runner, image, NULL)
                         ? g_thread_try_new(NULL, run_thread, &pass->threads[1], NULL)
                         : NULL;
    if (other != NULL) {
        run_thread(&pass->threads[0]);
        g_thread_join(other);
    }
}

const Outcome *parallel_outcome(const ParallelPass *pass, const GroupPlan *plan) {
    for (size_t i = 0; i < pass->count; i++) {
        if (pass->plans[i] == plan) {
            return pass->outcomes[i];
        }
    }
    return NULL;
}
