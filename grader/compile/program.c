/* Compiles and links in rounds. When a round fails, salvage takes out the function that holds the
 * first error, and the next round tries again. Only the first error is used, since later ones may
 * merely follow from it. A failure that names no line of the student's is blamed on them only if
 * the reference builds with the same tools. */
#include "compile/program.h"

#include "base/error.h"
#include "compile/compiler.h"
#include "compile/forbid.h"
#include "compile/link.h"
#include "compile/symbols.h"
#include "source/salvage.h"

enum { MAX_ROUNDS = 40, MAX_FATAL_ERRORS = 3 };

typedef struct {
    const Toolchain *toolchain;
    const Support *support;
    BuildDir *dir;
    Program *program;
    bool sanitized, is_quiet, is_retry;
    Facts facts;       /* of the tool that ran last */
    Messages messages; /* of this round */
} Round;

static void take_messages(Round *round) {
    Arena *arena = round->toolchain->arena;
    Messages said = messages_parse(arena, round->facts.output);
    for (size_t i = 0; i < said.count; i++) {
        messages_add(arena, &round->messages, said.items[i]);
    }
}

static Argv *student_argv(const Toolchain *toolchain, const Program *program) {
    Argv *argv = compiler_argv(toolchain);
    /* Options that come first yield to the spec's. */
    const char *warnings[] = {"-Wall", "-Wextra", "-Wno-unused-parameter"};
    g_array_insert_vals(argv, 1, warnings, G_N_ELEMENTS(warnings));
    argv_add(argv, program->standard_flag);
    return argv;
}

/* A student's own `main`, or a helper named like a provided function, stays within its file. */
static bool yield_to_provided(const Round *round, File *object, GError **error) {
    Symbols own = {0};
    Symbols provided = {0};
    symbols_add(round->toolchain->arena, &own, object->content);
    symbols_add(round->toolchain->arena, &provided, round->support->provided);
    g_autoptr(Argv) edit = argv_new("objcopy");
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(provided.strong, NULL);
    for (char **name = names; *name != NULL; name++) {
        if (g_hash_table_contains(own.strong, *name)) {
            argv_add(edit, "-L", *name);
        }
    }
    return edit->len == 1 || link_edit_object(round->dir, object, g_steal_pointer(&edit), error);
}

static bool compile_source(Round *round, const char *name, GError **error) {
    const Toolchain *toolchain = round->toolchain;
    Program *program = round->program;
    File object = {.name = arena_printf(toolchain->arena, "cgrade-%zu.o", program->objects.count)};
    g_autoptr(Argv) argv = student_argv(toolchain, program);
    compiler_suit_source(argv, toolchain, &program->sources, name);
    if (round->sanitized) {
        compiler_sanitize(argv, toolchain->compiler, false);
    }
    /* Only lines are needed, and some linkers misread them in DWARF 5. */
    argv_add(argv, "-gdwarf-4", "-g1", "-c", name, "-o", object.name,
             round->is_quiet ? "-w" : NULL);
    if (!build_dir_run(round->dir, argv, &round->facts, error)) {
        return false;
    }
    take_messages(round);
    if (!facts_succeeded(&round->facts)) {
        return true;
    }
    bool built = build_dir_get(round->dir, object.name, &object.content, error) &&
                 forbid_in_object(round->dir, &program->sources, &object, error) &&
                 yield_to_provided(round, &object, error);
    files_add(toolchain->arena, &program->objects, object.name, object.content);
    return built;
}

static bool run_round(Round *round, GError **error) {
    Program *program = round->program;
    program->objects = (Files){0};
    program->image = bytes_of("");
    round->messages = (Messages){0};
    round->facts = (Facts){.ending = END_EXITED};
    if (!build_dir_put(round->dir, &program->sources, error)) {
        return false;
    }
    for (size_t i = 0; i < program->sources.count && facts_succeeded(&round->facts); i++) {
        const char *name = program->sources.items[i].name;
        if (g_str_has_suffix(name, ".c") && !compile_source(round, name, error)) {
            return false;
        }
    }
    if (!facts_succeeded(&round->facts)) {
        return true;
    }
    files_add(round->toolchain->arena, &program->objects, "cgrade-support.o",
              round->support->provided);
    if (!link_image(round->dir, &program->objects, NULL, &program->image, &round->facts, error)) {
        return false;
    }
    take_messages(round);
    forbid_reword(round->toolchain->arena, &round->messages);
    return true;
}

/* Taking a function out leaves its helpers and variables unused, which is not the student's doing.
 */
static bool is_artefact(const Program *program, const Salvage *salvage, const Message *warning) {
    return files_find(&program->sources, warning->file != NULL ? warning->file : "") == NULL ||
           salvage_covers(salvage, warning) ||
           (program->messages.count > 0 && strstr(warning->text, "[-Wunused-") != NULL);
}

static Message *first_error(Round *round, const Salvage *salvage) {
    bool has_built = round->program->image.size > 0;
    bool warnings_fail = round->toolchain->assignment->warnings.kind == POLICY_FAIL;
    for (size_t i = 0; i < round->messages.count; i++) {
        Message *message = &round->messages.items[i];
        if (has_built ? warnings_fail && !is_artefact(round->program, salvage, message)
                      : message->is_error) {
            message->is_error = true;
            return message;
        }
    }
    return NULL;
}

/* A helper named like a POSIX function clashes only in the GNU dialect, whose headers declare it.
 */
