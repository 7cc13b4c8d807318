#include "compile/runner_build.h"

#include "base/assets.h"
#include "compile/glue.h"

struct RunnerBuild {
    BuildDir *dir;
    Process *linker;
};

static bool compile_glue(BuildDir *dir, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    File files[] = {{"runner.o", asset("runner.o")},
                    {"type.h", asset("value/type.h")},
                    {"glue.h", asset("runner/glue.h")},
                    {"glue.c", glue_for_runner(toolchain->arena, toolchain->assignment)}};
    g_autoptr(Argv) argv = argv_new(toolchain->compiler->path);
    argv_add(argv, "-std=gnu11", "-fvisibility=hidden", "-fPIE", "-pipe", "-w", "-c", "glue.c");
    return build_dir_put(dir, &(Files){files, G_N_ELEMENTS(files)}, error) &&
           build_dir_require(dir, argv, error);
}

/* The runner itself calls neither UBSan nor the maths library, but what it loads does. */
static Argv *link_argv(const Toolchain *toolchain, const char *name) {
    Argv *argv = argv_new(toolchain->compiler->path);
    argv_add(argv, "-pie", "-rdynamic", "-fno-lto", "-Wl,--no-as-needed,-z,now", "runner.o",
             "glue.o", "-pthread", "-ldl", "-lm", "-o", name);
    return argv;
}

/* A gcc that is not the system's keeps its sanitizers where a confined runner could not load them,
 * so they are linked in. Naming one of UBSan's handlers brings them all. */
static bool add_sanitizers(BuildDir *dir, Argv *link, GError **error) {
    const Compiler *compiler = dir->toolchain->compiler;
    argv_add(link, "-fsanitize=address,undefined");
    if (compiler->is_clang || g_str_has_prefix(compiler->path, "/usr/bin/")) {
        return true;
    }
    g_autoptr(Argv) ask = argv_new(compiler->path);
    argv_add(ask, "-print-file-name=libasan.so");
    Facts facts;
    if (!build_dir_run(dir, ask, &facts, error)) {
        return false;
    }
    if (!g_regex_match_simple("^(/usr)?/lib", facts.output.data, G_REGEX_RAW, 0)) {
        argv_add(link, "-static-libasan", "-static-libubsan",
                 "-Wl,-u,__ubsan_handle_add_overflow_abort");
    }
    return true;
}

RunnerBuild *runner_build_start(const Toolchain *toolchain, Bytes *plain, GError **error) {
    g_autoptr(RunnerBuild) build = g_new0(RunnerBuild, 1);
    g_autoptr(Argv) link_plain = link_argv(toolchain, "plain");
    g_autoptr(Argv) link_sanitized = link_argv(toolchain, "sanitized");

    BuildDir *dir = build->dir = build_dir_new(toolchain, OWNER_INSTRUCTOR, error);
    bool started =
        dir != NULL && compile_glue(dir, error) && add_sanitizers(dir, link_sanitized, error) &&
        (build->linker = build_dir_start(dir, link_sanitized, 0, error)) != NULL &&
        build_dir_require(dir, link_plain, error) && build_dir_get(dir, "plain", plain, error);
    return started ? g_steal_pointer(&build) : NULL;
}

bool runner_build_finish(RunnerBuild *build, Bytes *sanitized, GError **error) {
    Facts facts = build_dir_finish(build->dir, build->linker);
    return facts_require(&facts, "linking with the sanitizers", error) &&
           build_dir_get(build->dir, "sanitized", sanitized, error);
}

void runner_build_free(RunnerBuild *build) {
    g_clear_pointer(&build->linker, process_free);
    g_clear_pointer(&build->dir, build_dir_free);
    g_free(build);
}
