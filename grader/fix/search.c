/* Edits are screened in batches, likeliest first. Each is run on one failing case, the target, and
 * most fail there. One that passes every case goes to the proof. One that mends some cases and
 * breaks none is made, and a smaller search begins from that code. */
#include "fix/search.h"

#include "fix/ranking.h"
#include "fix/suggestions.h"

/* The sizes of the batches; with an edit already made, only the first few are tried. */
static const size_t BATCHES[] = {40, 200, 500, 800};
enum {
    MOST_EDITS = 4,
    PROBE_WORTH = 1000,
    SECOND_EDIT_BATCHES = 2,
    STEP_WORK = 3000,
    LEAST_ROUNDS = 100000,
    ROUNDS_MARGIN = 10
};

typedef struct {
    FixTask *task;
    size_t index;
    GradedStep step;
    const Group *group; /* the first that fails */
    const Failure *failure;
    const Files *origin; /* against which a fix's lines are told */
    Screening *screening;
    StepFinding *finding;
    GHashTable *proved; /* what has been given to the proof */
    Probe *guards;      /* cases of any step that the proof has found broken */
    size_t guard_count;
    long least_work;      /* of the task's budget, which is kept for its other steps */
    bool is_blind;        /* this kind of screening does not see what the ordinary grader sees */
    bool has_closer_look; /* another kind remains to be tried */
} Search;

/* One version of the code, and the edits that are tried on it. */
typedef struct {
    Study study;
    Edits edits;

    Probe breaker;        /* the case that last refused an edit which had mended the target */
    const Edit *best;     /* of those that are a step forward and have not been followed, or NULL */
    size_t best_progress; /* the probes that it mends count far more than right bytes of output */
} Attempt;

static bool is_over(const Search *search) {
    return search->finding->fix.count > 0 || search->is_blind || !task_has_budget(search->task) ||
           search->task->budget.work <= search->least_work;
}

static void prove(Search *search, const Files *sources) {
    Fix fix = fix_between(search->task, search->origin, sources);
    g_autoptr(GString) key = g_string_new(NULL);
    for (size_t i = 0; i < fix.count; i++) {
        g_string_append_printf(key, "%zu %s\n", fix.lines[i].line, fix.lines[i].after.data);
    }
    if (fix.count == 0 ||
        !g_hash_table_add(search->proved, arena_strdup(search->task->arena, key->str))) {
        return;
    }
    FixProof proof = fix_prove(search->task, &fix);
    if (proof.is_mended[search->index]) {
        search->finding->fix = fix;
        search->finding->is_mended = proof.is_mended;
    }
    if (proof.broken != NULL && search->screening != NULL &&
        screening_serves(search->screening, proof.broken)) {
        *ARENA_PUSH(search->task->arena, search->guards, search->guard_count) =
            (Probe){proof.broken, proof.broken_case, proof.broken_case + 1, .state = PROBE_PASSED};
    }
    search->is_blind = proof.has_memory_error && search->has_closer_look;
}

static Outcome run_probe(const Search *search, const Attempt *attempt, const Probe *probe,
                         uint32_t edit) {
    /* The target is run most often, so it gets no more than its own rounds suggest. */
    uint32_t known = probe == &attempt->study.target && probe->rounds > 0
                         ? probe->rounds
                         : attempt->study.most_rounds;
    return screening_run(search->screening, probe->group,
                         (Batch){.first = probe->first,
                                 .last = probe->last,
                                 .edit = edit,
                                 .round_limit = LEAST_ROUNDS + ROUNDS_MARGIN * known});
}

static bool breaks_any(const Search *search, Attempt *attempt, uint32_t edit) {
    if (attempt->breaker.group != NULL &&
        run_probe(search, attempt, &attempt->breaker, edit).kind != OUTCOME_PASSED) {
        return true;
    }
    for (size_t i = 0; i < search->guard_count; i++) {
        if (run_probe(search, attempt, &search->guards[i], edit).kind != OUTCOME_PASSED) {
            return true;
        }
    }
    const Study *study = &attempt->study;
    for (const Probe *probe = study->probes; probe < study->probes + study->probe_count; probe++) {
        Outcome outcome =
            probe->state == PROBE_PASSED ? run_probe(search, attempt, probe, edit) : (Outcome){0};
        if (outcome.kind != OUTCOME_PASSED) {
            attempt->breaker = (Probe){probe->group, outcome.index, outcome.index + 1,
                                       probe->rounds, PROBE_PASSED};
            return true;
        }
    }
    return false;
}

