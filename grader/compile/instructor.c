#include "compile/instructor.h"

#include "base/assets.h"
#include "base/error.h"
#include "compile/compiler.h"
#include "compile/glue.h"
#include "compile/link.h"

static const char SUITE_FUNCTION[] = "cgrade_suite_test";

static bool blame_instructor(const Toolchain *toolchain, const Facts *facts, const char *what,
                             GError **error) {
    return facts_succeeded(facts) ||
           (compiler_prove(toolchain, error) &&
            fail_usage(error, "%s: %s does not build:\n%.4000s", toolchain->assignment->path, what,
                       facts->output.data));
}

/* Compiles the C files among `sources` into one object. Frees `argv`. */
static bool compile_together(BuildDir *dir, Argv *flags, const Files *sources, const char *what,
                             File *object, GError **error) {
    g_autoptr(Argv) argv = flags;
    argv_add(argv, "-w", "-o", object->name);
    guint flag_count = argv->len;
    argv_add_files(argv, sources, ".c");
    argv_add(argv, argv->len - flag_count == 1 ? "-c" : "-r", "-nostdlib", "-fno-lto");
    /* clang would put the sanitizers' own code into the joined object. */
    argv_add(argv, dir->toolchain->compiler->is_clang ? "-fno-sanitize-link-runtime" : NULL);
    Facts facts;
    return build_dir_put(dir, sources, error) && build_dir_run(dir, argv, &facts, error) &&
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

static bool build_reference(const Toolchain *toolchain, Bytes suite, Bytes *image, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    Files sources = joined(toolchain->arena, &assignment->reference, &assignment->provided);
    return build_image(toolchain, &sources, "-O0",
                       suite.size > 0 ? "the cmocka suite" : "the reference", suite,
                       suite.size > 0 ? "cmocka" : NULL, image, error);
}

bool reference_image_build(const Toolchain *toolchain, Bytes *image, GError **error) {
    return build_reference(toolchain, bytes_of(""), image, error);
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
    Argv *argv = compiler_argv(toolchain);
    if (sanitized) {
        compiler_sanitize(argv, toolchain->compiler, false);
    }
    File object = {.name = "cgrade-support.o"};
    bool built = compile_together(dir, argv, &sources, "the provided code", &object, error);
    *provided = object.content;
    return built;
}

/* Each function and variable gets a section, so that the linker can drop all that is not lent. */
static bool build_lendable(BuildDir *dir, bool sanitized, Bytes *lendable, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    const Assignment *assignment = toolchain->assignment;
    Argv *argv = compiler_argv(toolchain);
    argv_add(argv, "-O0", "-g0", "-ffunction-sections", "-fdata-sections", "-fmerge-constants");
    if (sanitized) {
        compiler_sanitize(argv, toolchain->compiler, true);
    }
    File object = {.name = "cgrade-lendable.o"};
    bool built =
        compile_together(dir, argv, &assignment->reference, "the reference", &object, error);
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

bool suite_object_build(const Toolchain *toolchain, const File *suite, bool sanitized,
                        Bytes *object, GError **error) {
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    if (dir == NULL || !work_dir_put(dir->work_dir, suite->name, suite->content, error)) {
        return false;
    }
    static const char renames[] = "#define main cgrade_suite_main\n"
                                  "#define _cmocka_run_group_tests cgrade_suite_group\n"
                                  "#include \"%s\"\n";
    File sources[] = {
        {"cgrade-shim.c", asset("compile/assets/suite_shim.c")},
        {"cgrade-suite.c", bytes_of(arena_printf(toolchain->arena, renames, suite->name))}};
    Argv *argv = compiler_argv(toolchain);
    if (sanitized) {
        compiler_sanitize(argv, toolchain->compiler, false);
    }
    File built = {.name = "cgrade-suite.o"};
    if (!compile_together(dir, argv, &(Files){sources, 2}, suite->name, &built, error)) {
        return false;
    }
    Argv *edit = argv_new("objcopy");
    argv_add(edit, "-G", SUITE_FUNCTION);
    bool edited = link_edit_object(dir, &built, edit, error);
    *object = built.content;
    return edited;
}

bool suite_image_build(const Toolchain *toolchain, const File *suite, Bytes *image,
                       GError **error) {
    Bytes object;
    return suite_object_build(toolchain, suite, false, &object, error) &&
           build_reference(toolchain, object, image, error);
}

const Function *suite_function_add(Assignment *assignment) {
    static const Type character = {TYPE_CHAR, "char", .size = 1};
    static const Type text = {TYPE_POINTER, "const char *", .size = sizeof(char *),
                              .element = &character, .is_string = true};
    static const Type integer = {TYPE_INT, "int", .size = sizeof(int), .is_signed = true};
    static const Type boolean = {TYPE_BOOL, "bool", .size = 1};
    static const Param params[] = {{"index", &integer, PARAM_IN}, {"run", &boolean, PARAM_IN}};
    Function *function = ARENA_NEW(assignment->arena, Function, 1);
    *function = (Function){SUITE_FUNCTION,     .index = assignment->function_count,
                           .role = ROLE_SUITE, .result = &text,
                           .params = params,   .param_count = 2};
    return *ARENA_PUSH(assignment->arena, assignment->functions, assignment->function_count) =
               function;
}
