#include "judge/grading.h"

#include "base/error.h"
#include "compile/lend.h"
#include "execute/stop.h"
#include "judge/parallel.h"
#include "prepare/group.h"

static void entrant_free(void *pointer) {
    Entrant *entrant = pointer;
    g_clear_pointer(&entrant->runner, runner_free);
    g_hash_table_unref(entrant->stuck);
}

static Entrant *add_entrant(Contest *contest, const char *key, size_t variant, GError **error) {
    const Prepared *prepared = contest->prepared;
    Entrant *entrant = ARENA_NEW(contest->toolchain.arena, Entrant, 1);
    *entrant = (Entrant){key, .stuck = g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(contest->entrants, entrant);
    entrant->runner =
        runner_new(contest->toolchain.sandbox, OWNER_STUDENT, prepared->artifacts->runner[variant],
                   &prepared->assignment->limits, error);
    return entrant->runner != NULL ? entrant : NULL;
}

static const char *entrant_key(Arena *arena, size_t variant, const Group *suite,
                               const char *const *lent) {
    g_autofree char *names = g_strjoinv(" ", (char **)lent);
    return arena_printf(arena, "%zu %p %s", variant, (const void *)suite, names);
}

Contest *contest_new(Arena *arena, const Prepared *prepared, const Files *sources,
                     const GradeOptions *options, Sandbox *sandbox, GError **error) {
    const Artifacts *artifacts = prepared->artifacts;
    g_autoptr(Contest) contest = ARENA_NEW(arena, Contest, 1);
    *contest = (Contest){prepared,
                         options,
                         {arena, prepared->assignment, &artifacts->compiler, sandbox},
                         .entrants = g_ptr_array_new_with_free_func(entrant_free),
                         .checks = trusted_new(prepared->assignment, sandbox,
                                               artifacts->runner[PLAIN], artifacts->checks_image)};
    /* The sanitizers start up while the compiler works. */
    Entrant *own = add_entrant(contest, entrant_key(arena, SANITIZED, NULL, (const char *[]){NULL}),
                               SANITIZED, error);
    contest->head_start = options->uses_two_cores ? head_start_new(prepared, sandbox) : NULL;
    Program *program = &contest->programs[SANITIZED];
    if (own == NULL || !program_build(&contest->toolchain, &artifacts->support[SANITIZED], sources,
                                      program, error)) {
        return NULL;
    }
    own->image = program->image;
    return runner_install(own->runner, own->image, error) ? g_steal_pointer(&contest) : NULL;
}

void contest_free(Contest *contest) {
    g_ptr_array_unref(contest->entrants);
    trusted_free(contest->checks);
    g_clear_pointer(&contest->head_start, head_start_free);
}

void contest_expect(Contest *contest, Heat **heats, size_t count) {
    const Entrant *own = contest->entrants->pdata[0];
    if (contest->head_start != NULL && own->image.size > 0 && count > 1) {
        head_start_run(contest->head_start, own->runner, own->image, heats, count);
    }
}

static Entrant *find_entrant(Contest *contest, size_t variant, const Group *group,
                             const char *const *lent, GError **error) {
    const Toolchain *toolchain = &contest->toolchain;
    Bytes suite = prepared_group(contest->prepared, group)->suite[variant];
    const char *key = entrant_key(toolchain->arena, variant, suite.size > 0 ? group : NULL, lent);
    for (guint i = 0; i < contest->entrants->len; i++) {
        Entrant *known = contest->entrants->pdata[i];
        if (strcmp(known->key, key) == 0 || contest->programs[SANITIZED].image.size == 0) {
            return known;
        }
    }
    const Support *support = &contest->prepared->artifacts->support[variant];
    Program *program = &contest->programs[variant];
    Entrant *entrant = add_entrant(contest, key, variant, error);
    bool is_ready =
        entrant != NULL &&
        (program->image.data != NULL ||
         program_build_plain(toolchain, support, &contest->programs[SANITIZED], program, error)) &&
        lend_and_link(toolchain, support, program, lent, suite, &entrant->image, error) &&
        runner_install(entrant->runner, entrant->image, error);
    return is_ready ? entrant : NULL;
}

static const Function *heat_function(const Contest *contest, const Heat *heat) {
    const Case *first = heat->group->cases;
    return first->call_count > 0 ? first->calls[first->call_count - 1].function
                                 : contest->prepared->artifacts->suite_function;
}

/* One endless loop must not cost its whole limit in every group. A function that has run into the
 * limit once gets less from then on, and so does any function once much time has gone that way; but
 * never less than three times the slowest call that did finish. */
static bool is_cut_short(const Contest *contest, const Heat *heat) {
    enum { PATIENT_SECONDS = 10 };
    const Function *function = heat_function(contest, heat);
    /* Every program case calls `main`, and may reach quite different code. */
    return (function->role == ROLE_GRADED &&
            g_hash_table_contains(heat->entrant->stuck, function)) ||
           heat->entrant->stuck_time > PATIENT_SECONDS;
}

static double time_limit(const Contest *contest, const Heat *heat, double limit) {
    enum { SECOND_CHANCES = 4 };
    const double shortest = 0.1;
    limit *= contest->options->time_scale > 0 ? contest->options->time_scale : 1;
    double shorter = limit / (heat->entrant->cut_short < SECOND_CHANCES ? 4 : 16);
    return is_cut_short(contest, heat)
               ? MIN(limit, MAX(MAX(shorter, shortest), 3 * contest->slowest))
               : limit;
}

static void charge_time(Contest *contest, const Heat *heat) {
    const Stop *stop = &heat->trial.stop;
    contest->spent += stop->spent;
    contest->slowest = MAX(contest->slowest, stop->slowest);
    if (stop->kind == STOP_CPU || stop->kind == STOP_WALL) {
        heat->entrant->cut_short += is_cut_short(contest, heat);
        heat->entrant->stuck_time += stop->kind == STOP_CPU ? heat->limits.cpu : heat->limits.wall;
        g_hash_table_add(heat->entrant->stuck, (void *)heat_function(contest, heat));
    }
}

static Bench bench_of(const Contest *contest, const Heat *heat) {
    return (Bench){contest->prepared, heat->group, contest->checks, contest->toolchain.arena};
}

static bool run_trial(const Contest *contest, Heat *heat, GError **error) {
    Bench bench = bench_of(contest, heat);
    heat->trial = (Trial){TRIAL_STOPPED, heat->first, .stop.kind = STOP_ALLOWANCE};
    return heat->entrant->image.size == 0 || heat->limits.allowance <= 0 ||
           trial_run(&bench, heat->entrant->runner, heat->limits, &heat->trial, error);
}

static bool hear_anything(void *context G_GNUC_UNUSED, size_t index G_GNUC_UNUSED,
                          Bytes *replies G_GNUC_UNUSED) {
    return false;
}

/* Code that cannot be loaded is the student's doing only if the reference, built alike, can. */
static bool prove_reference_loads(Contest *contest, const Heat *heat, GError **error) {
    const Prepared *prepared = contest->prepared;
    Arena *arena = contest->toolchain.arena;
    Program reference;
    Batch batch = heat->limits;
    batch.requests = &prepared_group(prepared, heat->group)->requests;
    batch.last = batch.first + 1;
    batch.on_reply = hear_anything;
    g_autoptr(Runner) runner =
        runner_new(contest->toolchain.sandbox, OWNER_INSTRUCTOR,
                   prepared->artifacts->runner[SANITIZED], &prepared->assignment->limits, error);
    Stop stop;
    contest->has_proved_loading = true;
    return runner != NULL &&
           program_build(&contest->toolchain, &prepared->artifacts->support[SANITIZED],
                         &prepared->assignment->reference, &reference, error) &&
           runner_install(runner, reference.image, error) &&
           batch_run(runner, &batch, arena, &stop, error) &&
           (stop.state.fault.kind != FAULT_LOAD ||
            fail_fault(error, "not even the reference can be loaded: %s", stop.state.fault.detail));
}

static bool run_variant(Contest *contest, Heat *heat, size_t variant, const char *const *lent,
                        GError **error) {
    const Limits *limits = &contest->prepared->assignment->limits;
    heat->entrant = find_entrant(contest, variant, heat->group, lent, error);
    if (heat->entrant == NULL) {
        return false;
    }
    /* Half of what is left, so that one slow step cannot starve the others. */
    heat->limits = (Batch){.first = heat->first,
                           .last = heat->last,
                           .cpu = time_limit(contest, heat, limits->cpu),
                           .wall = time_limit(contest, heat, limits->wall),
                           .allowance = (limits->deadline - contest->spent) / 2};
    bool is_settled =
        heat->is_early && variant == SANITIZED && heat->trial.stop.spent <= heat->limits.allowance;
    if (!is_settled && !run_trial(contest, heat, error)) {
        return false;
    }
    charge_time(contest, heat);
    heat->passed = heat->trial.outcome == TRIAL_PASSED;
    return heat->passed || heat->trial.stop.state.fault.kind != FAULT_LOAD ||
           contest->has_proved_loading || prove_reference_loads(contest, heat, error);
}

bool contest_run(Contest *contest, Heat *heat, const char *const *lent, GError **error) {
    if (!run_variant(contest, heat, SANITIZED, lent, error)) {
        return false;
    }
    Verdict verdict = stop_verdict(&heat->trial.stop);
    if (!needs_plain_variant(contest->prepared->assignment) ||
        heat->trial.outcome != TRIAL_STOPPED ||
        (verdict != VERDICT_MEMORY_ERROR && verdict != VERDICT_UNDEFINED_BEHAVIOUR)) {
        return true;
    }
    Heat plain = *heat;
    if (!run_variant(contest, &plain, PLAIN, lent, error)) {
        return false;
    }
    heat->passed = plain.passed;
    heat->trial.judged = MAX(heat->trial.judged, plain.trial.judged);
    heat->trial.leak = plain.trial.leak;
    return true;
}

bool contest_replay(Contest *contest, const Heat *heat, Trial *replay, GError **error) {
    Batch batch = heat->limits;
    batch.first = heat->trial.index;
    batch.last = batch.first + 1;
    batch.narrates = true;
    Bench bench = bench_of(contest, heat);
    return trial_run(&bench, heat->entrant->runner, batch, replay, error);
}
