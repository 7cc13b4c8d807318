#include "compile/instructor.h"

#include "base/error.h"
#include "compile/callbacks.h"
#include "compile/compiler.h"
#include "compile/glue.h"
#include "compile/link.h"

bool blame_instructor(const Toolchain *toolchain, const Facts *facts, const char *what,
                      GError **error) {
    return facts_succeeded(facts) ||
           (compiler_prove(toolchain, error) &&
            fail_usage(error, "%s: %s does not build:\n%.4000s", toolchain->assignment->path, what,
                       facts->output.data));
}

bool compile_joined(BuildDir *dir, Argv *flags, const Files *sources, const char *object,
                    Facts *facts, GError **error) {
    g_autoptr(Argv) argv = flags;
    argv_add(argv, "-w", "-o", object);
    guint flag_count = argv->len;
    argv_add_files(argv, sources, ".c");
    argv_add_files(argv, sources, ".s");
    argv_add_files(argv, sources, ".o");
    argv_add(argv, argv->len - flag_count == 1 ? "-c" : "-r", "-nostdlib", "-fno-lto");
    /* clang would put the sanitizers' own code into the joined object. */
    argv_add(argv, dir->toolchain->compiler->is_clang ? "-fno-sanitize-link-runtime" : NULL);
    return build_dir_put(dir, sources, error) && build_dir_run(dir, argv, facts, error);
}

bool compile_together(BuildDir *dir, Argv *flags, const Files *sources, const char *what,
                      File *object, GError **error) {
    Facts facts;
    return compile_joined(dir, flags, sources, object->name, &facts, error) &&
           blame_instructor(dir->toolchain, &facts, what, error) &&
           build_dir_get(dir, object->name, &object->content, error);
}

static Files joined(Arena *arena, const Files *first, const Files *second) {
    Files all = {0};
    for (size_t i = 0; i < first->count + second->count; i++) {
        const File *file = i < first->count ? &first->items[i] : &second->items[i - first->count];
        files_add(arena, &all, file->name, file->content);
    }
    return all;
}

/* The instructor's other files may include a header that students write. */
static BuildDir *instructor_dir(const Toolchain *toolchain, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_INSTRUCTOR, error);
    bool is_stocked = dir != NULL && build_dir_put(dir, &toolchain->assignment->reference, error) &&
                      build_dir_put(dir, &toolchain->assignment->checks, error);
    return is_stocked ? g_steal_pointer(&dir) : NULL;
}

/* Links `sources` with `extra`, an object that may be empty and may need `library`. */
static bool build_image(const Toolchain *toolchain, const Files *sources, const char *optimise,
                        const char *what, Bytes extra, const char *library, Bytes *image,
                        GError **error) {
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    if (dir == NULL) {
        return false;
    }
    Argv *argv = compiler_argv(toolchain);
    argv_add(argv, "-g", optimise);
    File objects[] = {{.name = "cgrade-code.o"}, {"cgrade-extra.o", extra}};
    Facts facts;
    return compile_together(dir, argv, sources, what, &objects[0], error) &&
           link_image(dir, &(Files){objects, extra.size > 0 ? 2 : 1},
                      (const char *[]){library, NULL}, image, &facts, error) &&
           blame_instructor(toolchain, &facts, what, error);
}

bool reference_image_build(const Toolchain *toolchain, Bytes *image, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    Files sources = joined(toolchain->arena, &assignment->reference, &assignment->provided);
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    Bytes callbacks;
    return dir != NULL && callbacks_build(dir, false, &callbacks, error) &&
           build_image(toolchain, &sources, "-O0",
                       callbacks.size > 0 ? "the reference, with the public checks,"
                                          : "the reference",
                       callbacks, NULL, image, error);
}

/* The empty file is for a suite that has included every other. */
bool suite_image_build(const Toolchain *toolchain, const Files *reference, Bytes suite,
                       Bytes *image, GError **error) {
    Files sources = joined(toolchain->arena, reference, &toolchain->assignment->provided);
    files_add(toolchain->arena, &sources, "cgrade-empty.c", bytes_of("typedef int nothing;\n"));
    return build_image(toolchain, &sources, "-O0", "the cmocka suite", suite, "cmocka", image,
                       error);
}

static bool has_c_files(const Files *files) {
    g_autoptr(Argv) names = argv_new("");
    argv_add_files(names, files, ".c");
    return names->len > 1;
}

/* The checks may use provided code, but other provided code may call a student's function, which is
 * not there. So it is built such that the linker drops whatever the checks do not use. */
static bool build_droppable(const Toolchain *toolchain, File *object, GError **error) {
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    if (dir == NULL) {
        return false;
    }
    Argv *argv = compiler_argv(toolchain);
    argv_add(argv, "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections");
    return compile_together(dir, argv, &toolchain->assignment->provided, "the provided code",
                            object, error);
}

bool checks_image_build(const Toolchain *toolchain, Bytes *image, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    File provided = {.name = "cgrade-provided.o"};
    *image = bytes_of("");
    return !has_c_files(&assignment->checks) ||
           ((!has_c_files(&assignment->provided) || build_droppable(toolchain, &provided, error)) &&
            build_image(toolchain, &assignment->checks, "-O1", "the checks", provided.content, NULL,
                        image, error));
}

static bool build_support(BuildDir *dir, bool sanitized, Bytes *provided, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    File stubs = {"cgrade-stubs.c", glue_stubs(toolchain->arena, toolchain->assignment)};
    Files sources = joined(toolchain->arena, &toolchain->assignment->provided, &(Files){&stubs, 1});
    Bytes callbacks;
    if (!callbacks_build(dir, sanitized, &callbacks, error)) {
        return false;
    }
    if (callbacks.size > 0) {
        files_add(toolchain->arena, &sources, "cgrade-public.o", callbacks);
    }
    Argv *argv = compiler_argv(toolchain);
    if (sanitized) {
        compiler_sanitize(argv, toolchain->compiler, false);
    }
    File object = {.name = "cgrade-support.o"};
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
    g_autoptr(Argv) argv = compiler_argv(toolchain);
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
        if (g_str_has_suffix(file->name, ".c") &&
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