/* Of the probes in this state, apart from the target. */
static size_t count_failures(const Search *search, const Attempt *attempt, uint32_t edit,
                             unsigned state) {
    const Study *study = &attempt->study;
    size_t count = 0;
    for (const Probe *probe = study->probes; probe < study->probes + study->probe_count; probe++) {
        bool is_target = probe->group == study->target.group && probe->last == study->target.last;
        count += probe->state == state && !is_target &&
                 run_probe(search, attempt, probe, edit).kind != OUTCOME_PASSED;
    }
    return count;
}

static void screen(Search *search, Attempt *attempt, const Edit *edit, uint32_t number) {
    const Study *study = &attempt->study;
    search->task->effort->candidates++;
    Outcome outcome =
        study->trail != NULL ? run_probe(search, attempt, &study->target, number) : (Outcome){0};
    bool mends = outcome.kind == OUTCOME_PASSED;
    /* A crash in one scanf can hide the same in the next. */
    size_t gain = mends || !(edit->is_text || edit->cost == COST_OFTEN) ? 0
                  : study->was_stopped
                      ? edit->is_text && edit->cost == COST_OFTEN
                      : MIN(study_gain(study, search->screening, &outcome), PROBE_WORTH - 1);
    if ((!mends && gain <= attempt->best_progress) || breaks_any(search, attempt, number)) {
        return;
    }
    size_t left = mends ? count_failures(search, attempt, number, PROBE_FAILED) : 0;
    size_t progress = mends ? PROBE_WORTH * (study->failed - left) : gain;
    if (mends && left == 0 && count_failures(search, attempt, number, PROBE_UNTRIED) == 0) {
        Files sources = edit_sources(study->functions->arena, study->functions->sources, edit);
        prove(search, &sources);
    } else if (progress > attempt->best_progress) {
        attempt->best = edit;
        attempt->best_progress = progress;
    }
}

static void screen_batch(Search *search, Attempt *attempt, const Edit *edits, size_t count) {
    const Study *study = &attempt->study;
    uint32_t *numbers = ARENA_NEW(study->functions->arena, uint32_t, count);
    bool is_loaded = screening_load_edits(search->screening, study->functions, &study->statements,
                                          edits, count, numbers);
    for (size_t i = 0; is_loaded && i < count && !is_over(search); i++) {
        if (numbers[i] != 0) {
            screen(search, attempt, &edits[i], numbers[i]);
        }
    }
}

static void list_suspects(const Search *search, const Study *study) {
    StepFinding *finding = search->finding;
    finding->suspect_count = 0;
    finding->suspects = NULL;
    for (size_t i = 0; i < study->statements.count && study->passed > 0 && study->trail != NULL;
         i++) {
        const Statement *statement = &study->statements.items[i];
        const uint32_t *runs = study->trail->runs;
        bool is_suspect = runs[i] > 0 && (i == 0 || runs[i - 1] == 0 ||
                                          !statement_has_line(statement - 1, statement->file,
                                                              statement_line(statement)));
        for (size_t n = 0; is_suspect && n < study->statements.count; n++) {
            is_suspect = study->ran_in_passed[n] == 0 ||
                         !statement_has_line(&study->statements.items[n], statement->file,
                                             statement_line(statement));
        }
        if (is_suspect) {
            *ARENA_PUSH(search->task->arena, finding->suspects, finding->suspect_count) = statement;
        }
    }
}

