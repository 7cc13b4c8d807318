#include "compile/instructor.h"

#include "compile/callbacks.h"
#include "compile/compiler.h"
#include "compile/folders.h"
#include "compile/glue.h"
#include "compile/link.h"
#include "source/paths.h"

/* Links `sources` with `extra`, an object that may be empty. */
static bool build_image(const Toolchain *toolchain, const Files *sources, const char *optimise,
                        const char *what, Bytes extra, Bytes *image, GError **error) {
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    if (dir == NULL) {
        return false;
    }
    Argv *argv = instructor_argv(toolchain);
    argv_add(argv, "-g", optimise);
    File objects[] = {{.name = "cgrade-code.o"}, {"cgrade-extra.o", extra}};
    Facts facts;
    return compile_together(dir, argv, sources, what, &objects[0], error) &&
           link_image(dir, &(Files){objects, extra.size > 0 ? 2 : 1}, NULL, image, &facts, error) &&
           blame_instructor(toolchain, &facts, what, error);
}

bool reference_image_build(const Toolchain *toolchain, Bytes *image, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    Files sources = files_joined(toolchain->arena, &assignment->reference, &assignment->provided);
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    Bytes callbacks;
    return dir != NULL && callbacks_build(dir, false, &callbacks, error) &&
           build_image(toolchain, &sources, "-O0",
                       callbacks.size > 0 ? "the reference, with the public checks,"
                                          : "the reference",
                       callbacks, image, error);
}

static bool has_c_files(const Files *files) {
    g_autoptr(Argv) names = argv_new("");
    argv_add_files(names, files, ".c");
    return names->len > 1;
}

/* A check may call a function pointer that a case gave. This lets the runner find each by name,
 * although the provided code's own names are hidden. */
static void export_callbacks(const Toolchain *toolchain, Files *sources) {
    GString *text = g_string_new(NULL);
    for (const char **name = toolchain->assignment->callbacks; *name != NULL; name++) {
        g_string_append_printf(
            text,
            "extern char %1$s[];\n"
            "static void *cgrade_find_%1$s(void) { return %1$s; }\n"
            "__attribute__((visibility(\"default\"), ifunc(\"cgrade_find_%1$s\")))\n"
            "void " PUBLIC_PREFIX "%1$s(void);\n",
            *name);
    }
    files_add(toolchain->arena, sources, "cgrade-exports.c", arena_take(toolchain->arena, text));
    files_add(toolchain->arena, sources, "cgrade-stubs.c",
              glue_stubs(toolchain->arena, toolchain->assignment));
}

/* The checks may use provided code, but other provided code may call a student's function, which is
 * not there. So it is built such that the linker drops whatever the checks do not use. */
static bool build_droppable(const Toolchain *toolchain, File *object, GError **error) {
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    if (dir == NULL) {
        return false;
    }
    Argv *argv = instructor_argv(toolchain);
    argv_add(argv, "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections");
    Files sources = files_joined(toolchain->arena, &toolchain->assignment->provided, &(Files){0});
    if (toolchain->assignment->callbacks != NULL) {
        export_callbacks(toolchain, &sources);
    }
    return compile_together(dir, argv, &sources, "the provided code", object, error);
}

bool checks_image_build(const Toolchain *toolchain, Bytes *image, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    File provided = {.name = "cgrade-provided.o"};
    *image = bytes_of("");
    return !has_c_files(&assignment->checks) ||
           ((!has_c_files(&assignment->provided) || build_droppable(toolchain, &provided, error)) &&
            build_image(toolchain, &assignment->checks, "-O1", "the checks", provided.content,
                        image, error));
}

