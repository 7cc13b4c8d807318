/* Compiles and links in rounds. When a round fails, salvage takes out what is to blame, and the
 * next round tries again.
 *
 * A failure is the student's only if there is an error to show for it, or if it ran into the spec's
 * limits. Even then, unless it is at a line of theirs, the reference must build with the same
 * tools. Any other failure is a tool's crash, and leaves the submission ungraded. */
#include "compile/program.h"

#include "base/error.h"
#include "compile/forbid.h"
#include "salvage/signatures.h"

enum { MAX_ROUNDS = 40, MAX_FATAL_ERRORS = 3 };

static void find_misfits(const Toolchain *toolchain, Program *program) {
    Arena *arena = toolchain->arena;
    const Assignment *assignment = toolchain->assignment;
    program->misfits = (Messages){0};
    for (size_t s = 0; s < program->sources.count; s++) {
        const File *source = &program->sources.items[s];
        Outline outline = outline_read(arena, source->content);
        for (size_t f = 0; f < assignment->function_count; f++) {
            const Function *function = assignment->functions[f];
            const Definition *misfit =
                function->role == ROLE_GRADED && function->has_fixed_heading
                    ? signature_misfit(arena, &outline, function->name, function->declaration)
                    : NULL;
            if (misfit != NULL) {
                messages_add(arena, &program->misfits,
                             (Message){true, source->name, misfit->first->line, 0,
                                       arena_printf(arena, "this heading must be '%s'",
                                                    function->declaration),
                                       function->name});
            }
        }
    }
}

/* Taking a function out leaves its helpers and variables unused, which is not the student's doing.
 */
static bool is_artefact(const Program *program, const Salvage *salvage, const Message *warning) {
    return files_find(&program->sources, warning->file != NULL ? warning->file : "") == NULL ||
           salvage_covers(salvage, warning) ||
           (program->messages.count > 0 && strstr(warning->text, "[-Wunused-") != NULL);
}

static Messages errors_of(const Round *round, const Salvage *salvage) {
    bool has_built = round->program->image.size > 0;
    bool warnings_fail = round->toolchain->assignment->warnings.kind == POLICY_FAIL;
    Messages errors = {0};
    for (size_t i = 0; i < round->messages.count; i++) {
        Message message = round->messages.items[i];
        if (has_built ? warnings_fail && !is_artefact(round->program, salvage, &message)
                      : message.is_error) {
            message.is_error = true;
            *ARENA_PUSH(round->toolchain->arena, errors.items, errors.count) = message;
        }
    }
    return errors;
}

/* Code that only breaks the assignment's rules would build for the student. */
static bool is_refused(const Round *round, const Messages *errors) {
    bool only_forbidden = errors->count > 0;
    for (size_t i = 0; i < errors->count; i++) {
        only_forbidden &=
            round->has_compiled && g_str_has_prefix(errors->items[i].text, FORBIDDEN_TEXT);
    }
    return round->program->image.size == 0 && !only_forbidden;
}

/* A helper named like a POSIX function clashes only in the GNU dialect, whose headers declare it.
 */
static bool try_iso_dialect(Round *round, Salvage *salvage, const Message *error) {
    const char *standard = round->toolchain->assignment->build.standard;
    if (round->has_compiled || !g_str_has_prefix(standard, "gnu") ||
        round->program->standard_flag != NULL || !salvage_may_be_clash(salvage, error)) {
        return false;
    }
    Round attempt = *round;
    Program program = {.sources = round->program->sources,
                       .standard_flag =
                           arena_printf(round->toolchain->arena, "-std=c%s", standard + 3)};
    attempt.program = &program;
    if (!round_run(&attempt, NULL)) {
        return false;
    }
    bool is_explained = attempt.has_compiled;
    for (size_t i = 0; i < attempt.messages.count && !attempt.has_compiled; i++) {
        const Message *other = &attempt.messages.items[i];
        if (other->is_error &&
            (other->line <= error->line || g_strcmp0(other->file, error->file) != 0)) {
            return false;
        }
        is_explained |= other->is_error;
    }
    round->program->standard_flag = is_explained ? program.standard_flag : NULL;
    return is_explained;
}

