#include "grade/grade.h"

#include "base/text.h"
#include "compile/compiler.h"
#include "explain/explain.h"
#include "value/compare.h"

static void note_edited_copy(Result *result, const SubmittedFile *file, const File *provided) {
    if (!texts_match(provided->content, file->content,
                     &(Comparison){TEXT_TOKENS, .tolerance = -1})) {
        result_add_note(result,
                        arena_printf(result->arena,
                                     "Your %s differs from the assignment's. The assignment's "
                                     "was used, so your changes to it had no effect.",
                                     file->name),
                        false);
    }
}

static Files take_sources(const Assignment *assignment, const Submission *submission,
                          Result *result) {
    Arena *arena = result->arena;
    Files sources = {0};
    for (const SubmittedFile *file = submission->files;
         file < submission->files + submission->file_count; file++) {
        const File *provided = files_find(&assignment->provided, file->name);
        if (provided != NULL) {
            note_edited_copy(result, file, provided);
            continue;
        }
        files_add(arena, &sources, file->name, file->content);
        GString *text = g_string_new_len(file->content.data, (gssize)file->content.size);
        g_string_replace(text, "\r\n", "\n", 0);

        *ARENA_PUSH(arena, result->sources, result->source_count) =
            (Source){text_one_line(arena, bytes_of(file->name)),
                     text_one_line(arena, bytes_of(file->origin)),
                     text_printable(arena, arena_take(arena, text))};
    }
    return sources;
}

static void record_flags(const Program *program, Result *result) {
    for (size_t i = 0; i < program->flag_count; i++) {
        const char *flag = compiler_flag_shown(result->arena, program->flags[i]);
        if (flag != NULL) {
            *ARENA_PUSH(result->arena, result->flags, result->flag_count) = flag;
        }
    }
}

/* The stages of grading: compile, run, mark, explain. */
static bool grade_sources(const Prepared *prepared, const Files *sources,
                          const GradeOptions *options, Sandbox *sandbox, Result *result,
                          GError **error) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Grading) grading = grading_new(arena, prepared, sources, options, sandbox, error);
    const StepRun *steps = grading != NULL ? steps_run(grading, error) : NULL;
    if (steps == NULL) {
        return false;
    }
    record_flags(&grading->program, result);
    marks_record(grading, steps, result);
    return options->stop_at_failure || explain_result(grading, sources, steps, result, error);
}

Result *grade_submission(const Prepared *prepared, const Submission *submission,
                         const GradeOptions *options, Sandbox *sandbox) {
    Result *result = assignment_result(prepared->assignment);
    result->compiler = compiler_name(result->arena, &prepared->artifacts->compiler);
    for (size_t i = 0; i < submission->note_count; i++) {
        result_add_note(result, submission->notes[i].text, submission->notes[i].needs_human);
    }
    for (const char *const *name = sandbox_protections(sandbox); *name != NULL; name++) {
        *ARENA_PUSH(result->arena, result->protections, result->protection_count) =
            arena_strdup(result->arena, *name);
    }
    Files sources = take_sources(prepared->assignment, submission, result);
    g_autoptr(GError) error = NULL;
    Points max_score = result->max_score;
    if (sources.count == 0) {
        g_autofree char *names = g_strjoinv(", ", (char **)prepared->assignment->submit);
        result_set_status(result, RESULT_MISSING,
                          arena_printf(result->arena, "The submission has no %s.", names));
    } else if (!grade_sources(prepared, &sources, options, sandbox, result, &error)) {
        result_set_status(result, RESULT_UNGRADED, error->message);
        result->max_score = max_score;
    }
    return result;
}