static bool build_support(BuildDir *dir, bool sanitized, Bytes *provided, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    File stubs = {"cgrade-stubs.c", glue_stubs(toolchain->arena, toolchain->assignment)};
    Files sources =
        files_joined(toolchain->arena, &toolchain->assignment->provided, &(Files){&stubs, 1});
    Bytes callbacks;
    if (!callbacks_build(dir, sanitized, &callbacks, error)) {
        return false;
    }
    if (callbacks.size > 0) {
        files_add(toolchain->arena, &sources, "cgrade-public.o", callbacks);
    }
    Argv *argv = instructor_argv(toolchain);
    if (sanitized) {
        compiler_sanitize(argv, toolchain->compiler, false);
    }
    File object = {.name = SUPPORT_OBJECT};
    bool built = compile_together(dir, argv, &sources, "the provided code", &object, error);
    *provided = object.content;
    return built;
}

/* Even with -fdata-sections, compilers pool the data that has no name: string literals, and the
 * tables from which local arrays are filled. This starts a section at each such piece. */
static Bytes split_pools(Arena *arena, Bytes assembly, size_t *pieces) {
    g_autoptr(GRegex) section =
        g_regex_new("^\\s*\\.(section|text|data|bss)\\b", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(assembly.data, "\n", -1);
    GString *out = g_string_new(NULL);
    const char *pool = NULL;
    bool follows_label = false;
    for (char **line = lines; *line != NULL; line++) {
        if (g_regex_match(section, *line, 0, NULL)) {
            pool = strstr(*line, "\t.rodata") != NULL        ? ".rodata"
                   : strstr(*line, "\t.data.rel.ro") != NULL ? ".data.rel.ro"
                                                             : NULL;
        } else if (pool != NULL && g_str_has_prefix(*line, ".L") && !follows_label) {
            g_string_append_printf(out, "\t.section %s.piece%zu\n\t.balign 64\n", pool,
                                   (*pieces)++);
        }
        follows_label = g_str_has_suffix(*line, ":");
        g_string_append_printf(out, "%s\n", *line);
    }
    return arena_take(arena, out);
}

static bool add_assembly(BuildDir *dir, const char *source, bool sanitized, size_t *pieces,
                         Files *all, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    File file = {.name = arena_printf(toolchain->arena, "cgrade-%zu.s", all->count)};
    g_autoptr(Argv) argv = instructor_argv(toolchain);
    argv_add(argv, "-O0", "-g0", "-ffunction-sections", "-fdata-sections", "-fno-lto", "-w",
             "-fno-verbose-asm", "-S", source, "-o", file.name);
    if (sanitized) {
        compiler_sanitize(argv, toolchain->compiler, true);
    }
    Facts facts;
    if (!build_dir_run(dir, argv, &facts, error) ||
        !blame_instructor(toolchain, &facts, "the reference", error) ||
        !build_dir_get(dir, file.name, &file.content, error)) {
        return false;
    }
    files_add(toolchain->arena, all, file.name,
              split_pools(toolchain->arena, file.content, pieces));
    return true;
}

/* Each function, variable and literal gets a section, so that the linker can drop all that is not
 * lent. */
static bool build_lendable(BuildDir *dir, bool sanitized, Bytes *lendable, GError **error) {
    const Files *reference = &dir->toolchain->assignment->reference;
    Files assembly = {0};
    size_t pieces = 0;
    for (const File *file = reference->items; file < reference->items + reference->count; file++) {
        if (is_compiled_alone(dir->toolchain->assignment, reference, file) &&
            !add_assembly(dir, file->name, sanitized, &pieces, &assembly, error)) {
            return false;
        }
    }
    Argv *argv = compiler_argv(dir->toolchain);
    argv_add(argv, "-g0");
    File object = {.name = "cgrade-lendable.o"};
    bool built = compile_together(dir, argv, &assembly, "the reference", &object, error);
    *lendable = object.content;
    return built;
}

bool support_build(const Toolchain *toolchain, bool sanitized, Support *support, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    bool lends = false;
    for (size_t i = 0; i < assignment->step_count; i++) {
        lends |= assignment->steps[i].loan_count > 0 && assignment->reference_folder != NULL;
    }
    support->lendable = bytes_of("");
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    return dir != NULL && build_support(dir, sanitized, &support->provided, error) &&
           (!lends || build_lendable(dir, sanitized, &support->lendable, error));
}
