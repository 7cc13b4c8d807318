/* What a student sees must owe nothing to a hidden case. So where an assignment has such cases,
 * there are two searches: one that is blind to them, for the student, and one over everything, for
 * staff. */
#include "fix/fix.h"

#include "base/text.h"
#include "fix/search.h"

enum { WORK = 6000, PROOFS = 8, MOST_SECONDS = 60, MOST_SUSPECTS = 3, LARGEST_SOURCES = 100 << 10 };

static LineEdit *line_edits(Arena *arena, const Fix *fix, bool shows_after) {
    LineEdit *edits = ARENA_NEW(arena, LineEdit, fix->count);
    for (size_t i = 0; i < fix->count; i++) {
        const ChangedLine *change = &fix->lines[i];
        edits[i] = (LineEdit){text_one_line(arena, bytes_of(change->file->name)), change->line,
                              text_printable(arena, text_line(change->file->content, change->line)),
                              shows_after ? text_printable(arena, change->after) : NULL};
    }
    return edits;
}

static void record_suspects(const FixTask *task, const StepFinding *finding, Arena *arena,
                            StepResult *step) {
    for (size_t i = 0; i < finding->suspect_count; i++) {
        const Statement *statement = finding->suspects[i];
        size_t line = statement_line(statement);
        Location place = {
            text_one_line(arena, bytes_of(statement->file)), line, 0,
            text_one_line(arena, bytes_of(statement->function)),
            text_printable(arena,
                           text_line(files_find(&task->sources, statement->file)->content, line))};
        *ARENA_PUSH(arena, step->suspects, step->suspect_count) = place;
    }
    step->suspect_count = step->suspect_count <= MOST_SUSPECTS ? step->suspect_count : 0;
}

/* A fix that also mends an earlier step is more likely the real one than that step's own. */
static void share(const Result *result, const Fix *fix, const bool *is_mended, Fix *fixes) {
    for (size_t s = 0; fix->count > 0 && s < result->step_count; s++) {
        bool is_better = fixes[s].count == 0 || fix->count <= fixes[s].count;
        fixes[s] = is_mended[s] && is_better ? *fix : fixes[s];
    }
}

/* Gives a fix for each step. `known` has one for each step that is worth proving first, or is NULL.
 */
static Fix *search_steps(FixTask *task, const Fix *known, Result *result, bool records_suspects) {
    Fix *fixes = ARENA_NEW(task->arena, Fix, result->step_count);
    task->budget =
        (Budget){WORK, PROOFS, g_get_monotonic_time() + (gint64)MOST_SECONDS * G_USEC_PER_SEC};
    for (size_t s = 0; s < result->step_count && task_has_budget(task); s++) {
        StepResult *step = &result->steps[s];
        if (task_first_failure(task, step) == step->group_count) {
            continue;
        }
        if (fixes[s].count == 0 && known != NULL && known[s].count > 0) {
            share(result, &known[s], fix_prove(task, &known[s]).is_mended, fixes);
        }
        if (fixes[s].count == 0) {
            StepFinding finding = search_step(task, s);
            share(result, &finding.fix, finding.is_mended, fixes);
            if (records_suspects && finding.fix.count == 0) {
                record_suspects(task, &finding, result->arena, step);
            }
        }
    }
    return fixes;
}

static bool shows_everything(const Result *result) {
    for (const StepResult *step = result->steps; step < result->steps + result->step_count;
         step++) {
        for (size_t g = 0; g < step->group_count; g++) {
            if (step->groups[g].feedback != FEEDBACK_FULL) {
                return false;
            }
        }
    }
    return true;
}

bool fixes_are_wanted(const Result *result) {
    for (const StepResult *step = result->steps; step < result->steps + result->step_count;
         step++) {
        if (step->score < step->max_score) {
            return !result->searched_for_fixes;
        }
    }
    return false;
}

static size_t take_sources(FixTask *task, const Submission *submission) {
    size_t size = 0;
    for (const SubmittedFile *file = submission->files;
         file < submission->files + submission->file_count; file++) {
        if (files_find(&task->prepared->assignment->provided, file->name) == NULL) {
            files_add(task->arena, &task->sources, file->name,
                      arena_bytes(task->arena, file->content));
            size += file->content.size;
        }
    }
    return size;
}

void fixes_find(const Prepared *prepared, const Submission *submission, bool is_for_staff,
                Sandbox *sandbox, Result *result) {
    FixEffort effort = {0};
    g_autoptr(Arena) arena = arena_new();
    FixTask task = {prepared,           sandbox,          arena, .result = result,
                    .only_shown = true, .effort = &effort};
    FixFeedback feedback = prepared->assignment->fixes;
    bool is_wanted = fixes_are_wanted(result) && take_sources(&task, submission) <= LARGEST_SOURCES;
    result->searched_for_fixes = true;
    if (!is_wanted) {
        return;
    }
    gint64 start = g_get_monotonic_time();
    const Fix *shown = feedback != FIXES_NONE ? search_steps(&task, NULL, result, true) : NULL;
    const Fix *whole = shown != NULL && shows_everything(result) ? shown : NULL;
    task.only_shown = false;
    whole = whole == NULL && is_for_staff ? search_steps(&task, shown, result, false) : whole;
    for (size_t s = 0; s < result->step_count; s++) {
        StepResult *step = &result->steps[s];
        if (shown != NULL) {
            step->shown_fix = line_edits(result->arena, &shown[s], feedback == FIXES_FULL);
            step->shown_fix_count = shown[s].count;
        }
        if (whole != NULL) {
            step->fix = line_edits(result->arena, &whole[s], true);
            step->fix_count = whole[s].count;
        }
    }
    g_debug("fixes: %zu candidates, %zu builds and %zu proofs in %.3f s", effort.candidates,
            effort.builds, effort.proofs,
            (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
}