static bool met_limit(const Facts *facts) {
    return facts->ending == END_TIME || facts->ending == END_MEMORY;
}

static void add_note(const Round *round, const char *text) {
    SalvageNotes *notes = &round->program->notes;
    *ARENA_PUSH(round->toolchain->arena, notes->items, notes->count) = (SalvageNote){text, true};
}

/* If the reference does not build either, the fault is not the student's. */
static bool prove_reference_builds(const Round *round, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(round->toolchain, OWNER_INSTRUCTOR, error);
    Program reference = {.sources = round->toolchain->assignment->reference};
    Round control = {round->toolchain, round->support,    dir,
                     &reference,       .sanitized = true, .is_quiet = true};
    return dir != NULL && round_run(&control, error) &&
           facts_require(&control.facts, "building the reference as a submission", error);
}

/* Nothing can be graded. Unless the error lies in the student's files, the tools are tried first.
 */
static bool give_up(Round *round, const Messages *errors, GError **error) {
    Program *program = round->program;
    Arena *arena = round->toolchain->arena;
    const Message *first = errors->items;
    bool is_located =
        first != NULL && first->file != NULL && files_find(&program->sources, first->file) != NULL;
    if (!is_located && build_dir_is_full(round->dir, &round->facts)) {
        return fail_fault(error, "the scratch folder is full");
    }
    if (first == NULL && !met_limit(&round->facts)) {
        return facts_require(&round->facts, round->has_compiled ? "the linker" : "the compiler",
                             error);
    }
    program->image = bytes_of("");
    for (size_t i = 0; i < MIN(errors->count, MAX_FATAL_ERRORS); i++) {
        messages_add(arena, &program->messages, errors->items[i]);
    }
    if (first == NULL) {
        messages_add(arena, &program->messages,
                     (Message){true, .text = round->facts.ending == END_TIME
                                                 ? "the compiler ran out of time on this code"
                                                 : "the compiler ran out of memory on this code"});
    }
    add_note(round, "Nothing could be built, so no step was run.");
    return is_located || prove_reference_builds(round, error);
}

static bool has_error_in(const Program *program, const char *function) {
    for (size_t i = 0; i < program->messages.count; i++) {
        if (g_strcmp0(program->messages.items[i].function, function) == 0) {
            return true;
        }
    }
    return false;
}

static void keep_messages(const Round *round, const Salvage *salvage) {
    Program *program = round->program;
    Program kept = *program;
    for (size_t i = 0; i < program->misfits.count; i++) {
        if (!has_error_in(program, program->misfits.items[i].function)) {
            messages_add(round->toolchain->arena, &program->messages, program->misfits.items[i]);
        }
    }
    for (size_t i = 0; i < round->messages.count; i++) {
        if (!is_artefact(&kept, salvage, &round->messages.items[i])) {
            messages_add(round->toolchain->arena, &program->messages, round->messages.items[i]);
        }
    }
}

/* Changes something for the next round, if anything may help. */
static bool work_around(Round *round, Salvage *salvage, const Messages *errors) {
    Program *program = round->program;
    bool has_built = program->image.size > 0;
    if (errors->count == 0 && !has_built) {
        /* It may have been a flood of warnings, or a compiler that was killed from outside. gcc 15
         * can also crash while it warns. Then it is asked for no warnings, unless they cost points.
         */
        PolicyKind warnings = round->toolchain->assignment->warnings.kind;
        bool may_pass = !met_limit(&round->facts) && !round->is_retry;
        round->is_quiet = round->facts.ending == END_OUTPUT || warnings == POLICY_ADVICE ||
                          warnings == POLICY_IGNORE;
        round->is_retry = true;
        return may_pass;
    }
    if (errors->count > 0 && try_iso_dialect(round, salvage, errors->items)) {
        return true;
    }
    bool recovers = round->toolchain->assignment->build.recover;
    if (!salvage_end_comments(salvage, has_built, recovers) &&
        !(recovers && errors->count > 0 && salvage_errors(salvage, errors, round->has_compiled))) {
        return false;
    }
    program->sources = salvage_sources(salvage);
    find_misfits(round->toolchain, program);
    return true;
}

