#include "compile/equivalence.h"

bool compile_object_code(Arena *arena, const Assignment *assignment, Sandbox *sandbox,
                         const Files *sources, const char *name, Bytes *code, GError **error) {
    Toolchain toolchain = {.arena = arena, .assignment = assignment, .sandbox = sandbox};
    g_autoptr(Workshop) workshop = workshop_new(&toolchain, OWNER_INSTRUCTOR, error);
    g_autoptr(Argv) argv = argv_new(assignment->build.compiler);
    argv_add(argv, arena_printf(arena, "-std=%s", assignment->build.standard), "-I.");
    argv_add_all(argv, assignment->build.flags);
    argv_add(argv, "-O1", "-g0", "-w", "-c", name, "-o", "cgrade-code.o");
    Facts facts;
    *code = bytes_of("");
    return workshop != NULL && workshop_put(workshop, sources, error) &&
           workshop_run(workshop, argv, &facts, error) &&
           (!facts_succeeded(&facts) || workshop_get(workshop, "cgrade-code.o", code, error));
}