/* `made` edits are in `sources` already. False if they cannot be built for screening. */
static bool search_from(Search *search, const Files *sources, size_t made) {
    Arena *arena = search->task->arena;
    Attempt attempt = {.best = NULL};
    if (!study_run(search->screening, arena, &search->step, sources, &attempt.study)) {
        return false;
    }
    if (made == 0) {
        list_suspects(search, &attempt.study);
        search->is_blind = attempt.study.trail == NULL && search->has_closer_look;
    }
    const Failure *failure = search->failure;
    attempt.edits = ranking_list(&attempt.study,
                                 failure->trace_count > 0 ? failure->trace : &failure->function);

    size_t batches = made == 0 ? G_N_ELEMENTS(BATCHES) : made == 1 ? SECOND_EDIT_BATCHES : 1;
    for (size_t batch = 0, next = 0; batch < batches && !is_over(search); batch++) {
        size_t count = MIN(BATCHES[batch], attempt.edits.count - next);
        if (count > 0) {
            screen_batch(search, &attempt, attempt.edits.items + next, count);
        }
        next += count;
        /* One edit is better than two, so only the likeliest are built on at once. */
        const Edit *best = attempt.best;
        bool is_due = best != NULL && (batch > 0 || batches == 1 || best->is_text);
        if (is_due && made + 1 < MOST_EDITS && !is_over(search)) {
            Files *changed = ARENA_NEW(arena, Files, 1);
            *changed = edit_sources(arena, sources, best);
            search_from(search, changed, made + 1);
            attempt.best = NULL;
            attempt.best_progress--;
        }
    }
    return true;
}

/* The quickest kind of screening that shows the failure is used. False if the code does not build.
 */
static bool search_model(Search *search, const Program *model) {
    static const struct {
        size_t variant;
        Fills fills;
    } KINDS[] = {{PLAIN, {.usual = FILL_A, .has_outputs = true, .is_on = true}},
                 {PLAIN, {.usual = FILL_ZERO, .has_outputs = true, .is_on = true}},
                 {PLAIN, {.is_on = false}},
                 {SANITIZED, {.is_on = false}}};
    const Failure *failure = search->failure;
    bool is_fault =
        failure->verdict == VERDICT_MEMORY_ERROR || failure->verdict == VERDICT_UNDEFINED_BEHAVIOUR;
    size_t kind = is_fault ? 3 : g_strcmp0(failure->cause, "unset_memory") == 0 ? 0 : 2;
    do {
        g_autoptr(Screening) screening = screening_new(search->task, search->step.step,
                                                       search->group, model, KINDS[kind].variant);
        if (screening == NULL) {
            return true;
        }
        screening->fills = KINDS[kind].fills;
        search->screening = screening;
        search->is_blind = false;
        search->has_closer_look = ++kind < G_N_ELEMENTS(KINDS);
        if (!search_from(search, &model->sources, 0)) {
            return false;
        }
    } while (search->is_blind && search->finding->fix.count == 0);
    return true;
}

StepFinding search_step(FixTask *task, size_t index) {
    StepFinding finding = {.suspect_count = 0};
    GradedStep step = task_step(task, index);
    size_t failing = task_first_failure(task, step.result);
    g_autoptr(GHashTable) proved = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {task,
                     index,
                     step,
                     step.plan.groups[failing].group,
                     step.result->groups[failing].failure,
                     &task->sources,
                     .finding = &finding,
                     .proved = proved,
                     .least_work = task->budget.work - STEP_WORK};
    Program *model = ARENA_NEW(task->arena, Program, 1);
    model->sources = task->sources;
    if (search.failure->verdict == VERDICT_BUILD_ERROR) {
        if (suggestions_follow(task, &model->sources)) {
            prove(&search, &model->sources);
            if (!is_over(&search)) {
                search_model(&search, model);
            }
        }
    } else if (search.failure->verdict != VERDICT_MISSING_FUNCTION &&
               search.failure->verdict != VERDICT_BROKEN_RULE &&
               (task->result->did_not_compile || !search_model(&search, model))) {
        /* It builds only with something left out, or in another dialect. */
        Toolchain toolchain = task_toolchain(task, task->arena);
        search.origin = &model->sources;
        if (program_build(&toolchain, &task->prepared->artifacts->support[SANITIZED],
                          &task->sources, model, NULL)) {
            search_model(&search, model);
        }
    }
    return finding;
}
