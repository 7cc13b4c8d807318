/* The parent lists the mutations of each C file of the reference, and forked workers try them. A
 * worker first compiles a mutant with optimisation, and skips it if that fails or gives the same
 * code as the reference. It grades the others as submissions, stopping at the first failure. */
#include "check/mutants.h"

#include "base/error.h"
#include "base/text.h"
#include "check/equivalence.h"
#include "class/progress.h"
#include "class/workers.h"
#include "compile/folders.h"
#include "edit/kinds.h"
#include "grade/grade.h"

#include <stdio.h>

/* A change to a loop's condition often makes it endless, and waiting for the whole time limit would
 * be slow. Such a mutant gets LOOP_SCALE of the limit, provided that the reference passes within
 * REFERENCE_SCALE of it. Any other mutant may be right but slow, so it gets the whole limit. */
static const double LOOP_SCALE = 0.2;
static const double REFERENCE_SCALE = 0.01;

typedef enum {
    INVALID,    /* it does not compile */
    EQUIVALENT, /* it compiles to the same code as the reference */
    KILLED,     /* it loses points, as it should */
    EXCUSED,    /* it keeps full marks, and the spec says that the change is harmless */
    SURVIVED,   /* it keeps full marks, with no excuse */
    UNGRADED,
    OUTCOME_COUNT
} MutantOutcome;

typedef struct {
    const Excuse *excuse; /* the excuse in the spec that matches it, or NULL */
    Bytes original_code;
    MutantOutcome outcome;
    const char *cause; /* if it is ungraded */
} Mutant;

typedef struct {
    Arena *arena;
    const Prepared *prepared;
    Edits mutations;
    Mutant *mutants; /* one for each mutation */
    double loop_scale;
    Points reference_score;
    Progress progress;
} MutantRun;

static Result *grade(const Prepared *prepared, const Files *sources, double time_scale,
                     Sandbox *sandbox) {
    g_autofree SubmittedFile *files = g_new(SubmittedFile, sources->count);
    for (size_t i = 0; i < sources->count; i++) {
        const File *source = &sources->items[i];
        files[i] = (SubmittedFile){source->name, source->name, source->content};
    }
    Submission submission = {.files = files, .file_count = sources->count};
    GradeOptions options = {.stop_at_failure = true, .time_scale = time_scale};
    return grade_submission(prepared, &submission, &options, sandbox);
}

static bool passes_every_group(const Result *result) {
    for (size_t i = 0; i < result->step_count; i++) {
        for (size_t j = 0; j < result->steps[i].group_count; j++) {
            if (result->steps[i].groups[j].failure != NULL) {
                return false;
            }
        }
    }
    return result->status == RESULT_GRADED;
}

static bool grade_reference(MutantRun *run, Sandbox *sandbox, GError **error) {
    const Assignment *assignment = run->prepared->assignment;
    g_autoptr(Result) result =
        grade(run->prepared, &assignment->reference, REFERENCE_SCALE, sandbox);
    run->loop_scale = LOOP_SCALE;
    if (!passes_every_group(result)) {
        result_free(result);
        result = grade(run->prepared, &assignment->reference, 1, sandbox);
        run->loop_scale = 1;
    }
    run->reference_score = result->score;
    if (result->status != RESULT_GRADED) {
        return fail_fault(error, "the reference could not be graded: %s", result->cause);
    }
    return passes_every_group(result) ||
           fail_usage(error, "%s: mutants prove nothing until the reference passes every case",
                      assignment->path);
}

static const char *stripped_line(Arena *arena, Bytes text, size_t number) {
    return g_strstrip((char *)arena_bytes(arena, text_line(text, number)).data);
}

static const Excuse *find_excuse(const Assignment *assignment, const Edit *mutation) {
    g_autoptr(Arena) arena = arena_new();
    const char *line = stripped_line(arena, mutation->file->content, mutation->line);
    const char *becomes = stripped_line(arena, edit_apply(arena, mutation), mutation->line);
    for (size_t i = 0; i < assignment->excuse_count; i++) {
        const Excuse *excuse = &assignment->excuses[i];
        if (strcmp(excuse->line, line) == 0 &&
            (excuse->becomes == NULL || strcmp(excuse->becomes, becomes) == 0)) {
            return excuse;
        }
    }
    return NULL;
}

