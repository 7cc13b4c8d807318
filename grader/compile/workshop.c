#include "compile/workshop.h"

#include "base/error.h"

enum { LARGEST_OBJECT = 128 << 20 };

Workshop *workshop_new(const Toolchain *toolchain, Owner owner, GError **error) {
    Room *room = room_new(toolchain->sandbox, owner, error);
    if (room == NULL) {
        return NULL;
    }
    g_autoptr(Workshop) workshop = g_memdup2(&(Workshop){toolchain, room}, sizeof(Workshop));
    bool is_stocked = workshop_put(workshop, &toolchain->assignment->provided, error);
    return is_stocked ? g_steal_pointer(&workshop) : NULL;
}

void workshop_free(Workshop *workshop) {
    room_free(workshop->room);
    g_free(workshop);
}

bool workshop_put(Workshop *workshop, const Files *files, GError **error) {
    for (size_t i = 0; i < files->count; i++) {
        if (!room_put(workshop->room, files->items[i].name, files->items[i].content, error)) {
            return false;
        }
    }
    return true;
}

bool workshop_get(Workshop *workshop, const char *name, Bytes *content, GError **error) {
    return room_get(workshop->room, name, workshop->toolchain->arena, content, error);
}

bool workshop_is_full(const Workshop *workshop, const Facts *facts) {
    return strstr(facts->output.data, "No space left on device") != NULL &&
           !room_has_space(workshop->room, LARGEST_OBJECT);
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

Process *workshop_start(Workshop *workshop, Argv *argv, GError **error) {
    Launch launch = {.argv = (const char *const *)argv->data,
                     .room = workshop->room,
                     .file_size = LARGEST_OBJECT};
    return process_start(workshop->toolchain->sandbox, &launch, error);
}

Facts workshop_finish(Workshop *workshop, Process *process) {
    const Limits *limits = &workshop->toolchain->assignment->limits;
    return process_finish(process, limits->compile_time, limits->compile_memory,
                          workshop->toolchain->arena);
}

bool workshop_run(Workshop *workshop, Argv *argv, Facts *facts, GError **error) {
    g_autoptr(Process) process = workshop_start(workshop, argv, error);
    if (process != NULL) {
        *facts = workshop_finish(workshop, process);
    }
    return process != NULL;
}

bool facts_require(const Facts *facts, const char *tool, GError **error) {
    if (facts->ending == END_TIME || facts->ending == END_MEMORY) {
        return fail_fault(error, "%s needs more than the spec's %s", tool,
                          facts->ending == END_TIME ? "compile_time" : "compile_memory");
    }
    return facts_succeeded(facts) ||
           fail_fault(error, "%s failed:\n%.2000s", tool, facts->output.data);
}

bool workshop_require(Workshop *workshop, Argv *argv, GError **error) {
    Facts facts;
    return workshop_run(workshop, argv, &facts, error) &&
           facts_require(&facts, g_array_index(argv, char *, 0), error);
}
