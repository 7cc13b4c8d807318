#include "compile/compiler.h"

#include "base/error.h"
#include "base/text.h"
#include "compile/diagnostics.h"
#include "compile/folders.h"
#include "compile/runner_symbols.h"
#include "source/outline.h"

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
    static const char question[] =
        "#ifdef __clang__\n-__clang_major__ __clang_minor__ __clang_patchlevel__\n"
        "#else\n__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__\n#endif\n";
    g_autoptr(Argv) argv = argv_new(compiler->path);
    argv_add(argv, "-E", "-P");
    Facts facts;
    if (!run_on_text(toolchain, question, argv, &facts, error)) {
        return false;
    }
    char *rest = NULL;
    int answer = (int)strtol(facts.output.data, &rest, 10);
    compiler->minor = (int)strtol(rest, &rest, 10);
    compiler->patch = (int)strtol(rest, NULL, 10);
    compiler->is_clang = answer < 0;
    compiler->version = abs(answer);
    return answer != 0 || fail_fault(error, "%s is neither gcc nor clang", compiler->path);
}

const char *compiler_name(Arena *arena, const Compiler *compiler) {
    return arena_printf(arena, "%s %d.%d.%d", compiler->is_clang ? "clang" : "gcc",
                        compiler->version, compiler->minor, compiler->patch);
}

/* The -fno-builtin flags would tell the names of the reference's own functions. */
const char *compiler_flag_shown(Arena *arena, const char *flag) {
    if (g_str_has_prefix(flag, "-fno-builtin-")) {
        return NULL;
    }
    g_autoptr(GRegex) path =
        strchr(flag, '/') != NULL ? g_regex_new("(^|^-[A-Za-z]+|[=,\"])/[^,=]*", 0, 0, NULL) : NULL;
    g_autofree char *shown =
        path != NULL ? g_regex_replace(path, flag, -1, 0, "\\1(path)", 0, NULL) : g_strdup(flag);
    return text_one_line(arena, bytes_of(shown != NULL ? shown : flag));
}

/* Newer compilers reject what older ones warn of. A mark must not depend on that. */
static void pin_errors(Argv *argv, const Compiler *compiler) {
    if (compiler->is_clang) {
        argv_add(argv, "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int",
                 "-Wno-error=int-conversion", "-Wno-error=incompatible-pointer-types",
                 "-Wno-error=return-type");
        if (compiler->version >= 16) {
            argv_add(argv, "-Wno-error=incompatible-function-pointer-types");
        }
        if (compiler->version >= 19) {
            argv_add(argv, "-Wno-error=return-mismatch");
        }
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

/* Builtins stay on, as under plain gcc, where they give pow() its type without <math.h>. But a call
 * of a forbidden function must reach the object, and gcc must not make one out of another call. */
static void expose_forbidden(Argv *argv, const Toolchain *toolchain) {
    Arena *arena = toolchain->arena;
    const char *const *forbidden = toolchain->assignment->build.forbidden;
    static const struct {
        const char *function, *may_become[5];
    } rewrites[] = {
        {"printf", {"puts", "putchar"}},
        {"vprintf", {"puts", "putchar"}},
        {"fprintf", {"fputs", "fputc", "fwrite"}},
        {"vfprintf", {"fputs", "fputc", "fwrite"}},
        {"fputs", {"fputc", "fwrite"}},
        {"sprintf", {"strcpy", "memcpy"}},
        {"snprintf", {"strcpy", "memcpy"}},
        {"strcpy", {"memcpy"}},
        {"stpcpy", {"strcpy", "memcpy"}},
        {"strcat", {"strcpy", "strlen", "memcpy"}},
        {"strncat", {"strcat", "strcpy", "strlen", "memcpy"}},
        {"strncmp", {"strcmp"}},
        {"strcspn", {"strlen"}},
        {"strchr", {"strlen"}},
        {"strrchr", {"strchr", "strlen"}},
        {"strstr", {"strchr"}},
        {"strpbrk", {"strchr"}},
        {"realloc", {"malloc"}},
    };
    for (const char *const *name = forbidden; *name != NULL; name++) {
        argv_add(argv, arena_printf(arena, "-fno-builtin-%s", *name));
        for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++) {
            if (g_strv_contains(rewrites[i].may_become, *name)) {
                argv_add(argv, arena_printf(arena, "-fno-builtin-%s", rewrites[i].function));
            }
        }
    }
    if (forbidden[0] != NULL) {
        argv_add(argv, "-D__NO_CTYPE"); /* isdigit and its kin as functions, not macros */
        /* A suite that includes the source can call a static function that nothing else does. */
        argv_add(argv,
                 toolchain->compiler->is_clang ? "-femit-all-decls" : "-fkeep-inline-functions");
    }
}

/* Where students write their own strlen(), a test that calls it must not get the compiler's. */
static void expose_graded(Argv *argv, Arena *arena, const Files *reference) {
    for (const File *file = reference->items; file < reference->items + reference->count; file++) {
        Outline outline = outline_read(arena, file->content);
        for (const Definition *function = outline.items; function < outline.items + outline.count;
             function++) {
            if (!token_is(function->first, "static")) {
                argv_add(argv, arena_printf(arena, "-fno-builtin-%s", function->name));
            }
        }
    }
}

/* C17 only corrects C11, so a compiler from before its time can do the same under the old name. */
const char *compiler_standard(const Toolchain *toolchain) {
    const char *standard = toolchain->assignment->build.standard;
    bool knows_c17 = toolchain->compiler->version >= (toolchain->compiler->is_clang ? 6 : 8);
    if (knows_c17 || !(g_str_has_suffix(standard, "17") || g_str_has_suffix(standard, "18"))) {
        return standard;
    }
    return g_str_has_prefix(standard, "gnu") ? "gnu11" : "c11";
}

/* Only the runner that has sanitizers can load code with the spec's, so compiler_sanitize() is what
 * takes this away. */
static const char NO_SANITIZERS[] = "-fno-sanitize=all";

Argv *compiler_argv(const Toolchain *toolchain) {
    const Compiler *compiler = toolchain->compiler;
    const BuildSettings *build = &toolchain->assignment->build;
    Argv *argv = argv_new(compiler->path);
    argv_add(argv, arena_printf(toolchain->arena, "-std=%s", compiler_standard(toolchain)), "-I.",
             "-fPIC", "-U_FORTIFY_SOURCE", "-fno-stack-protector", "-fno-omit-frame-pointer",
             "-pipe");
    if (compiler->version >= (compiler->is_clang ? 8 : 12)) {
        argv_add(argv, "-ftrivial-auto-var-init=pattern");
    }
    expose_forbidden(argv, toolchain);
    expose_graded(argv, toolchain->arena, &toolchain->assignment->reference);
    allow_borrowing(argv, compiler, build);
    pin_errors(argv, compiler);
    diagnostics_ask(argv, compiler);
    argv_add_all(argv, build->flags);
    for (const char **flag = build->flags; *flag != NULL; flag++) {
        if (g_str_has_prefix(*flag, "-fsanitize=")) {
            argv_add(argv, NO_SANITIZERS);
            break;
        }
    }
    folders_search(argv, toolchain->arena, &toolchain->assignment->provided);
    return argv;
}

static bool has_bare_inline(Arena *arena, const File *source) {
    if (memmem(source->content.data, source->content.size, "inline", strlen("inline")) == NULL) {
        return false;
    }
    Tokens tokens = tokenize(arena, source->content);
    bool is_inline = false;
    bool has_storage = false;
    for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
        is_inline |= token_is(token, "inline");
        has_storage |= token_is(token, "static") || token_is(token, "extern");
        if (token_is(token, "{") && is_inline && !has_storage) {
            return true;
        }
        if (token_is(token, "{") || token_is(token, ";")) {
            is_inline = has_storage = false;
        }
    }
    return false;
}

