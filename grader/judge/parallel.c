#include "judge/parallel.h"

/* In seconds. Code that is slower than this is left to the main thread, which shares out time. */
static const double CALL_LIMIT = 0.1, GROUP_LIMIT = 0.5;

typedef enum { TASK_WAITING, TASK_RUNNING, TASK_DONE } TaskState;

typedef struct {
    const GroupPlan *plan;
    TaskState state;
    const Outcome *outcome; /* or NULL */
} Task;

struct ParallelPass {
    Runner *runner;
    Judge judge;
    GThread *thread;
    GMutex lock; /* of the tasks' states and outcomes */
    GCond progress;
    Task *tasks;
    size_t count;
    gint is_busy; /* atomic */
};

/* A runner that allows processes is started anew for each job, which this thread cannot do. */
static bool allows_processes(const Assignment *assignment) {
    bool allows = assignment->limits.processes > 0;
    for (const Step *step = assignment->steps; step < assignment->steps + assignment->step_count;
         step++) {
        for (size_t g = 0; g < step->group_count; g++) {
            allows |= step->groups[g].limits.processes > 0;
        }
    }
    return allows;
}

/* A confined process dies with the thread that started it, so the main thread starts them all. */
ParallelPass *parallel_new(const Prepared *prepared, Sandbox *sandbox) {
    const Artifacts *artifacts = prepared->artifacts;
    const Limits *limits = &prepared->assignment->limits;
    if (allows_processes(prepared->assignment) || MIN(limits->cpu, limits->wall) < CALL_LIMIT) {
        return NULL;
    }
    ParallelPass *pass = g_new0(ParallelPass, 1);
    g_mutex_init(&pass->lock);
    g_cond_init(&pass->progress);
    pass->runner = runner_new(sandbox, OWNER_STUDENT, artifacts->runner[SANITIZED], limits, NULL);
    pass->judge = (Judge){prepared,
                          trusted_new(prepared->assignment, sandbox, artifacts->runner[PLAIN],
                                      artifacts->checks_image),
                          arena_new()};
    if (pass->runner == NULL ||
        (artifacts->checks_image.size > 0 && !trusted_start(pass->judge.checks, NULL))) {
        g_clear_pointer(&pass, parallel_free);
    }
    return pass;
}

void parallel_free(ParallelPass *pass) {
    for (size_t i = pass->count; i-- > 0;) {
        parallel_take(pass, pass->tasks[i].plan);
    }
    g_clear_pointer(&pass->thread, g_thread_join);
    g_clear_pointer(&pass->runner, runner_free);
    trusted_free(pass->judge.checks);
    arena_free(pass->judge.arena);
    g_cond_clear(&pass->progress);
    g_mutex_clear(&pass->lock);
    g_free(pass);
}

static const Outcome *run_group(const ParallelPass *pass, const GroupPlan *plan) {
    Batch batch = {.first = plan->first,
                   .last = plan->last,
                   .cpu = CALL_LIMIT,
                   .wall = CALL_LIMIT,
                   .allowance = GROUP_LIMIT};
    Outcome *outcome = ARENA_NEW(pass->judge.arena, Outcome, 1);
    bool is_final = judge_cases(&pass->judge, plan->group, pass->runner, batch, outcome, NULL) &&
                    !stop_is_limit(outcome->stop.kind);
    return is_final ? outcome : NULL;
}

/* It gives up at the first slow group, since the others would probably be as slow. */
static void *run_tasks(void *data) {
    ParallelPass *pass = data;
    bool is_quick = true;
    g_mutex_lock(&pass->lock);
    for (Task *task = pass->tasks; task < pass->tasks + pass->count && is_quick; task++) {
        if (task->state == TASK_WAITING) {
            task->state = TASK_RUNNING;
            g_mutex_unlock(&pass->lock);
            const Outcome *outcome = run_group(pass, task->plan);
            is_quick = outcome != NULL;
            g_mutex_lock(&pass->lock);
            *task = (Task){task->plan, TASK_DONE, outcome};
            g_cond_signal(&pass->progress);
        }
    }
    g_mutex_unlock(&pass->lock);
    trusted_dismiss(pass->judge.checks);
    runner_dismiss(pass->runner);
    g_atomic_int_set(&pass->is_busy, false);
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

void parallel_start(ParallelPass *pass, Bytes image, const GroupPlan **plans, size_t count) {
    qsort(plans, count, sizeof *plans, longest_first);
    for (size_t i = 0; i < count; i++) {
        const Group *group = plans[i]->group;
        if (group->feedback == FEEDBACK_FULL && group->kind != GROUP_CMOCKA &&
            group->limits.own == 0 && !group->credits_each) {
            ARENA_PUSH(pass->judge.arena, pass->tasks, pass->count)->plan = plans[i];
        }
    }
    if (runner_install(pass->runner, image, NULL)) {
        pass->is_busy = true;
        pass->thread = g_thread_try_new(NULL, run_tasks, pass, NULL);
    }
}

bool parallel_is_busy(const ParallelPass *pass) {
    return pass != NULL && g_atomic_int_get(&pass->is_busy);
}

const Outcome *parallel_take(ParallelPass *pass, const GroupPlan *plan) {
    /* A hidden case must not run beside one whose output the student sees: the two processes could
     * find a way to pass its input across. */
    if (plan->group->feedback != FEEDBACK_FULL) {
        g_clear_pointer(&pass->thread, g_thread_join);
    }
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&pass->lock);
    for (Task *task = pass->tasks; task < pass->tasks + pass->count; task++) {
        while (task->plan == plan && task->state == TASK_RUNNING) {
            g_cond_wait(&pass->progress, &pass->lock);
        }
        if (task->plan == plan) {
            task->state = TASK_DONE;
            return task->outcome;
        }
    }
    return NULL;
}
