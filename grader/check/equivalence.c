#include "check/equivalence.h"

#include "compile/folders.h"

bool compile_object_code(Arena *arena, const Assignment *assignment, Sandbox *sandbox,
                         const Files *sources, const char *name, Bytes *code, GError **error) {
    Toolchain toolchain = {.arena = arena, .assignment = assignment, .sandbox = sandbox};
    g_autoptr(BuildDir) dir = build_dir_new(&toolchain, OWNER_INSTRUCTOR, error);
    g_autoptr(Argv) argv = argv_new(assignment->build.compiler);
    argv_add(argv, arena_printf(arena, "-std=%s", assignment->build.standard), "-I.");
    argv_add_all(argv, assignment->build.flags);
    folders_search(argv, arena, &assignment->provided);
    folders_search_solution(argv, &toolchain, sources);
    argv_add(argv, "-O1", "-g0", "-w", "-c", name, "-o", "cgrade-code.o");
    Facts facts;
    *code = bytes_of("");
    return dir != NULL && build_dir_put(dir, sources, error) &&
           build_dir_run(dir, argv, &facts, error) &&
           (!facts_succeeded(&facts) || build_dir_get(dir, "cgrade-code.o", code, error));
}