void compiler_suit_source(Argv *argv, const Toolchain *toolchain, const Files *sources,
                          const char *name) {
    const File *source = files_find(sources, name);
    /* A function that is `inline` and no more links only if the optimiser inlines every call. */
    if (has_bare_inline(toolchain->arena, source)) {
        argv_add(argv, "-Dinline=__attribute__((__unused__))");
    }
    runner_declare(argv, toolchain, sources, source);
    folders_search_solution(argv, toolchain, sources);
}

/* These are the checks that find a real fault, and that gcc and clang both have. The others stop
 * code that works: `1 << 31`, memcpy() of nothing from NULL, a misaligned read, a copy of an unset
 * bool (judge/unwritten.h finds one that is used). The runner lets an empty array pass. */
static void check_undefined(Argv *argv) {
    argv_add(argv,
             "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent,null,"
             "unreachable,vla-bound",
             "-fno-sanitize-recover=all", "-fsanitize-recover=vla-bound");
}

void compiler_sanitize(Argv *argv, const Compiler *compiler, bool skip_globals) {
    for (guint i = 0; !skip_globals && i < argv->len; i++) {
        if (g_array_index(argv, const char *, i) == NO_SANITIZERS) {
            g_array_remove_index(argv, i);
        }
    }
    /* The runner never turns this check on, so its code would only take time to compile. */
    argv_add(argv, compiler->is_clang ? NULL : "--param=asan-use-after-return=0");
    if (!skip_globals) {
        argv_add(argv, "-fsanitize=address",
                 compiler->is_clang ? "-fsanitize=array-bounds" : "-fsanitize=bounds");
        check_undefined(argv);
    } else if (compiler->is_clang) {
        argv_add(argv, "-fsanitize=address", "-mllvm", "-asan-globals=0");
    } else {
        argv_add(argv, "-fsanitize=address", "--param=asan-globals=0");
    }
}

static bool build_nothing(const Toolchain *toolchain, GError **error) {
    g_autoptr(Argv) argv = compiler_argv(toolchain);
    argv_add(argv, "-w", "-shared");
    Facts facts;
    return run_on_text(toolchain, "#include <stdio.h>\n", argv, &facts, error);
}

bool compiler_prove(const Toolchain *toolchain, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (build_nothing(toolchain, &cause)) {
        return true;
    }
    Assignment bare = *toolchain->assignment;
    bare.build.flags = (const char *[]){NULL};
    Toolchain control = *toolchain;
    control.assignment = &bare;
    const Node *flags = node_get(node_get(bare.root, "build"), "flags");
    if (flags != NULL && build_nothing(&control, NULL)) {
        return node_fail(flags, error, "not even an empty file builds with these flags: %s",
                         cause->message);
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}
