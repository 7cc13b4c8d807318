/* Builds a handout's tests with the reference, in the steps that assets/rules.mk takes, and runs
 * them. make itself cannot run confined. */
#include "handout/proof.h"

#include "base/text.h"
#include "compile/compiler.h"
#include "compile/folders.h"
#include "compile/mocks.h"
#include "handout/parts.h"

typedef struct {
    BuildDir *dir;
    GString *report;
    size_t *problems;
} Trial;

static void add_finding(const Trial *trial, bool is_problem, const char *text, const char *detail) {
    Arena *arena = trial->dir->toolchain->arena;
    const Node *where = node_get(trial->dir->toolchain->assignment->root, "template");
    *trial->problems += is_problem ? 1 : 0;
    g_string_append_printf(trial->report, "%s:%zu:%zu: %s: %s\n",
                           text_one_line(arena, bytes_of(where->file)), where->line, where->column,
                           is_problem ? "problem" : "advice", text);
    g_auto(GStrv) lines = g_strsplit(arena_printf(arena, "%.4000s", detail), "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (**line != '\0' && !g_regex_match_simple("^\\[ +(RUN|OK) +]", *line, G_REGEX_RAW, 0)) {
            g_string_append_printf(trial->report, "    %s\n",
                                   text_printable(arena, bytes_of(*line)));
        }
    }
}

static bool has_cmocka(BuildDir *dir) {
    g_autoptr(Argv) argv = compiler_argv(dir->toolchain);
    argv_add(argv, "-M", "-include", "cmocka.h", "-x", "c", "/dev/null");
    Facts facts;
    return build_dir_run(dir, argv, &facts, NULL) && facts_succeeded(&facts);
}

/* The handout's tests and public checks, without their folders. */
static Files test_files(Arena *arena, const Handout *handout) {
    Files files = {0};
    for (const File *file = handout->files.items;
         file < handout->files.items + handout->files.count; file++) {
        if (g_regex_match_simple("^\\" SUPPORT_FOLDER "/(tests/)?(?!signatures\\.c)[^/]+$",
                                 file->name, G_REGEX_RAW, 0)) {
            files_add(arena, &files, strrchr(file->name, '/') + 1, file->content);
        }
    }
    return files;
}

/* Leaves "cgrade-test" in the folder, unless `facts` says why not. */
static bool build_tests(BuildDir *dir, const Handout *handout, Facts *facts, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    const Assignment *assignment = toolchain->assignment;
    g_autoptr(Argv) solution = instructor_argv(toolchain);
    argv_add(solution, "-w", "-r", "-nostdlib", "-fno-lto", "-o", "cgrade-solution.o");
    argv_add_all(solution, mocks_provided(toolchain->arena, assignment));
    for (size_t i = 0; i < assignment->reference.count; i++) {
        const File *file = &assignment->reference.items[i];
        argv_add(solution,
                 is_compiled_alone(assignment, &assignment->reference, file) ? file->name : NULL);
    }
    argv_add_files(solution, &assignment->provided, ".c");

    g_autoptr(Argv) hide = argv_new("objcopy");
    argv_add(hide, "--keep-global-symbols=names.txt", "cgrade-solution.o");

    Files tests = test_files(toolchain->arena, handout);
    g_autoptr(Argv) link = instructor_argv(toolchain);
    argv_add(link, "-std=gnu11", "-w", "-o", "cgrade-test");
    argv_add_files(link, &tests, ".c");
    argv_add(link, "cgrade-solution.o", "-lcmocka", "-lm");
    for (const char **library = assignment->build.libraries; *library != NULL; library++) {
        argv_add(link, arena_printf(toolchain->arena, "-l%s", *library));
    }
    return build_dir_put(dir, &assignment->reference, error) &&
           build_dir_require(dir, solution, error) && build_dir_put(dir, &tests, error) &&
           build_dir_require(dir, hide, error) && build_dir_run(dir, link, facts, error);
}

/* A program that a confined linker wrote is executable only once it has been put back. */
static bool run_tests(const Trial *trial, GError **error) {
    const Toolchain *toolchain = trial->dir->toolchain;
    const Limits *limits = &toolchain->assignment->limits;
    g_autoptr(Argv) argv = argv_new("./cgrade-test");
    argv_add(argv, "--apart");
    Bytes program;
    g_autoptr(Process) process = NULL;
    if (!build_dir_get(trial->dir, "cgrade-test", &program, error) ||
        !work_dir_put(trial->dir->work_dir, "cgrade-test", program, error) ||
        (process = build_dir_start(trial->dir, argv, 0, error)) == NULL) {
        return false;
    }
    Facts facts = process_finish(process, limits->deadline,
                                 MAX(limits->compile_memory, limits->memory), toolchain->arena);
    if (facts_succeeded(&facts)) {
        g_string_append(trial->report,
                        "ok: the handout's tests build, and the reference passes them\n");
    } else {
        add_finding(trial, true, "the reference fails the handout's tests", facts.output.data);
    }
    return true;
}

static bool has_tests(Arena *arena, const Prepared *prepared) {
    Examples examples = examples_find(arena, prepared);
    bool has = false;
    for (size_t i = 0; i < examples.count; i++) {
        has |= examples.items[i].item.calls->function->role != ROLE_PROGRAM;
    }
    return has;
}

bool handout_prove(const Prepared *prepared, Sandbox *sandbox, GString *report, size_t *problems,
                   GError **error) {
    g_autoptr(Arena) arena = arena_new();
    if (!has_tests(arena, prepared)) {
        return true;
    }
    Toolchain toolchain = {arena, prepared->assignment, &prepared->artifacts->compiler, sandbox};
    g_autoptr(BuildDir) dir = build_dir_new(&toolchain, OWNER_INSTRUCTOR, error);
    if (dir == NULL) {
        return false;
    }
    Trial trial = {dir, report, problems};
    g_autoptr(GError) refusal = NULL;
    Handout handout;
    Facts facts;
    if (!handout_make(arena, prepared, &handout, &refusal)) {
        add_finding(&trial, false, "no handout can be made", refusal->message);
    } else if (!build_tests(dir, &handout, &facts, error)) {
        return false;
    } else if (facts_succeeded(&facts)) {
        return run_tests(&trial, error);
    } else if (has_cmocka(dir)) {
        add_finding(&trial, true, "the handout's tests do not build", facts.output.data);
    } else {
        add_finding(&trial, false, "the handout's tests were not tried; install libcmocka-dev", "");
    }
    return true;
}
