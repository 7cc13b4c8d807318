#include "compile/joined.h"

#include "base/error.h"
#include "compile/compiler.h"
#include "compile/folders.h"
#include "compile/mocks.h"

bool blame_instructor(const Toolchain *toolchain, const Facts *facts, const char *what,
                      GError **error) {
    return facts_succeeded(facts) ||
           (compiler_prove(toolchain, error) &&
            fail_usage(error, "%s: %s does not build:\n%.4000s", toolchain->assignment->path, what,
                       facts->output.data));
}

/* Joining is no real link, so it must bring in no library and drop nothing. */
static void leave_out_linker_flags(Argv *argv) {
    for (guint i = 1; i < argv->len; i++) {
        const char **flag = &g_array_index(argv, const char *, i);
        bool has_operand = strcmp(*flag, "-Xlinker") == 0 || strcmp(*flag, "-l") == 0;
        if (strcmp(*flag, "-fopenmp") == 0) {
            *flag = "-Wp,-fopenmp";
        } else if (has_operand || g_str_has_prefix(*flag, "-Wl,") ||
                   g_str_has_prefix(*flag, "-l")) {
            g_array_remove_range(argv, i, has_operand && i + 1 < argv->len ? 2 : 1);
            i--;
        }
    }
}

bool compile_joined(BuildDir *dir, Argv *flags, const Files *sources, const char *object,
                    Facts *facts, GError **error) {
    g_autoptr(Argv) argv = flags;
    leave_out_linker_flags(argv);
    argv_add(argv, "-w", "-o", object);
    guint flag_count = argv->len;
    const Assignment *assignment = dir->toolchain->assignment;
    for (const File *file = sources->items; file < sources->items + sources->count; file++) {
        const File *own = files_find(&assignment->reference, file->name);
        if (own != NULL ? is_compiled_alone(assignment, &assignment->reference, own)
                        : g_str_has_suffix(file->name, ".c")) {
            argv_add(argv, file->name);
        }
    }
    argv_add_files(argv, sources, ".s");
    argv_add_files(argv, sources, ".o");
    bool joins = argv->len - flag_count > 1;
    argv_add(argv, joins ? "-r" : "-c", "-nostdlib", "-fno-lto");
    mocks_prepare(argv, dir->toolchain, joins);
    /* clang would put the sanitizers' own code into the joined object. */
    argv_add(argv, dir->toolchain->compiler->is_clang ? "-fno-sanitize-link-runtime" : NULL);
    return build_dir_put(dir, sources, error) && build_dir_run(dir, argv, facts, error);
}

bool compile_together(BuildDir *dir, Argv *flags, const Files *sources, const char *what,
                      File *object, GError **error) {
    Facts facts;
    return compile_joined(dir, flags, sources, object->name, &facts, error) &&
           blame_instructor(dir->toolchain, &facts, what, error) &&
           build_dir_get(dir, object->name, &object->content, error);
}

Argv *instructor_argv(const Toolchain *toolchain) {
    Argv *argv = compiler_argv(toolchain);
    folders_search_solution(argv, toolchain, &toolchain->assignment->reference);
    return argv;
}

/* The instructor's other files may include a header that students write. */
BuildDir *instructor_dir(const Toolchain *toolchain, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_INSTRUCTOR, error);
    bool is_stocked = dir != NULL && build_dir_put(dir, &toolchain->assignment->reference, error) &&
                      build_dir_put(dir, &toolchain->assignment->checks, error);
    return is_stocked ? g_steal_pointer(&dir) : NULL;
}
