#include "compile/round.h"

#include "compile/compiler.h"
#include "compile/duplicates.h"
#include "compile/folders.h"
#include "compile/forbid.h"
#include "compile/link.h"
#include "compile/symbols.h"
#include "compile/unlinked.h"

static void take_messages(Round *round) {
    Arena *arena = round->toolchain->arena;
    Messages said = messages_parse(arena, round->facts.output);
    for (size_t i = 0; i < said.count; i++) {
        messages_add(arena, &round->messages, said.items[i]);
    }
}

static Argv *student_argv(const Toolchain *toolchain, const Program *program, bool is_quiet) {
    Argv *argv = compiler_argv(toolchain);
    /* Options that come first yield to the spec's. */
    const char *warnings[] = {"-Wall", "-Wextra", "-Wno-unused-parameter"};
    g_array_insert_vals(argv, 1, warnings, is_quiet ? 0 : G_N_ELEMENTS(warnings));
    argv_add(argv, program->standard_flag);
    return argv;
}

/* A student's own `main`, or a helper named like a provided function, stays within its file. So
 * does a function with the wrong heading: its file can still call it, but the cases cannot. */
static bool keep_within_file(const Round *round, File *object, GError **error) {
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
    const Messages *misfits = &round->program->misfits;
    for (size_t i = 0; i < misfits->count; i++) {
        if (g_hash_table_contains(own.strong, misfits->items[i].function)) {
            argv_add(edit, "-L", misfits->items[i].function);
        }
    }
    return edit->len == 1 || link_edit_object(round->dir, object, g_steal_pointer(&edit), error);
}

static void keep_flags(Arena *arena, const Argv *argv, Program *program) {
    program->flag_count = argv->len - 1;
    program->flags = ARENA_NEW(arena, const char *, program->flag_count);
    for (size_t i = 0; i < program->flag_count; i++) {
        program->flags[i] = g_array_index(argv, const char *, i + 1);
    }
}

static Argv *compile_argv(const Round *round, const char *name, const char *object) {
    const Toolchain *toolchain = round->toolchain;
    Program *program = round->program;
    Argv *argv = student_argv(toolchain, program, round->is_quiet);
    if (round->sanitized) {
        compiler_sanitize(argv, toolchain->compiler, false);
    }
    keep_flags(toolchain->arena, argv, program);
    compiler_suit_source(argv, toolchain, &program->sources, name);
    folders_keep_in_names(argv, round->dir, &program->sources);
    /* Some linkers misread lines in DWARF 5. */
    argv_add(argv, "-gdwarf-4", program->describes_variables ? "-g2" : "-g1", "-c", name, "-o",
             object, round->is_quiet ? "-w" : NULL);
    return argv;
}

void round_start(Round *round) {
    const Files *sources = &round->program->sources;
    const File *first = sources->items;
    while (first < sources->items + sources->count &&
           !is_compiled_alone(round->toolchain->assignment, sources, first)) {
        first++;
    }
    if (first < sources->items + sources->count && build_dir_put(round->dir, sources, NULL)) {
        g_autoptr(Argv) argv = compile_argv(round, first->name, "cgrade-0.o");
        round->started = build_dir_start(round->dir, argv,
                                         round->toolchain->assignment->limits.compile_memory, NULL);
    }
}

static bool finish_started(Round *round) {
    g_autoptr(Process) started = g_steal_pointer(&round->started);
    round->facts = build_dir_finish(round->dir, started);
    return facts_succeeded(&round->facts);
}

static bool compile_source(Round *round, const char *name, GError **error) {
    const Toolchain *toolchain = round->toolchain;
    Program *program = round->program;
    File object = {.name = arena_printf(toolchain->arena, "cgrade-%zu.o", program->objects.count)};
    g_autoptr(Argv) argv = compile_argv(round, name, object.name);
    bool is_done = round->started != NULL && finish_started(round);
    if (!is_done && !build_dir_run(round->dir, argv, &round->facts, error)) {
        return false;
    }
    take_messages(round);
    if (!facts_succeeded(&round->facts)) {
        return true;
    }
    bool built = build_dir_get(round->dir, object.name, &object.content, error) &&
                 forbid_in_object(round->dir, &program->sources, &object, error) &&
                 keep_within_file(round, &object, error);
    files_add(toolchain->arena, &program->objects, object.name, object.content);
    return built;
}

bool round_run(Round *round, GError **error) {
    Program *program = round->program;
    program->objects = (Files){0};
    program->image = bytes_of("");
    round->messages = (Messages){0};
    round->facts = (Facts){.ending = END_EXITED};
    if (round->started == NULL && !build_dir_put(round->dir, &program->sources, error)) {
        return false;
    }
    for (size_t i = 0; i < program->sources.count && facts_succeeded(&round->facts); i++) {
        const File *source = &program->sources.items[i];
        if (is_compiled_alone(round->toolchain->assignment, &program->sources, source) &&
            !compile_source(round, source->name, error)) {
            return false;
        }
    }
    round->has_compiled = facts_succeeded(&round->facts);
    if (!round->has_compiled) {
        return true;
    }
    if (!duplicates_settle(round->dir, &program->sources, &program->objects, &round->doubts,
                           error)) {
        return false;
    }
    files_add(round->toolchain->arena, &program->objects, SUPPORT_OBJECT, round->support->provided);
    return link_image(round->dir, &program->objects, NULL, &program->image, &round->facts, error) &&
           (program->image.size > 0 ||
            unlinked_explain(round->dir, &program->objects, &program->sources, &round->messages,
                             error));
}
