#include "compile/runner_build.h"

#include "base/assets.h"
#include "compile/glue.h"

struct RunnerBuild {
    Workshop *workshop;
    Process *background;
};

/* A room is flat, so includes lose their folders. One unit compiles in half the time of many. */
static Files runner_sources(Arena *arena) {
    g_autoptr(GRegex) folder = g_regex_new("(?<=#include \")\\w+/", 0, 0, NULL);
    GString *unit = g_string_new(NULL);
    Files sources = {0};
    for (const char **prefix = (const char *[]){"base/", "runner/", NULL}; *prefix != NULL;
         prefix++) {
        Files files = assets_under(arena, *prefix);
        for (const File *file = files.items; file < files.items + files.count; file++) {
            char *text = g_regex_replace_literal(folder, file->content.data, -1, 0, "", 0, NULL);
            files_add(arena, &sources, file->name, bytes_of(arena_own(arena, text, g_free)));
            if (g_str_has_suffix(file->name, ".c")) {
                g_string_append_printf(unit, "#include \"%s\"\n", file->name);
            }
        }
    }
    files_add(arena, &sources, "unit.c", arena_take(arena, unit));
    return sources;
}

static Argv *runner_argv(const RunnerBuild *build) {
    Argv *argv = argv_new(build->workshop->toolchain->compiler->path);
    argv_add(argv, "-std=gnu11", "-D_GNU_SOURCE", "-U_FORTIFY_SOURCE", "-fvisibility=hidden",
             "-fno-omit-frame-pointer", "-fno-strict-aliasing", "-fPIE", "-pipe", "-w");
    return argv;
}

/* The runner itself calls neither UBSan nor the maths library, but what it loads does. */
static Argv *link_argv(const RunnerBuild *build, const char *name) {
    Argv *argv = argv_new(build->workshop->toolchain->compiler->path);
    argv_add(argv, "-pie", "-rdynamic", "-fno-lto", "-Wl,--no-as-needed,-z,now", "unit.o", "glue.o",
             "-ldl", "-lm", "-o", name);
    return argv;
}

RunnerBuild *runner_build_start(const Toolchain *toolchain, GError **error) {
    g_autoptr(RunnerBuild) build = g_new0(RunnerBuild, 1);
    Files sources = runner_sources(toolchain->arena);
    build->workshop = workshop_new(toolchain, OWNER_INSTRUCTOR, error);
    if (build->workshop == NULL || !workshop_put(build->workshop, &sources, error)) {
        return NULL;
    }
    g_autoptr(Argv) argv = runner_argv(build);
    argv_add(argv, "-O1", "-c", "unit.c");
    build->background = workshop_start(build->workshop, argv, error);
    return build->background != NULL ? g_steal_pointer(&build) : NULL;
}

void runner_build_free(RunnerBuild *build) {
    g_clear_pointer(&build->background, process_free);
    g_clear_pointer(&build->workshop, workshop_free);
    g_free(build);
}

static bool finish_background(RunnerBuild *build, const char *what, GError **error) {
    g_autoptr(Process) process = g_steal_pointer(&build->background);
    Facts facts = workshop_finish(build->workshop, process);
    return facts_require(&facts, what, error);
}

bool runner_build_plain(RunnerBuild *build, Bytes *runner, GError **error) {
    Workshop *workshop = build->workshop;
    Bytes glue = glue_for_runner(workshop->toolchain->arena, workshop->toolchain->assignment);
    g_autoptr(Argv) compile = runner_argv(build);
    g_autoptr(Argv) plain = link_argv(build, "plain");
    g_autoptr(Argv) sanitized = link_argv(build, "sanitized");
    argv_add(compile, "-c", "glue.c");
    argv_add(sanitized, "-fsanitize=address,undefined");
    return room_put(workshop->room, "glue.c", glue, error) &&
           workshop_require(workshop, compile, error) &&
           finish_background(build, "compiling the runner", error) &&
           (build->background = workshop_start(workshop, sanitized, error)) != NULL &&
           workshop_require(workshop, plain, error) &&
           workshop_get(workshop, "plain", runner, error);
}

bool runner_build_sanitized(RunnerBuild *build, Bytes *runner, GError **error) {
    return finish_background(build, "linking with the sanitizers", error) &&
           workshop_get(build->workshop, "sanitized", runner, error);
}