static Salvage *salvage_for(const Toolchain *toolchain, const Files *sources, Messages *errors) {
    const Assignment *assignment = toolchain->assignment;
    const char **graded = ARENA_NEW(toolchain->arena, const char *, assignment->function_count + 1);
    for (size_t i = 0, count = 0; i < assignment->function_count; i++) {
        const Function *function = assignment->functions[i];
        if (function->role == ROLE_GRADED || function->role == ROLE_PROGRAM) {
            graded[count++] = function->name;
        }
    }
    return salvage_new(toolchain->arena, sources, &assignment->provided, graded, errors);
}

static bool finish(Round *round, const Salvage *salvage, const Messages *errors, GError **error) {
    Program *program = round->program;
    bool has_built = program->image.size > 0 && errors->count == 0;
    if (has_built || !round->toolchain->assignment->build.recover) {
        program->notes = salvage_notes(salvage);
    }
    if (has_built) {
        keep_messages(round, salvage);
        for (size_t i = 0; i < round->doubts.count; i++) {
            add_note(round, round->doubts.items[i].text);
        }
    }
    return has_built || give_up(round, errors, error);
}

bool program_build(const Toolchain *toolchain, const Support *support, const Files *sources,
                   Program *program, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_STUDENT, error);
    Round round = {toolchain, support, dir, program, .sanitized = true};
    *program = (Program){.sources = *sources};
    Salvage *salvage = salvage_for(toolchain, sources, &program->messages);
    find_misfits(toolchain, program);
    for (int rounds = 1; dir != NULL && round_run(&round, error); rounds++) {
        Messages errors = errors_of(&round, salvage);
        if (program->sources.items == sources->items) {
            program->did_not_compile = is_refused(&round, &errors);
        }
        if (rounds > MAX_ROUNDS && errors.count > 0) {
            add_note(&round,
                     arena_printf(toolchain->arena,
                                  "Errors remained after %d rounds of leaving out what does "
                                  "not compile, which is the limit.",
                                  MAX_ROUNDS));
            return give_up(&round, &errors, error);
        }
        if (!work_around(&round, salvage, &errors)) {
            return finish(&round, salvage, &errors, error);
        }
    }
    return false;
}

static bool has_errors(const Messages *messages) {
    for (size_t i = 0; i < messages->count; i++) {
        if (messages->items[i].is_error) {
            return true;
        }
    }
    return false;
}

bool program_rebuild(const Toolchain *toolchain, const Support *support, const Program *built,
                     const Files *sources, bool sanitized, Program *again, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_STUDENT, error);
    *again = *built;
    again->sources = *sources;
    Round round = {toolchain, support, dir, again, sanitized, .is_quiet = true};
    bool ran = dir != NULL && round_run(&round, error);
    again->messages = round.messages;
    return ran && (has_errors(&round.messages) || met_limit(&round.facts) ||
                   facts_require(&round.facts, "the compiler", error));
}

struct EarlyBuild {
    Round round;
    Program program;
};

EarlyBuild *early_build_start(const Toolchain *toolchain, const Support *support,
                              const Program *model, bool sanitized) {
    BuildDir *dir = build_dir_new(toolchain, OWNER_STUDENT, NULL);
    if (dir == NULL) {
        return NULL;
    }
    EarlyBuild *early = g_new(EarlyBuild, 1);
    *early = (EarlyBuild){{toolchain, support, dir, &early->program, sanitized, .is_quiet = true},
                          *model};
    round_start(&early->round);
    return early;
}

void early_build_free(EarlyBuild *early) {
    process_free(early->round.started);
    build_dir_free(early->round.dir);
    g_free(early);
}

bool early_build_finish(EarlyBuild *early, const Program *model, Program *again) {
    const Files *sources = &early->program.sources;
    bool is_same =
        model->standard_flag == early->program.standard_flag && early->round.started != NULL;
    for (size_t i = 0; is_same && i < sources->count; i++) {
        is_same = bytes_equal(sources->items[i].content, model->sources.items[i].content);
    }
    *again = *model;
    early->round.program = again;
    return is_same && round_run(&early->round, NULL) && again->image.size > 0;
}
