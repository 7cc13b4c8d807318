#include "rules/graph.h"

#include "compile/compiler.h"
#include "compile/folders.h"
#include "rules/assembly.h"
#include "rules/bodies.h"

#define PREPROCESSED "cgrade-rules.i"
#define ASSEMBLY "cgrade-rules.s"

static Argv *quiet_argv(const Toolchain *toolchain, const Program *program) {
    Argv *argv = compiler_argv(toolchain);
    argv_add(argv, program->standard_flag);
    argv_add(argv, "-w", "-O0", toolchain->compiler->is_clang ? "-Qunused-arguments" : NULL);
    return argv;
}

/* With the sanitizers' macros, so that it is the code that is graded. A function that is always
 * inlined would vanish into its callers. */
static bool preprocess(BuildDir *dir, const Program *program, const char *name, GError **error) {
    g_autoptr(Argv) argv = quiet_argv(dir->toolchain, program);
    compiler_sanitize(argv, dir->toolchain->compiler, false);
    compiler_suit_source(argv, dir->toolchain, &program->sources, name);
    argv_add(argv, "-D__NO_CTYPE", "-Dalways_inline=__unused__", "-D__always_inline__=__unused__",
             "-E", name, "-o", PREPROCESSED);
    return build_dir_require(dir, argv, error);
}

/* Without builtins, each call stays as it was written. gcc needs them only to accept a first value
 * such as sqrt(2) for a global. */
static bool assemble(BuildDir *dir, const Program *program, GError **error) {
    g_autoptr(Argv) argv = quiet_argv(dir->toolchain, program);
    argv_add(argv, "-fno-lto", "-fno-sanitize=all", "-fplt", "-fno-verbose-asm", "-gdwarf-4", "-g1",
             "-S", PREPROCESSED, "-o", ASSEMBLY,
             dir->toolchain->compiler->is_clang ? "-femit-all-decls" : NULL);
    argv_add(argv, "-fno-builtin");
    Facts facts;
    if (!build_dir_run(dir, argv, &facts, error)) {
        return false;
    }
    g_array_set_size(argv, argv->len - 1);
    return facts_succeeded(&facts) || build_dir_require(dir, argv, error);
}

static bool read_source(BuildDir *dir, const Program *program, const char *name, CodeUnits *units,
                        GError **error) {
    Bytes source;
    Bytes assembly;
    if (!preprocess(dir, program, name, error) || !assemble(dir, program, error) ||
        !build_dir_get(dir, PREPROCESSED, &source, error) ||
        !build_dir_get(dir, ASSEMBLY, &assembly, error)) {
        return false;
    }
    *units = assembly_read(dir->toolchain->arena, assembly);
    bodies_read(units, source, &dir->toolchain->assignment->provided);
    return true;
}

static void find_targets(const CodeUnits *file, GHashTable *graph) {
    for (size_t i = 0; i < file->count; i++) {
        CodeUnit *unit = file->items[i];
        for (CodeUse *use = unit->uses; use < unit->uses + unit->use_count; use++) {
            CodeUnit *elsewhere = g_hash_table_lookup(graph, use->symbol);
            use->target = g_hash_table_lookup(file->by_symbol, use->symbol);
            if (use->target == NULL && elsewhere != NULL && elsewhere->is_exported) {
                use->target = elsewhere;
            }
        }
    }
}

static bool names_a(const CodeUse *use, UnitKind kind) {
    return use->kind == USE_NAME && use->target != NULL && use->target->kind == kind;
}

/* A line that calls nothing and names a function and a variable stores the one in the other. Code
 * that uses the variable can then reach the function. */
static void follow_stores(Arena *arena, const CodeUnit *unit) {
    const CodeUse *end = unit->uses + unit->use_count;
    for (const CodeUse *first = unit->uses, *use = first; first < end; first = use) {
        const CodeUse *function = NULL;
        const CodeUse *variable = NULL;
        bool calls = false;
        for (; use < end && use->place.line == first->place.line; use++) {
            function = names_a(use, UNIT_FUNCTION) ? use : function;
            variable = names_a(use, UNIT_VARIABLE) ? use : variable;
            calls |= use->kind == USE_CALL;
        }
        if (function != NULL && variable != NULL && !calls) {
            unit_add_use(arena, variable->target,
                         (CodeUse){USE_NAME, function->symbol, .target = function->target});
        }
    }
}

static void spread_pointer_calls(const GPtrArray *units) {
    for (bool has_spread = true; has_spread;) {
        has_spread = false;
        for (guint i = 0; i < units->len; i++) {
            CodeUnit *unit = units->pdata[i];
            for (const CodeUse *use = unit->uses;
                 use < unit->uses + unit->use_count && !unit->calls_pointer; use++) {
                unit->calls_pointer =
                    use->kind == USE_CALL && use->target != NULL && use->target->calls_pointer;
                has_spread |= unit->calls_pointer;
            }
        }
    }
}

/* A search in depth. To name a function, as a table of commands does, is to call it only if a
 * pointer is called. Data that points to itself is no recursion, so a circle must include the
 * innermost function, which is at `function_depth`. */
static void mark_circles(CodeUnit *unit, size_t depth, size_t function_depth) {
    bool is_function = unit->kind == UNIT_FUNCTION;
    function_depth = is_function ? depth : function_depth;
    unit->depth = depth;
    for (CodeUse *use = unit->uses; use < unit->uses + unit->use_count; use++) {
        if (use->target == NULL || (is_function && use->kind == USE_NAME && !unit->calls_pointer)) {
            continue;
        }
        if (use->target->depth == 0) {
            mark_circles(use->target, depth + 1, function_depth);
        }
        use->recurs = use->target->depth <= function_depth;
    }
    unit->depth = SIZE_MAX;
}

static GHashTable *join_files(Arena *arena, const CodeUnits *files, size_t count) {
    GHashTable *graph = unit_table_new(arena);
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    for (const CodeUnits *file = files; file < files + count; file++) {
        for (size_t i = 0; i < file->count; i++) {
            CodeUnit *unit = file->items[i];
            const CodeUnit *other = g_hash_table_lookup(graph, unit->symbol);
            if (other == NULL || (unit->is_exported && !other->is_exported)) {
                g_hash_table_insert(graph, (char *)unit->symbol, unit);
            }
            if (unit->kind == UNIT_FUNCTION) {
                g_ptr_array_add(functions, unit);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        find_targets(&files[i], graph);
    }
    for (guint i = 0; i < functions->len; i++) {
        follow_stores(arena, functions->pdata[i]);
    }
    spread_pointer_calls(functions);
    for (guint i = 0; i < functions->len; i++) {
        if (((CodeUnit *)functions->pdata[i])->depth == 0) {
            mark_circles(functions->pdata[i], 1, 0);
        }
    }
    return graph;
}

GHashTable *graph_read(const Toolchain *toolchain, const Program *program, GError **error) {
    const Files *sources = &program->sources;
    CodeUnits *files = ARENA_NEW(toolchain->arena, CodeUnits, sources->count);
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_STUDENT, error);
    bool ok = dir != NULL && build_dir_put(dir, sources, error);
    for (size_t i = 0; ok && i < sources->count; i++) {
        ok = !is_compiled_alone(toolchain->assignment, sources, &sources->items[i]) ||
             read_source(dir, program, sources->items[i].name, &files[i], error);
    }
    return ok ? join_files(toolchain->arena, files, sources->count) : NULL;
}