static bool try_iso_dialect(Round *round, const Message *error) {
    const char *standard = round->toolchain->assignment->build.standard;
    bool is_clash = g_regex_match_simple("^(conflicting types|static declaration|redefinition of)|"
                                         "redeclared as different",
                                         error->text, G_REGEX_RAW, 0);
    if (!is_clash || !g_str_has_prefix(standard, "gnu") || round->program->standard_flag != NULL) {
        return false;
    }
    Round attempt = *round;
    Program program = {.sources = round->program->sources,
                       .standard_flag =
                           arena_printf(round->toolchain->arena, "-std=c%s", standard + 3)};
    attempt.program = &program;
    if (!run_round(&attempt, NULL)) {
        return false;
    }
    for (size_t i = 0; i < attempt.messages.count; i++) {
        if (attempt.messages.items[i].is_error && attempt.messages.items[i].line <= error->line) {
            return false;
        }
    }
    round->program->standard_flag = program.standard_flag;
    return true;
}

static const char *unexplained_failure(const Round *round) {
    switch (round->facts.ending) {
    case END_TIME:
        return "the compiler ran out of time on this code";
    case END_MEMORY:
        return "the compiler ran out of memory on this code";
    default:
        return "the compiler could not build this code, and named no line";
    }
}

/* If the reference does not build either, the fault is not the student's. */
static bool prove_reference_builds(const Round *round, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(round->toolchain, OWNER_INSTRUCTOR, error);
    Program reference = {.sources = round->toolchain->assignment->reference};
    Round control = {round->toolchain, round->support,    dir,
                     &reference,       .sanitized = true, .is_quiet = true};
    return dir != NULL && run_round(&control, error) &&
           facts_require(&control.facts, "building the reference as a submission", error);
}

/* Nothing can be graded. Unless the error lies in the student's files, the tools are tried first.
 */
static bool give_up(Round *round, const Message *first, GError **error) {
    Program *program = round->program;
    Arena *arena = round->toolchain->arena;
    bool is_located =
        first != NULL && first->file != NULL && files_find(&program->sources, first->file) != NULL;
    if (!is_located && build_dir_is_full(round->dir, &round->facts)) {
        return fail_fault(error, "the scratch folder is full");
    }
    program->image = bytes_of("");
    const Message *end = round->messages.items + round->messages.count;
    size_t shown = 0;
    for (const Message *message = first; message != NULL && message < end; message++) {
        if (message->is_error && shown++ < MAX_FATAL_ERRORS) {
            messages_add(arena, &program->messages, *message);
        }
    }
    if (first == NULL) {
        messages_add(arena, &program->messages,
                     (Message){true, .text = unexplained_failure(round)});
    }
    return is_located || prove_reference_builds(round, error);
}

static void keep_warnings(const Round *round, const Salvage *salvage) {
    Program kept = *round->program;
    for (size_t i = 0; i < round->messages.count; i++) {
        if (!is_artefact(&kept, salvage, &round->messages.items[i])) {
            messages_add(round->toolchain->arena, &round->program->messages,
                         round->messages.items[i]);
        }
    }
}

/* Changes something for the next round, if anything may help. */
static bool work_around(Round *round, Salvage *salvage, Message *first) {
    if (first == NULL) {
        /* It may have been a flood of warnings, or a compiler that was killed from outside. */
        bool may_pass = round->facts.ending != END_TIME && round->facts.ending != END_MEMORY &&
                        !round->is_retry;
        round->is_quiet = round->facts.ending == END_OUTPUT;
        round->is_retry = true;
        return may_pass;
    }
    if (try_iso_dialect(round, first)) {
        return true;
    }
    bool has_error_already = salvage_covers(salvage, first);
    if (!round->toolchain->assignment->build.recover || !salvage_remove(salvage, first)) {
        return false;
    }
    if (!has_error_already) {
        messages_add(round->toolchain->arena, &round->program->messages, *first);
    }
    round->program->sources = salvage_sources(salvage);
    return true;
}

bool program_build(const Toolchain *toolchain, const Support *support, const Files *sources,
                   Program *program, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_STUDENT, error);
    Salvage *salvage = salvage_new(toolchain->arena, sources);
    Round round = {toolchain, support, dir, program, .sanitized = true};
    *program = (Program){.sources = *sources};
    for (int rounds = 1; dir != NULL && run_round(&round, error); rounds++) {
        Message *first = first_error(&round, salvage);
        if (first == NULL && program->image.size > 0) {
            keep_warnings(&round, salvage);
            return true;
        }
        if (rounds > MAX_ROUNDS || !work_around(&round, salvage, first)) {
            return give_up(&round, first, error);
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
    return dir != NULL && run_round(&round, error);
}

bool program_analyse(const Toolchain *toolchain, Program *program, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_STUDENT, error);
    g_autoptr(Argv) argv = student_argv(toolchain, program);
    argv_add(argv, "-fbuiltin",
             toolchain->compiler->is_clang ? "-Wconditional-uninitialized" : "-Og",
             toolchain->compiler->is_clang ? "-fsyntax-only" : "-S");
    argv_add_files(argv, &program->sources, ".c");
    Facts facts;
    if (dir == NULL || !build_dir_put(dir, &program->sources, error) ||
        !build_dir_run(dir, argv, &facts, error)) {
        return false;
    }
    Messages said = messages_parse(toolchain->arena, facts.output);
    for (Message *message = said.items; message < said.items + said.count; message++) {
        if (g_regex_match_simple("\\[-W[\\w-]*(uninitialized|format)", message->text, G_REGEX_RAW,
                                 0)) {
            message->is_error = false;
            messages_add(toolchain->arena, &program->messages, *message);
        }
    }
    return true;
}