/* A file that another includes shows only in the code of the others. */
static bool code_of(Arena *arena, const Assignment *assignment, Sandbox *sandbox,
                    const Files *sources, const char *name, Bytes *code, GError **error) {
    if (is_compiled_alone(assignment, sources, files_find(sources, name))) {
        return compile_object_code(arena, assignment, sandbox, sources, name, code, error);
    }
    GString *all = g_string_new(NULL);
    bool ok = true;
    bool builds = true;
    for (const File *file = sources->items; ok && file < sources->items + sources->count; file++) {
        if (is_compiled_alone(assignment, sources, file)) {
            ok = compile_object_code(arena, assignment, sandbox, sources, file->name, code, error);
            builds = builds && code->size > 0;
            g_string_append_len(all, code->data, (gssize)code->size);
        }
    }
    *code = arena_take(arena, g_string_truncate(all, builds ? all->len : 0));
    return ok;
}

static bool add_mutants(MutantRun *run, const File *file, Sandbox *sandbox, GError **error) {
    const Assignment *assignment = run->prepared->assignment;
    Bytes code;
    if (!code_of(run->arena, assignment, sandbox, &assignment->reference, file->name, &code,
                 error)) {
        return false;
    }
    if (code.size == 0) {
        return fail_usage(error, "the reference's %s does not compile with optimisation",
                          file->name);
    }
    Edits edits = {0};
    edits_of_tokens(run->arena, &edits, file);
    for (const Edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        size_t count = run->mutations.count;
        if (edit->is_mutant) {
            *ARENA_PUSH(run->arena, run->mutations.items, run->mutations.count) = *edit;
            *ARENA_PUSH(run->arena, run->mutants, count) =
                (Mutant){.excuse = find_excuse(assignment, edit), .original_code = code};
        }
    }
    return true;
}

static bool set_up(MutantRun *run, bool trust, GError **error) {
    const Assignment *assignment = run->prepared->assignment;
    if (assignment->reference_folder == NULL) {
        return fail_usage(error, "%s: a handout has no reference to change", assignment->path);
    }
    g_autoptr(Sandbox) sandbox = sandbox_open(trust, error);
    if (sandbox == NULL || !sandbox_prove(sandbox, run->prepared->secrets, error) ||
        !grade_reference(run, sandbox, error)) {
        return false;
    }
    for (size_t i = 0; i < assignment->reference.count; i++) {
        const File *file = &assignment->reference.items[i];
        if (g_str_has_suffix(file->name, ".c") && !add_mutants(run, file, sandbox, error)) {
            return false;
        }
    }
    return true;
}

static MutantOutcome try_mutant(const MutantRun *run, size_t item, Sandbox *sandbox,
                                GString *cause) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    const Assignment *assignment = run->prepared->assignment;
    const Edit *mutation = &run->mutations.items[item];
    const Mutant *mutant = &run->mutants[item];
    Files sources = edit_sources(arena, &assignment->reference, mutation);
    Bytes code;
    if (!code_of(arena, assignment, sandbox, &sources, mutation->file->name, &code, &error)) {
        g_string_append(cause, error->message);
        return UNGRADED;
    }
    if (code.size == 0 || bytes_equal(code, mutant->original_code)) {
        return code.size == 0 ? INVALID : EQUIVALENT;
    }
    double scale = mutation->may_spin && mutant->excuse == NULL ? run->loop_scale : 1;
    g_autoptr(Result) result = grade(run->prepared, &sources, scale, sandbox);
    if (result->status != RESULT_GRADED) {
        g_string_append(cause, result->cause);
        return UNGRADED;
    }
    if (!passes_every_group(result) || result->score < run->reference_score) {
        return KILLED;
    }
    return mutant->excuse != NULL ? EXCUSED : SURVIVED;
}

/* Runs in a worker. Its answer is the outcome as one byte, followed by the cause if it is UNGRADED.
 */
static void work(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    MutantOutcome outcome = try_mutant(context, item, sandbox, answer);
    g_string_prepend_c(answer, (char)outcome);
}

