#include "fix/proof.h"

#include "base/text.h"

/* Takes the first line off `text`, with its line end. */
static Bytes take_line(Bytes *text) {
    const char *end = text->size > 0 ? memchr(text->data, '\n', text->size) : NULL;
    Bytes line = {text->data, end != NULL ? (size_t)(end + 1 - text->data) : text->size};
    *text = (Bytes){text->data + line.size, text->size - line.size};
    return line;
}

Fix fix_between(const FixTask *task, const Files *before, const Files *after) {
    Fix fix = {0};
    for (size_t f = 0; f < before->count; f++) {
        const File *file = files_find(&task->sources, before->items[f].name);
        Bytes old = before->items[f].content;
        Bytes new = after->items[f].content;
        for (size_t line = 1; old.size > 0; line++) {
            Bytes was = take_line(&old);
            Bytes becomes = take_line(&new);
            if (bytes_equal(was, becomes)) {
                continue;
            }
            if (file == NULL || !bytes_equal(text_line(file->content, line), text_line(was, 1))) {
                return (Fix){0};
            }
            *ARENA_PUSH(task->arena, fix.lines, fix.count) =
                (ChangedLine){file, line, arena_bytes(task->arena, text_line(becomes, 1))};
        }
    }
    return fix;
}

static Files fixed_sources(Arena *arena, const Files *sources, const Fix *fix) {
    Files fixed = {0};
    for (const File *file = sources->items; file < sources->items + sources->count; file++) {
        GString *text = g_string_new_len(file->content.data, (gssize)file->content.size);
        for (const ChangedLine *change = fix->lines; change < fix->lines + fix->count; change++) {
            if (change->file == file) {
                Bytes old = text_line((Bytes){text->str, text->len}, change->line);
                gssize start = old.data - text->str;
                g_string_erase(text, start, (gssize)old.size);
                g_string_insert_len(text, start, change->after.data, (gssize)change->after.size);
            }
        }
        files_add(arena, &fixed, file->name, arena_take(arena, text));
    }
    return fixed;
}

/* False if a group that passed before fails now, or earns less. */
static bool compare_step(const FixTask *task, size_t index, const StepRun *runs, FixProof *proof) {
    GradedStep step = task_step(task, index);
    const GroupRun *run = runs[step.step - task->prepared->assignment->steps].groups;
    bool had_failure = false;
    bool has_failure = false;
    for (const GroupResult *old = step.result->groups;
         old < step.result->groups + step.result->group_count; old++) {
        if (!task_sees(task, old)) {
            continue;
        }
        proof->has_memory_error |= run_has_memory_error(run);
        bool fails = !run_passed(run++);
        if (fails && (old->failure == NULL || run_score(&run[-1]) < old->score)) {
            proof->broken = run[-1].plan->group;
            proof->broken_case = run[-1].outcome.index;
            return false;
        }
        had_failure |= old->failure != NULL;
        has_failure |= fails;
    }
    proof->is_mended[index] = had_failure && !has_failure;
    return true;
}

FixProof fix_prove(FixTask *task, const Fix *fix) {
    const Result *result = task->result;
    FixProof proof = {ARENA_NEW(task->arena, bool, result->step_count), .broken = NULL};
    bool is_one_step = result->step_count < task->prepared->assignment->step_count;
    GradeOptions options = {.step = is_one_step ? result->steps->id : NULL,
                            .only_shown = task->only_shown};
    g_autoptr(Arena) arena = arena_new();
    Files sources = fixed_sources(arena, &task->sources, fix);
    g_autoptr(Grading) grading =
        grading_new(arena, task->prepared, &sources, &options, task->sandbox, NULL);
    const StepRun *runs = grading != NULL ? steps_run(grading, NULL) : NULL;
    task->budget.proofs -= task->budget.proofs > 0;
    task->effort->proofs++;
    bool holds = runs != NULL && (result->did_not_compile || !grading->program.did_not_compile);
    for (size_t s = 0; holds && s < result->step_count; s++) {
        holds = compare_step(task, s, runs, &proof);
    }
    if (!holds) {
        memset(proof.is_mended, false, result->step_count * sizeof *proof.is_mended);
    }
    return proof;
}
