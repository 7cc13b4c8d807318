#include "compile/runner_build.h"

#include "base/assets.h"
#include "compile/glue.h"

struct RunnerBuild {
    Workshop *workshop;
    Process *linker;
};

static bool compile_glue(Workshop *workshop, GError **error) {
    const Toolchain *toolchain = workshop->toolchain;
    File files[] = {{"runner.o", asset("runner.o")},
                    {"type.h", asset("base/type.h")},
                    {"glue.h", asset("runner/glue.h")},
                    {"glue.c", glue_for_runner(toolchain->arena, toolchain->assignment)}};
    g_autoptr(Argv) argv = argv_new(toolchain->compiler->path);
    argv_add(argv, "-std=gnu11", "-fvisibility=hidden", "-fPIE", "-pipe", "-w", "-c", "glue.c");
    return workshop_put(workshop, &(Files){files, G_N_ELEMENTS(files)}, error) &&
           workshop_require(workshop, argv, error);
}

/* The runner itself calls neither UBSan nor the maths library, but what it loads does. */
static Argv *link_argv(const Toolchain *toolchain, const char *name) {
    Argv *argv = argv_new(toolchain->compiler->path);
    argv_add(argv, "-pie", "-rdynamic", "-fno-lto", "-Wl,--no-as-needed,-z,now", "runner.o",
             "glue.o", "-ldl", "-lm", "-o", name);
    return argv;
}

RunnerBuild *runner_build_start(const Toolchain *toolchain, Bytes *plain, GError **error) {
    g_autoptr(RunnerBuild) build = g_new0(RunnerBuild, 1);
    g_autoptr(Argv) link_plain = link_argv(toolchain, "plain");
    g_autoptr(Argv) link_sanitized = link_argv(toolchain, "sanitized");
    argv_add(link_sanitized, "-fsanitize=address,undefined");
    Workshop *workshop = build->workshop = workshop_new(toolchain, OWNER_INSTRUCTOR, error);
    bool started = workshop != NULL && compile_glue(workshop, error) &&
                   (build->linker = workshop_start(workshop, link_sanitized, error)) != NULL &&
                   workshop_require(workshop, link_plain, error) &&
                   workshop_get(workshop, "plain", plain, error);
    return started ? g_steal_pointer(&build) : NULL;
}

bool runner_build_finish(RunnerBuild *build, Bytes *sanitized, GError **error) {
    Facts facts = workshop_finish(build->workshop, build->linker);
    return facts_require(&facts, "linking with the sanitizers", error) &&
           workshop_get(build->workshop, "sanitized", sanitized, error);
}

void runner_build_free(RunnerBuild *build) {
    g_clear_pointer(&build->linker, process_free);
    g_clear_pointer(&build->workshop, workshop_free);
    g_free(build);
}