static bool collect(size_t item, Bytes answer, const char *failure, void *context, GError **error) {
    MutantRun *run = context;
    if (failure != NULL) {
        return fail_fault(error, "a mutant could not be tried: %s", failure);
    }
    run->mutants[item].outcome = (MutantOutcome)answer.data[0];
    run->mutants[item].cause = arena_strdup(run->arena, answer.data + 1);
    progress_advance(&run->progress);
    return true;
}

/* The file's path for a message: printable, with no "..", and relative to the working folder if the
 * file is inside that. */
static const char *path_of(Arena *arena, const Assignment *assignment, const File *file) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path = g_canonicalize_filename(
        arena_printf(arena, "%s/%s", assignment->reference_folder, file->name), here);
    const char *prefix = arena_printf(arena, "%s/", here);
    return text_one_line(arena,
                         bytes_of(path + (g_str_has_prefix(path, prefix) ? strlen(prefix) : 0)));
}

/* Prints the lines that the mutation touches, leaving out empty ones. */
static void print_lines(Arena *arena, char sign, Bytes text, const Edit *mutation) {
    size_t line = mutation->line;
    for (const char *at = mutation->replacement; at != NULL; line++) {
        if (*stripped_line(arena, text, line) != '\0') {
            printf("%c%s\n", sign, text_printable(arena, text_line(text, line)));
        }
        at = strchr(at, '\n');
        at = at != NULL ? at + 1 : NULL;
    }
}

static void print_diff(const MutantRun *run, const Edit *mutation, const Mutant *mutant) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = path_of(arena, run->prepared->assignment, mutation->file);
    printf("%s:%zu: %s%s\n", path, mutation->line,
           mutant->outcome == SURVIVED ? "this change keeps full marks"
                                       : "this change leaves a submission ungraded: ",
           mutant->cause);
    print_lines(arena, '-', mutation->file->content, mutation);
    print_lines(arena, '+', edit_apply(arena, mutation), mutation);
    putchar('\n');
}

/* An unused excuse is only a note, because the mutant may survive under another compiler. */
static void print_unused_excuses(const MutantRun *run) {
    const Assignment *assignment = run->prepared->assignment;
    for (size_t i = 0; i < assignment->excuse_count; i++) {
        const Excuse *excuse = &assignment->excuses[i];
        bool is_used = false;
        for (size_t j = 0; j < run->mutations.count; j++) {
            is_used |= run->mutants[j].excuse == excuse && run->mutants[j].outcome == EXCUSED;
        }
        if (!is_used) {
            printf("%s:%zu:%zu: note: this excuse matches no survivor\n", excuse->node->file,
                   excuse->node->line, excuse->node->column);
        }
    }
}

static size_t report(const MutantRun *run) {
    size_t counts[OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < run->mutations.count; i++) {
        MutantOutcome outcome = run->mutants[i].outcome;
        counts[outcome]++;
        if (outcome == SURVIVED || outcome == UNGRADED) {
            print_diff(run, &run->mutations.items[i], &run->mutants[i]);
        }
    }
    print_unused_excuses(run);
    size_t survivors = counts[SURVIVED] + counts[UNGRADED];
    printf("Mutants: %zu killed, %zu excused, %zu survived. Skipped: %zu with the same code, %zu "
           "not compiling.\n",
           counts[KILLED], counts[EXCUSED], survivors, counts[EQUIVALENT], counts[INVALID]);
    if (counts[SURVIVED] > 0) {
        printf("Add a case that notices each change, or excuse a harmless one in the spec:\n"
               "  excuses:\n"
               "    - { line: 'the - line', becomes: 'the + line', reason: why it is harmless }\n");
    }
    return survivors;
}

bool check_mutants(const Prepared *prepared, bool trust, size_t jobs, size_t *survivors,
                   GError **error) {
    g_autoptr(Arena) arena = arena_new();
    MutantRun run = {.arena = arena, .prepared = prepared};
    if (!set_up(&run, trust, error)) {
        return false;
    }
    Workers workers = {run.mutations.count, jobs, trust, prepared->secrets, work, collect, &run};
    run.progress = progress_start("Mutants", workers.item_count);
    bool is_done = workers_run(&workers, error);
    progress_clear(&run.progress);
    if (is_done) {
        *survivors = report(&run);
    }
    return is_done;
}
