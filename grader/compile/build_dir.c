#include "compile/build_dir.h"

#include "base/error.h"

enum { LARGEST_OBJECT = 128 << 20 };

BuildDir *build_dir_new(const Toolchain *toolchain, Owner owner, GError **error) {
    WorkDir *work_dir = work_dir_new(toolchain->sandbox, owner, error);
    if (work_dir == NULL) {
        return NULL;
    }
    g_autoptr(BuildDir) dir = g_memdup2(&(BuildDir){toolchain, work_dir}, sizeof(BuildDir));
    bool is_stocked = build_dir_put(dir, &toolchain->assignment->provided, error);
    return is_stocked ? g_steal_pointer(&dir) : NULL;
}

void build_dir_free(BuildDir *dir) {
    work_dir_free(dir->work_dir);
    g_free(dir);
}

bool build_dir_put(BuildDir *dir, const Files *files, GError **error) {
    for (size_t i = 0; i < files->count; i++) {
        if (!work_dir_put(dir->work_dir, files->items[i].name, files->items[i].content, error)) {
            return false;
        }
    }
    return true;
}

bool build_dir_get(BuildDir *dir, const char *name, Bytes *content, GError **error) {
    return work_dir_get(dir->work_dir, name, dir->toolchain->arena, content, error);
}

bool build_dir_is_full(const BuildDir *dir, const Facts *facts) {
    return strstr(facts->output.data, "No space left on device") != NULL &&
           !work_dir_has_space(dir->work_dir, LARGEST_OBJECT);
}

Argv *argv_new(const char *program) {
    Argv *argv = g_array_new(TRUE, FALSE, sizeof(char *));
    argv_add(argv, program);
    return argv;
}

void argv_add_all(Argv *argv, const char *const *arguments) {
    for (; *arguments != NULL; arguments++) {
        g_array_append_vals(argv, arguments, 1);
    }
}

void argv_add_files(Argv *argv, const Files *files, const char *suffix) {
    for (size_t i = 0; i < files->count; i++) {
        if (g_str_has_suffix(files->items[i].name, suffix)) {
            argv_add(argv, files->items[i].name);
        }
    }
}

Process *build_dir_start(BuildDir *dir, Argv *argv, size_t address_space, GError **error) {
    Launch launch = {.argv = (const char *const *)argv->data,
                     .work_dir = dir->work_dir,
                     .file_size = LARGEST_OBJECT,
                     .address_space = address_space};
    return process_start(dir->toolchain->sandbox, &launch, error);
}

Facts build_dir_finish(BuildDir *dir, Process *process) {
    const Limits *limits = &dir->toolchain->assignment->limits;
    return process_finish(process, limits->compile_time, limits->compile_memory,
                          dir->toolchain->arena);
}

bool build_dir_run(BuildDir *dir, Argv *argv, Facts *facts, GError **error) {
    g_autoptr(Process) process = build_dir_start(dir, argv, 0, error);
    if (process != NULL) {
        *facts = build_dir_finish(dir, process);
    }
    return process != NULL;
}

bool facts_require(const Facts *facts, const char *tool, GError **error) {
    if (facts->ending == END_TIME || facts->ending == END_MEMORY) {
        return fail_fault(error, "%s needs more than the spec's %s", tool,
                          facts->ending == END_TIME ? "compile_time" : "compile_memory");
    }
    if (facts->ending == END_SIGNALLED) {
        return fail_fault(error, "%s was ended by signal %d (%s):\n%.2000s", tool, facts->code,
                          g_strsignal(facts->code), facts->output.data);
    }
    return facts_succeeded(facts) ||
           fail_fault(error, "%s failed:\n%.2000s", tool, facts->output.data);
}

bool build_dir_require(BuildDir *dir, Argv *argv, GError **error) {
    Facts facts;
    return build_dir_run(dir, argv, &facts, error) &&
           facts_require(&facts, g_array_index(argv, char *, 0), error);
}
