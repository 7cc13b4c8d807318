#include "fix/screening.h"

#include "fix/switches.h"
#include "judge/blame.h"
#include "relink/lend.h"

enum { MOST_COMPILES = 5 };

/* What things cost of the budget. */
enum {
    BUILD_WORK = 60,
    CASES_PER_WORK = 200,
    ROUNDS_PER_WORK = 50000,
    REPORT_WORK = 8,
    STUCK_WORK = 200
};

/* For code that is stuck where no round is counted, as in a sleep. */
static const double MOST_SECONDS = 0.25;

static bool has_failed(const FixTask *task, Tested *tested, const Function *function) {
    for (size_t s = 0; s < task->result->step_count; s++) {
        GradedStep step = task_step(task, s);
        for (size_t g = 0; g < step.result->group_count; g++) {
            const GroupResult *group = &step.result->groups[g];
            if (task_sees(task, group) && group->failure != NULL &&
                blame_falls_on(tested, task->prepared, step.step, &step.plan.groups[g], function)) {
                return true;
            }
        }
    }
    return false;
}

/* As the ordinary grader would, once this step's own mistake is mended. */
static const char **choose_loans(const FixTask *task, const Step *step) {
    const char **names = NULL;
    size_t count = 0;
    Tested *tested =
        step->loan_count > 0 ? tested_new(task->arena, task->prepared->assignment) : NULL;
    for (const Loan *loan = step->loans; loan < step->loans + step->loan_count; loan++) {
        bool is_taken = false;
        for (size_t i = 0; i < loan->count; i++) {
            is_taken |= has_failed(task, tested, loan->functions[i]);
        }
        for (size_t i = 0; is_taken && i < loan->count; i++) {
            *ARENA_PUSH(task->arena, names, count) = loan->functions[i]->name;
        }
    }
    *ARENA_PUSH(task->arena, names, count) = NULL;
    return names;
}

Screening *screening_new(FixTask *task, const Step *step, const Group *group, const Program *model,
                         size_t variant) {
    const Prepared *prepared = task->prepared;
    const Artifacts *artifacts = prepared->artifacts;
    Runner *runner = runner_new(task->sandbox, OWNER_STUDENT, artifacts->runner[variant],
                                &prepared->assignment->limits, NULL);
    if (runner == NULL) {
        return NULL;
    }
    Screening *screening = g_new(Screening, 1);
    *screening = (Screening){task,
                             *model,
                             variant,
                             {.is_on = false},
                             choose_loans(task, step),
                             prepared_group(prepared, group)->suite[variant],
                             {prepared,
                              trusted_new(prepared->assignment, task->sandbox,
                                          artifacts->runner[PLAIN], artifacts->checks_image),
                              arena_new()},
                             runner};
    return screening;
}

void screening_free(Screening *screening) {
    runner_free(screening->runner);
    trusted_free(screening->judge.checks);
    arena_free(screening->judge.arena);
    g_free(screening);
}

bool screening_serves(const Screening *screening, const Group *group) {
    return bytes_equal(prepared_group(screening->task->prepared, group)->suite[screening->variant],
                       screening->suite);
}

/* If it does not compile, `program` has the errors. */
static bool load(Screening *screening, Arena *arena, const Functions *functions,
                 Insertions *insertions, Program *program) {
    FixTask *task = screening->task;
    Toolchain toolchain = task_toolchain(task, arena);
    const Support *support = &task->prepared->artifacts->support[screening->variant];
    Unsets unsets = {0};
    grading_add_statuses(toolchain.assignment, functions, insertions);
    if (screening->fills.is_on) {
        unsets = unsets_read(functions);
    }
    insertions_append(arena, insertions, &unsets.insertions);
    Files sources = insertions_apply(arena, insertions, functions->sources);
    task->budget.work -= BUILD_WORK;
    task->effort->builds++;
    if (!program_rebuild(&toolchain, support, &screening->model, &sources,
                         screening->variant == SANITIZED, program, NULL)) {
        return false;
    }
    Bytes image = program->image;
    bool is_alone = screening->suite.size == 0 && *screening->borrowed == NULL;
    return (is_alone || lend_and_link(&toolchain, support, program, screening->borrowed,
                                      screening->suite, &image, NULL)) &&
           image.size > 0 && runner_install(screening->runner, image, NULL);
}

bool screening_load_inspected(Screening *screening, const Functions *functions,
                              const Statements *statements) {
    Insertions insertions = {0};
    switches_count_rounds(functions, &insertions);
    insertions_append(functions->arena, &insertions, &statements->insertions);
    return load(screening, functions->arena, functions, &insertions, &(Program){0});
}

/* Returns whether any of the errors was in an edit. */
static bool refuse_edits(const Program *program, uint32_t *numbers, size_t count) {
    bool has_refused = false;
    for (const Message *error = program->messages.items;
         error < program->messages.items + program->messages.count; error++) {
        const File *source = error->is_error && error->file != NULL
                                 ? files_find(&program->sources, error->file)
                                 : NULL;
        const char *start = source != NULL ? strstr(source->content.data, "#line 1\n") : NULL;
        uint32_t number = start != NULL ? switches_number_at(bytes_of(start), error->line + 1) : 0;
        for (size_t i = 0; number != 0 && i < count; i++) {
            has_refused |= numbers[i] == number;
            numbers[i] = numbers[i] == number ? SWITCH_REFUSED : numbers[i];
        }
    }
    return has_refused;
}

bool screening_load_edits(Screening *screening, const Functions *functions,
                          const Statements *statements, const Edit *edits, size_t count,
                          uint32_t *numbers) {
    bool is_loaded = false;
    for (int compiles = 0; compiles < MOST_COMPILES && !is_loaded; compiles++) {
        Insertions insertions = {0};
        Program program = {0};
        switches_count_rounds(functions, &insertions);
        switches_add(functions->arena, statements, edits, count, numbers, &insertions);
        is_loaded = load(screening, functions->arena, functions, &insertions, &program);
        if (!is_loaded && !refuse_edits(&program, numbers, count)) {
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        numbers[i] = numbers[i] != SWITCH_REFUSED ? numbers[i] : 0;
    }
    return is_loaded;
}

Outcome screening_run(Screening *screening, const Group *group, Batch batch) {
    Budget *budget = &screening->task->budget;
    Outcome outcome;
    arena_reset(screening->judge.arena);
    batch.fills = screening->fills;
    batch.cpu = batch.wall = MOST_SECONDS;
    batch.allowance = (double)(budget->end - g_get_monotonic_time()) / G_USEC_PER_SEC;
    if (!judge_cases(&screening->judge, group, screening->runner, batch, &outcome, NULL)) {
        budget->work = 0;
        return (Outcome){OUTCOME_STOPPED, .index = batch.first};
    }
    size_t cases = outcome.judged / (group_runs_each_alone(group) ? 1 : CASES_PER_WORK);
    budget->work -= (long)MAX(1, cases) + outcome.stop.most_rounds / ROUNDS_PER_WORK;
    budget->work -= outcome.stop.state.fault.kind == FAULT_ADDRESS ? REPORT_WORK : 0;
    budget->work -= stop_is_timeout(outcome.stop.kind) ? STUCK_WORK : 0;
    return outcome;
}
