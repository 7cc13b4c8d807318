#include "check/mutants.h"

#include "base/error.h"
#include "base/text.h"
#include "check/equivalence.h"
#include "class/progress.h"
#include "class/workers.h"
#include "grade/grade.h"
#include "source/mutations.h"

#include <stdio.h>

/* A change to what ends a loop gets only part of the time limit, provided that the reference needs
 * a twentieth even of that. Any other change may be merely slow, and gets all of it. */
static const double SPIN_SCALE = 0.2;
static const double REFERENCE_SCALE = 0.01;

typedef enum { INVALID, EQUIVALENT, KILLED, EXCUSED, SURVIVED, UNGRADED, FATE_COUNT } Fate;

typedef struct {
    const Excuse *excuse; /* that would cover it, or NULL */
    Bytes original_code;
    Fate fate;
    const char *cause; /* if it is ungraded */
} Mutant;

typedef struct {
    Arena *arena;
    const Prepared *prepared;
    Mutations mutations;
    Mutant *mutants; /* one for each mutation */
    double spin_scale;
    Points reference_score;
    Progress progress;
} MutantRun;

/* The reference's files, with the mutation made unless it is NULL. */
static Files sources_with(Arena *arena, const Assignment *assignment, const Mutation *mutation) {
    Files sources = {0};
    for (size_t i = 0; i < assignment->reference.count; i++) {
        const File *file = &assignment->reference.items[i];
        bool is_changed = mutation != NULL && mutation->file == file;
        files_add(arena, &sources, file->name,
                  is_changed ? mutation_apply(arena, mutation) : file->content);
    }
    return sources;
}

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

static bool grade_reference(MutantRun *trial, Sandbox *sandbox, GError **error) {
    const Assignment *assignment = trial->prepared->assignment;
    g_autoptr(Result) result =
        grade(trial->prepared, &assignment->reference, REFERENCE_SCALE, sandbox);
    trial->spin_scale = SPIN_SCALE;
    if (!passes_every_group(result)) {
        result_free(result);
        result = grade(trial->prepared, &assignment->reference, 1, sandbox);
        trial->spin_scale = 1;
    }
    trial->reference_score = result->score;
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

static const Excuse *find_excuse(const Assignment *assignment, const Mutation *mutation) {
    g_autoptr(Arena) arena = arena_new();
    const char *line = stripped_line(arena, mutation->file->content, mutation->line);
    const char *becomes = stripped_line(arena, mutation_apply(arena, mutation), mutation->line);
    for (size_t i = 0; i < assignment->excuse_count; i++) {
        const Excuse *excuse = &assignment->excuses[i];
        if (strcmp(excuse->line, line) == 0 &&
            (excuse->becomes == NULL || strcmp(excuse->becomes, becomes) == 0)) {
            return excuse;
        }
    }
    return NULL;
}

static bool add_mutants(MutantRun *trial, const File *file, Sandbox *sandbox, GError **error) {
    const Assignment *assignment = trial->prepared->assignment;
    Bytes code;
    if (!compile_object_code(trial->arena, assignment, sandbox, &assignment->reference, file->name,
                             &code, error)) {
        return false;
    }
    if (code.size == 0) {
        return fail_usage(error, "the reference's %s does not compile with optimisation",
                          file->name);
    }
    size_t count = trial->mutations.count;
    mutations_add(trial->arena, &trial->mutations, file);
    while (count < trial->mutations.count) {
        const Excuse *excuse = find_excuse(assignment, &trial->mutations.items[count]);
        *ARENA_PUSH(trial->arena, trial->mutants, count) =
            (Mutant){.excuse = excuse, .original_code = code};
    }
    return true;
}

static bool set_up(MutantRun *trial, bool trust, GError **error) {
    const Assignment *assignment = trial->prepared->assignment;
    if (assignment->reference_folder == NULL) {
        return fail_usage(error, "%s: a handout has no reference to change", assignment->path);
    }
    g_autoptr(Sandbox) sandbox = sandbox_open(trust, error);
    if (sandbox == NULL || !sandbox_prove(sandbox, trial->prepared->secrets, error) ||
        !grade_reference(trial, sandbox, error)) {
        return false;
    }
    for (size_t i = 0; i < assignment->reference.count; i++) {
        const File *file = &assignment->reference.items[i];
        if (g_str_has_suffix(file->name, ".c") && !add_mutants(trial, file, sandbox, error)) {
            return false;
        }
    }
    return true;
}

static Fate try_mutant(const MutantRun *trial, size_t item, Sandbox *sandbox, GString *cause) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GError) error = NULL;
    const Assignment *assignment = trial->prepared->assignment;
    const Mutation *mutation = &trial->mutations.items[item];
    const Mutant *mutant = &trial->mutants[item];
    Files sources = sources_with(arena, assignment, mutation);
    Bytes code;
    if (!compile_object_code(arena, assignment, sandbox, &sources, mutation->file->name, &code,
                             &error)) {
        g_string_append(cause, error->message);
        return UNGRADED;
    }
    if (code.size == 0 || bytes_equal(code, mutant->original_code)) {
        return code.size == 0 ? INVALID : EQUIVALENT;
    }
    double scale = mutation->may_spin && mutant->excuse == NULL ? trial->spin_scale : 1;
    g_autoptr(Result) result = grade(trial->prepared, &sources, scale, sandbox);
    if (result->status != RESULT_GRADED) {
        g_string_append(cause, result->cause);
        return UNGRADED;
    }
    if (!passes_every_group(result) || result->score < trial->reference_score) {
        return KILLED;
    }
    return mutant->excuse != NULL ? EXCUSED : SURVIVED;
}

