#include "judge/contest.h"

#include "base/error.h"
#include "compile/lend.h"
#include "judge/head_start.h"
#include "judge/script.h"
#include "judge/verdict.h"

static void entrant_free(void *pointer) {
    Entrant *entrant = pointer;
    g_clear_pointer(&entrant->server, server_free);
    g_hash_table_unref(entrant->stuck);
}

static Entrant *add_entrant(Contest *contest, const char *key, size_t variant, GError **error) {
    const Prepared *prepared = contest->prepared;
    Entrant *entrant = ARENA_NEW(contest->toolchain.arena, Entrant, 1);
    *entrant = (Entrant){key, .stuck = g_hash_table_new(NULL, NULL)};
    g_ptr_array_add(contest->entrants, entrant);
    entrant->server =
        server_new(contest->toolchain.sandbox, OWNER_STUDENT, prepared->artifacts->runner[variant],
                   &prepared->assignment->limits, error);
    return entrant->server != NULL ? entrant : NULL;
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
                         .checks = oracle_new(prepared->assignment, sandbox,
                                              artifacts->runner[PLAIN], artifacts->checks_image)};
    /* The sanitizers start up while the compiler works. */
    Entrant *own = add_entrant(contest, entrant_key(arena, SANITIZED, NULL, (const char *[]){NULL}),
                               SANITIZED, error);
    contest->head_start = options->uses_two_cores ? head_start_new(prepared, sandbox) : NULL;
    Program *program = &contest->programs[SANITIZED];
    if (own == NULL ||
        !program_build(&contest->toolchain, &artifacts->kit[SANITIZED], sources, program, error)) {
        return NULL;
    }
    own->image = program->image;
    return server_install(own->server, own->image, error) ? g_steal_pointer(&contest) : NULL;
}

void contest_free(Contest *contest) {
    g_ptr_array_unref(contest->entrants);
    oracle_free(contest->checks);
    g_clear_pointer(&contest->head_start, head_start_free);
}

void contest_expect(Contest *contest, Heat **heats, size_t count) {
    const Entrant *own = contest->entrants->pdata[0];
    if (contest->head_start != NULL && own->image.size > 0 && count > 1) {
        head_start_run(contest->head_start, own->server, own->image, heats, count);
    }
}

static Entrant *find_entrant(Contest *contest, size_t variant, const Group *group,
                             const char *const *lent, GError **error) {
    const Toolchain *toolchain = &contest->toolchain;
    Bytes suite = prepared_script(contest->prepared, group)->suite[variant];
    const char *key = entrant_key(toolchain->arena, variant, suite.size > 0 ? group : NULL, lent);
    for (guint i = 0; i < contest->entrants->len; i++) {
        Entrant *known = contest->entrants->pdata[i];
        if (strcmp(known->key, key) == 0 || contest->programs[SANITIZED].image.size == 0) {
            return known;
        }
    }
    const Kit *kit = &contest->prepared->artifacts->kit[variant];
    Program *program = &contest->programs[variant];
    Entrant *entrant = add_entrant(contest, key, variant, error);
    bool is_ready =
        entrant != NULL &&
        (program->image.data != NULL ||
         program_build_plain(toolchain, kit, &contest->programs[SANITIZED], program, error)) &&
        lend_and_link(toolchain, kit, program, lent, suite, &entrant->image, error) &&
        server_install(entrant->server, entrant->image, error);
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
           trial_run(&bench, heat->entrant->server, heat->limits, &heat->trial, error);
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
    Play play = heat->limits;
    play.requests = &prepared_script(prepared, heat->group)->requests;
    play.last = play.first + 1;
    play.listen = hear_anything;
    g_autoptr(Server) server =
        server_new(contest->toolchain.sandbox, OWNER_INSTRUCTOR,
                   prepared->artifacts->runner[SANITIZED], &prepared->assignment->limits, error);
    Stop stop;
    contest->has_proved_loading = true;
    return server != NULL &&
           program_build(&contest->toolchain, &prepared->artifacts->kit[SANITIZED],
                         &prepared->assignment->reference, &reference, error) &&
           server_install(server, reference.image, error) &&
           play_run(server, &play, arena, &stop, error) &&
           (stop.ledger.fault.kind != FAULT_LOAD ||
            fail_fault(error, "not even the reference can be loaded: %s",
                       stop.ledger.fault.detail));
}

static bool run_variant(Contest *contest, Heat *heat, size_t variant, const char *const *lent,
                        GError **error) {
    const Limits *limits = &contest->prepared->assignment->limits;
    heat->entrant = find_entrant(contest, variant, heat->group, lent, error);
    if (heat->entrant == NULL) {
        return false;
    }
    /* Half of what is left, so that one slow step cannot starve the others. */
    heat->limits = (Play){.first = heat->first,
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
    return heat->passed || heat->trial.stop.ledger.fault.kind != FAULT_LOAD ||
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
    Play play = heat->limits;
    play.first = heat->trial.index;
    play.last = play.first + 1;
    play.narrates = true;
    Bench bench = bench_of(contest, heat);
    return trial_run(&bench, heat->entrant->server, play, replay, error);
}
