#include "compile/compiler.h"

#include "base/error.h"
#include "compile/diagnostics.h"

#include <stdlib.h>
#include <sys/stat.h>

bool compiler_find(Arena *arena, const BuildSettings *build, const char **path,
                   const char **identity, GError **error) {
    g_autofree char *found = g_find_program_in_path(build->compiler);
    g_autofree char *real = found != NULL ? realpath(found, NULL) : NULL;
    struct stat status;
    if (real == NULL || stat(real, &status) != 0) {
        return fail_fault(error, "the compiler '%s' is not installed, or not on PATH",
                          build->compiler);
    }
    *path = arena_strdup(arena, found);
    *identity = arena_printf(arena, "%s %jd %jd.%ld", real, (intmax_t)status.st_size,
                             (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    return true;
}

static bool run_on_text(const Toolchain *toolchain, const char *text, Argv *argv, Facts *facts,
                        GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_INSTRUCTOR, error);
    argv_add(argv, "cgrade-probe.c");
    return dir != NULL && work_dir_put(dir->work_dir, "cgrade-probe.c", bytes_of(text), error) &&
           build_dir_run(dir, argv, facts, error) &&
           facts_require(facts, g_array_index(argv, char *, 0), error);
}

bool compiler_identify(const Toolchain *toolchain, Compiler *compiler, GError **error) {
    static const char question[] = "#ifdef __clang__\n-__clang_major__\n#else\n__GNUC__\n#endif\n";
    g_autoptr(Argv) argv = argv_new(compiler->path);
    argv_add(argv, "-E", "-P");
    Facts facts;
    if (!run_on_text(toolchain, question, argv, &facts, error)) {
        return false;
    }
    int answer = (int)strtol(facts.output.data, NULL, 10);
    compiler->is_clang = answer < 0;
    compiler->version = abs(answer);
    return answer != 0 || fail_fault(error, "%s is neither gcc nor clang", compiler->path);
}

/* Newer compilers reject what older ones warn of. A mark must not depend on that. */
static void pin_errors(Argv *argv, const Compiler *compiler) {
    if (compiler->is_clang) {
        argv_add(argv, "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
                 "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
                 "-Wno-error=return-type");
    } else if (compiler->version >= 14) {
        argv_add(argv, "-fpermissive");
    }
}

/* When it optimises, clang ties a call to the function in the same file, so that a borrowed
 * function could not replace it. The flag that prevents this also stops ASan from guarding global
 * arrays, so it is used only if the spec asks to optimise. */
static void allow_borrowing(Argv *argv, const Compiler *compiler, const BuildSettings *build) {
    for (const char **flag = build->flags; compiler->is_clang && *flag != NULL; flag++) {
        if (g_str_has_prefix(*flag, "-O") && strcmp(*flag, "-O0") != 0) {
            argv_add(argv, "-fsemantic-interposition");
        }
    }
}

Argv *compiler_argv(const Toolchain *toolchain) {
    const Compiler *compiler = toolchain->compiler;
    const BuildSettings *build = &toolchain->assignment->build;
    Argv *argv = argv_new(compiler->path);
    /* Without builtins, the calls in the object are the calls that the student wrote. */
    argv_add(argv, arena_printf(toolchain->arena, "-std=%s", build->standard), "-I.", "-fPIC",
             "-fno-builtin", "-U_FORTIFY_SOURCE", "-fno-stack-protector", "-fno-omit-frame-pointer",
             "-pipe");
    if (compiler->version >= (compiler->is_clang ? 8 : 12)) {
        argv_add(argv, "-ftrivial-auto-var-init=pattern");
    }
    if (build->forbidden[0] != NULL) {
        argv_add(argv, "-D__NO_CTYPE"); /* isdigit and its kin as functions, not macros */
        /* A suite that includes the source can call a static function that nothing else does. */
        argv_add(argv, compiler->is_clang ? "-femit-all-decls" : "-fkeep-inline-functions");
    }
    allow_borrowing(argv, compiler, build);
    pin_errors(argv, compiler);
    diagnostics_ask(argv, compiler);
    argv_add_all(argv, build->flags);
    return argv;
}

void compiler_sanitize(Argv *argv, const Compiler *compiler, bool skip_globals) {
    if (!skip_globals) {
        argv_add(argv, "-fsanitize=address,undefined", "-fno-sanitize-recover=all");
        /* Copying an unset bool is no fault. judge/unwritten.h finds one that is used. */
        argv_add(argv, "-fno-sanitize=bool,enum");
    } else if (compiler->is_clang) {
        argv_add(argv, "-fsanitize=address", "-mllvm", "-asan-globals=0");
    } else {
        argv_add(argv, "-fsanitize=address", "--param=asan-globals=0");
    }
}

bool compiler_prove(const Toolchain *toolchain, GError **error) {
    g_autoptr(Argv) argv = compiler_argv(toolchain);
    argv_add(argv, "-w", "-shared");
    Facts facts;
    return run_on_text(toolchain, "#include <stdio.h>\n", argv, &facts, error);
}