/* The answer is the fate as one byte, and then the cause. */
static void work(size_t item, Sandbox *sandbox, GString *answer, void *context) {
    Fate fate = try_mutant(context, item, sandbox, answer);
    g_string_prepend_c(answer, (char)fate);
}

static bool collect(size_t item, Bytes answer, const char *failure, void *context, GError **error) {
    MutantRun *trial = context;
    if (failure != NULL) {
        return fail_fault(error, "a mutant could not be tried: %s", failure);
    }
    trial->mutants[item].fate = (Fate)answer.data[0];
    trial->mutants[item].cause = arena_strdup(trial->arena, answer.data + 1);
    progress_advance(&trial->progress);
    return true;
}

/* Printable, without any "..", and from the working folder if it lies below that. */
static const char *path_of(Arena *arena, const Assignment *assignment, const File *file) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *path = g_canonicalize_filename(
        arena_printf(arena, "%s/%s", assignment->reference_folder, file->name), here);
    const char *prefix = arena_printf(arena, "%s/", here);
    return text_one_line(arena,
                         bytes_of(path + (g_str_has_prefix(path, prefix) ? strlen(prefix) : 0)));
}

/* The lines that the mutation touches, less any that it has emptied. */
static void print_lines(Arena *arena, char sign, Bytes text, const Mutation *mutation) {
    size_t line = mutation->line;
    for (const char *at = mutation->replacement; at != NULL; line++) {
        if (*stripped_line(arena, text, line) != '\0') {
            printf("%c%s\n", sign, text_printable(arena, text_line(text, line)));
        }
        at = strchr(at, '\n');
        at = at != NULL ? at + 1 : NULL;
    }
}

static void print_diff(const MutantRun *trial, const Mutation *mutation, const Mutant *mutant) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = path_of(arena, trial->prepared->assignment, mutation->file);
    printf("%s:%zu: %s%s\n", path, mutation->line,
           mutant->fate == SURVIVED ? "this change keeps full marks"
                                    : "this change leaves a submission ungraded: ",
           mutant->cause);
    print_lines(arena, '-', mutation->file->content, mutation);
    print_lines(arena, '+', mutation_apply(arena, mutation), mutation);
    putchar('\n');
}

/* Only a note, since another compiler may well need the excuse. */
static void print_idle_excuses(const MutantRun *trial) {
    const Assignment *assignment = trial->prepared->assignment;
    for (size_t i = 0; i < assignment->excuse_count; i++) {
        const Excuse *excuse = &assignment->excuses[i];
        bool is_used = false;
        for (size_t j = 0; j < trial->mutations.count; j++) {
            is_used |= trial->mutants[j].excuse == excuse && trial->mutants[j].fate == EXCUSED;
        }
        if (!is_used) {
            printf("%s:%zu:%zu: note: this excuse matches no survivor\n", excuse->node->file,
                   excuse->node->line, excuse->node->column);
        }
    }
}

static size_t report(const MutantRun *trial) {
    size_t counts[FATE_COUNT] = {0};
    for (size_t i = 0; i < trial->mutations.count; i++) {
        counts[trial->mutants[i].fate]++;
        if (trial->mutants[i].fate >= SURVIVED) {
            print_diff(trial, &trial->mutations.items[i], &trial->mutants[i]);
        }
    }
    print_idle_excuses(trial);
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
    MutantRun trial = {.arena = arena, .prepared = prepared};
    if (!set_up(&trial, trust, error)) {
        return false;
    }
    Workers workers = {
        trial.mutations.count, jobs, trust, prepared->secrets, work, collect, &trial};
    trial.progress = progress_start("Mutants", workers.item_count);
    bool is_done = workers_run(&workers, error);
    progress_clear(&trial.progress);
    if (is_done) {
        *survivors = report(&trial);
    }
    return is_done;
}
