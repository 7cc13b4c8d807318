/* Most suites only call the student's functions, and are compiled once for the assignment. A suite
 * that #includes a submitted file, to reach its static functions or its macros, is kept as source
 * instead. It is compiled for each submission, in a folder that holds nothing of the reference's
 * solution, and takes the place of the objects of the files that it includes.
 *
 * The student's files have built on their own by then. So an error means that the suite expects
 * something else of them. The function that holds it is replaced by one that fails its test and
 * says why, and the other tests stay. */
#include "relink/suite.h"

#include "base/text.h"
#include "compile/compiler.h"
#include "compile/folders.h"
#include "compile/link.h"
#include "compile/stand_ins.h"
#include "compile/symbols.h"
#include "relink/suite_names.h"
#include "relink/suite_shim.h"
#include "source/functions.h"
#include "source/included.h"
#include "source/paths.h"

enum { MAX_ROUNDS = 50 };

static const char SUITE_FUNCTION[] = "cgrade_suite_test", OBJECT[] = "cgrade-suite.o",
                  SHIM[] = "cgrade-shim.o";
static const char *const LIBRARIES[] = {"cmocka", NULL};

typedef struct {
    /* The suite's sources, the instructor's files that they include, an empty file for each
     * submitted one that they include, and SHIM. Or just OBJECT. */
    Files files;
    size_t source_count;
    bool is_sanitized;
    const char **flags;
} SuiteFiles;

static Bytes pack(Arena *arena, const SuiteFiles *suite) {
    GString *out = g_string_new(NULL);
    value_encode_head(out, VALUE_INT, suite->is_sanitized);
    value_encode_head(out, VALUE_INT, suite->source_count);
    value_encode_head(out, VALUE_INT, g_strv_length((char **)suite->flags));
    for (const char **flag = suite->flags; *flag != NULL; flag++) {
        Value text = value_string(bytes_of(*flag));
        value_encode(out, &text);
    }
    for (const File *file = suite->files.items; file < suite->files.items + suite->files.count;
         file++) {
        Value pair[] = {value_string(bytes_of(file->name)), value_string(file->content)};
        value_encode(out, &pair[0]);
        value_encode(out, &pair[1]);
    }
    return arena_take(arena, out);
}

static SuiteFiles unpack(Arena *arena, Bytes bytes) {
    Value flag;
    Value name;
    Value content;
    SuiteFiles suite = {.is_sanitized = value_decode(arena, &bytes, &flag) && flag.integer != 0};
    suite.source_count = value_decode(arena, &bytes, &flag) ? (size_t)flag.integer : 0;
    size_t flag_count = value_decode(arena, &bytes, &flag) ? (size_t)flag.integer : 0;
    suite.flags = ARENA_NEW(arena, const char *, flag_count + 1);
    for (size_t i = 0; i < flag_count && value_decode(arena, &bytes, &flag); i++) {
        suite.flags[i] = arena_bytes(arena, value_bytes(&flag)).data;
    }
    while (value_decode(arena, &bytes, &name) && value_decode(arena, &bytes, &content)) {
        files_add(arena, &suite.files, arena_bytes(arena, value_bytes(&name)).data,
                  arena_bytes(arena, value_bytes(&content)));
    }
    g_assert(suite.files.items != NULL);
    return suite;
}

/* Compiles the suite that is in the folder, `stubs` and the shim into OBJECT. The program's files
 * that it includes get the flags that they were built with. */
static bool compile(BuildDir *dir, const SuiteFiles *suite, const Program *program,
                    const char *stubs, Facts *facts, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    const Compiler *compiler = toolchain->compiler;
    File added[] = {{"cgrade-lacking.c", bytes_of(stubs)}, *files_find(&suite->files, SHIM)};
    Files sources =
        files_joined(toolchain->arena, &(Files){suite->files.items, suite->source_count},
                     *stubs != '\0' ? &(Files){added, 2} : &(Files){added + 1, 1});
    Argv *argv = compiler_argv(toolchain);
    if (suite->is_sanitized) {
        compiler_sanitize(argv, compiler, false);
    }
    argv_add_all(argv, suite->flags);
    shim_divert(argv);
    if (compiler->version >= (compiler->is_clang ? 10 : 8)) {
        argv_add(argv, "-fmacro-prefix-map=" SUITE_FOLDER "=");
    }
    argv_add(argv, "-gdwarf-4", "-g1", program->standard_flag);
    folders_search_solution(argv, toolchain, &program->sources);
    folders_search(argv, toolchain->arena, &suite->files);
    folders_keep_in_names(argv, dir, &suite->files);
    for (size_t i = 0; i < program->sources.count; i++) {
        const char *name = program->sources.items[i].name;
        if (g_str_has_suffix(name, ".c") && files_find(&suite->files, name) != NULL &&
            program->objects.count > 0) {
            compiler_suit_source(argv, toolchain, &program->sources, name);
        }
    }
    return compile_joined(dir, argv, &sources, OBJECT, facts, error);
}

/* The shim has found the suite's `main` by now, and the program may have another. */
static bool take_object(BuildDir *dir, File *object, GError **error) {
    g_autoptr(Argv) edit = argv_new("objcopy");
    argv_add(edit, "-L", "main", OBJECT);
    object->name = OBJECT;
    return build_dir_require(dir, edit, error) &&
           build_dir_get(dir, OBJECT, &object->content, error);
}

/* Once for the assignment. */

/* Every other file that the suite might include. The submitted ones are empty. */
static Files files_in_reach(const Toolchain *toolchain) {
    const Assignment *assignment = toolchain->assignment;
    Files all = files_joined(toolchain->arena, &assignment->checks, &assignment->provided);
    for (size_t i = 0; i < assignment->reference.count; i++) {
        const File *file = &assignment->reference.items[i];
        files_add(toolchain->arena, &all, file->name,
                  assignment_submits(assignment, file->name) ? bytes_of("") : file->content);
    }
    return all;
}

/* The preprocessor lists the files that it opens, even if the empty ones make it fail. */
static bool add_opened(BuildDir *dir, const char *source, const char **flags, const Files *all,
                       Files *found, GError **error) {
    Arena *arena = dir->toolchain->arena;
    g_autoptr(Argv) argv = instructor_argv(dir->toolchain);
    argv_add_all(argv, flags);
    argv_add(argv, "-w", "-E", "-H", source, "-o", "cgrade-suite.i");
    Facts facts;
    if (!build_dir_run(dir, argv, &facts, error)) {
        return false;
    }
    g_auto(GStrv) lines = g_strsplit(facts.output.data, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        const char *path = *line + strspn(*line, ".");
        const File *file = path > *line && path[0] == ' ' && path[1] != '/'
                               ? files_find(all, path_as_source(arena, path + 1))
                               : NULL;
        if (file != NULL && files_find(found, file->name) == NULL) {
            files_add(arena, found, file->name, file->content);
        }
    }
    return true;
}

static bool find_files(BuildDir *dir, const SuiteParts *parts, Files *found, GError **error) {
    Files all = files_in_reach(dir->toolchain);
    File shim = {.name = SHIM};
    bool ok = shim_build(dir, parts, &shim, error) && build_dir_put(dir, &all, error) &&
              build_dir_put(dir, &parts->files, error);
    *found = files_joined(dir->toolchain->arena, &parts->files, &(Files){&shim, 1});
    for (size_t i = 0; ok && i < parts->source_count; i++) {
        ok = add_opened(dir, parts->files.items[i].name, parts->flags, &all, found, error);
    }
    return ok;
}

static bool compile_with_reference(BuildDir *dir, const SuiteFiles *suite, File *object,
                                   GError **error) {
    const Program reference = {.sources = dir->toolchain->assignment->reference};
    Facts facts;
    return compile(dir, suite, &reference, "", &facts, error) &&
           blame_instructor(dir->toolchain, &facts, path_last(suite->files.items->name), error) &&
           take_object(dir, object, error);
}

/* `rest` is what the suite does not include of the reference. The empty file is for when that is
 * nothing. */
static bool link_with_reference(BuildDir *dir, const Files *rest, File suite, Bytes *image,
                                GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    Files sources = files_joined(toolchain->arena, rest, &toolchain->assignment->provided);
    files_add(toolchain->arena, &sources, "cgrade-empty.c", bytes_of("typedef int nothing;\n"));
    Files objects = {(File[]){{.name = "cgrade-code.o"}, suite}, 2};
    Facts facts;
    return compile_together(dir, instructor_argv(toolchain), &sources, "the reference",
                            objects.items, error) &&
           suite_settle_names(dir, &(Files){0}, &objects, error) &&
           link_image(dir, &objects, LIBRARIES, image, &facts, error) &&
           blame_instructor(toolchain, &facts, "the cmocka suite", error);
}

bool suite_build(const Toolchain *toolchain, const SuiteParts *suite, Bytes *sanitized,
                 Bytes *plain, Bytes *image, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_INSTRUCTOR, error);
    Files files = {0};
    if (dir == NULL || !find_files(dir, suite, &files, error) ||
        !build_dir_put(dir, &assignment->reference, error)) {
        return false;
    }
    bool includes = false;
    Files rest = {0};
    for (size_t i = 0; i < assignment->reference.count; i++) {
        const File *file = &assignment->reference.items[i];
        if (files_find(&files, file->name) == NULL) {
            files_add(toolchain->arena, &rest, file->name, file->content);
        } else {
            includes |= assignment_submits(assignment, file->name);
        }
    }
    SuiteFiles variants[] = {{files, suite->source_count, false, suite->flags},
                             {files, suite->source_count, true, suite->flags}};
    File objects[2] = {0};
    for (size_t i = 0; i < (includes ? 1 : 2); i++) {
        if (!compile_with_reference(dir, &variants[i], &objects[i], error)) {
            return false;
        }
        variants[i].files = includes ? files : (Files){&objects[i], 1};
    }
    *plain = pack(toolchain->arena, &variants[0]);
    *sanitized = pack(toolchain->arena, &variants[1]);
    return link_with_reference(dir, &rest, objects[0], image, error);
}

/* For each submission. */

typedef struct {
    BuildDir *dir;
    const Program *program;
    SuiteFiles suite; /* with the student's text in the files that it includes */
    Files included;   /* those files, as the student has them */
    Files *objects;   /* the program's others, and then the suite's */
    const char *stubs;
    Facts facts;
} Inclusion;

/* A helper that the suite calls and the student lacks is reported like any missing function. */
static const char *stubs_for(const Toolchain *toolchain, const Program *program,
                             const SuiteFiles *suite) {
    Arena *arena = toolchain->arena;
    Files texts = {0};
    for (const File *file = suite->files.items; file < suite->files.items + suite->files.count;
         file++) {
        files_add(arena, &texts, file->name,
                  strcmp(file->name, SHIM) != 0 ? file->content : bytes_of(""));
    }
    GHashTable *mentioned = included_words(arena, &texts);
    const Functions *own = functions_read(arena, &program->sources);
    const Functions *model = functions_read(arena, &toolchain->assignment->reference);
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(model->by_name, NULL);
    GString *out = g_string_new(NULL);
    for (char **name = names; *name != NULL; name++) {
        if (g_hash_table_contains(mentioned, *name) && strcmp(*name, "main") != 0 &&
            !g_hash_table_contains(own->by_name, *name)) {
            stand_in_function(out, *name);
        }
    }
    return arena_take(arena, out).data;
}

/* The suite can need only names that the reference has, and the other files those that they have.
 */
static Bytes fenced(const Toolchain *toolchain, const Program *program, const File *source) {
    const Files *sets[] = {&toolchain->assignment->reference, &toolchain->assignment->provided,
                           &program->sources};
    Files others = {0};
    for (size_t s = 0; s < G_N_ELEMENTS(sets); s++) {
        for (const File *file = sets[s]->items; file < sets[s]->items + sets[s]->count; file++) {
            if (file != source) {
                files_add(toolchain->arena, &others, file->name, file->content);
            }
        }
    }
    return included_fence(toolchain->arena, source->content,
                          included_words(toolchain->arena, &others));
}

/* Under a pattern, the student's file may lie in another folder than the reference's. */
static void find_included(Inclusion *work) {
    const Toolchain *toolchain = work->dir->toolchain;
    const Files *sources = &work->program->sources;
    Files *files = &work->suite.files;
    for (size_t i = 0, count = files->count; i < count; i++) {
        const char *name = files->items[i].name;
        const File *own = files_find(&toolchain->assignment->reference, name) != NULL &&
                                  assignment_submits(toolchain->assignment, name)
                              ? path_likeliest(sources, name)
                              : NULL;
        if (own == NULL) {
            continue;
        }
        Bytes text = is_header(name) ? own->content : fenced(toolchain, work->program, own);
        files_add(toolchain->arena, &work->included, own->name, own->content);
        if (strcmp(own->name, name) == 0) {
            files->items[i].content = text;
        } else {
            files->items[i].content = path_forward(toolchain->arena, name, own->name);
            files_add(toolchain->arena, files, own->name, text);
        }
    }
}

/* The program has an object for each file that was compiled, in order, and then the support code's.
 */
static void list_objects(Inclusion *work, Bytes suite) {
    const Toolchain *toolchain = work->dir->toolchain;
    const Files *sources = &work->program->sources;
    const Files *objects = &work->program->objects;
    const File *object = objects->items;
    *work->objects = (Files){0};
    for (const File *source = sources->items; source < sources->items + sources->count; source++) {
        bool has_object = is_compiled_alone(toolchain->assignment, sources, source);
        if (has_object && files_find(&work->included, source->name) == NULL) {
            files_add(toolchain->arena, work->objects, object->name, object->content);
        }
        object += has_object ? 1 : 0;
    }
    for (; object < objects->items + objects->count; object++) {
        files_add(toolchain->arena, work->objects, object->name, object->content);
    }
    files_add(toolchain->arena, work->objects, OBJECT, suite);
}

/* What the suite calls and the student lacks, although no header declares it, fails only the tests
 * that call it. */
static bool add_lacking(Inclusion *work, GError **error) {
    const Toolchain *toolchain = work->dir->toolchain;
    Bytes image;
    if (!link_leniently(work->dir, work->objects, &image, error)) {
        return false;
    }
    SymbolUses uses = symbols_unresolved(toolchain->arena, image);
    GHashTable *model =
        functions_read(toolchain->arena, &toolchain->assignment->reference)->by_name;
    GString *stubs = g_string_new("typedef int nothing;\n");
    for (size_t i = 0; i < uses.count; i++) {
        if (g_hash_table_remove(model, uses.items[i].name)) {
            stand_in_function(stubs, uses.items[i].name);
        }
    }
    File source = {"cgrade-lacking.c", arena_take(toolchain->arena, stubs)};
    File object = {.name = "cgrade-lacking.o"};
    bool built = compile_together(work->dir, compiler_argv(toolchain), &(Files){&source, 1},
                                  "the cmocka suite", &object, error);
    files_add(toolchain->arena, work->objects, object.name, object.content);
    return built;
}

static bool link_suite(Inclusion *work, Bytes suite, Bytes *image, GError **error) {
    list_objects(work, suite);
    return suite_settle_names(work->dir, &work->included, work->objects, error) &&
           link_image(work->dir, work->objects, LIBRARIES, image, &work->facts, error) &&
           (image->size > 0 ||
            (add_lacking(work, error) &&
             link_image(work->dir, work->objects, LIBRARIES, image, &work->facts, error)));
}

static bool run_round(Inclusion *work, Bytes *image, GError **error) {
    File object;
    *image = bytes_of("");
    return build_dir_put(work->dir, &work->suite.files, error) &&
           compile(work->dir, &work->suite, work->program, work->stubs, &work->facts, error) &&
           (!facts_succeeded(&work->facts) || (take_object(work->dir, &object, error) &&
                                               link_suite(work, object.content, image, error)));
}

static const char *refusal(Arena *arena, const char *reason) {
    return arena_printf(
        arena, "void cgrade_suite_refuse(const char *); cgrade_suite_refuse(%s); __builtin_trap();",
        text_quoted(arena, bytes_of(reason)));
}

/* Replaces each function that has an error. If there is none, gives the reason to give up. */
static const char *leave_out_errors(Inclusion *work) {
    Arena *arena = work->dir->toolchain->arena;
    Messages messages = messages_parse(arena, work->facts.output);
    const char *reason = NULL;
    bool has_changed = false;
    for (const Message *said = messages.items; said < messages.items + messages.count; said++) {
        File *file = said->file != NULL ? (File *)files_find(&work->suite.files, said->file) : NULL;
        if (said->is_error) {
            reason = reason != NULL ? reason : said->text;
            has_changed |= file != NULL && included_replace_body(arena, &file->content, said->line,
                                                                 refusal(arena, said->text));
        }
    }
    return has_changed ? NULL : reason != NULL ? reason : "";
}

/* Every test then fails with the reason. If the tools gave none, the fault is theirs. */
static bool give_up(Inclusion *work, const char *reason, Bytes *image, GError **error) {
    Arena *arena = work->dir->toolchain->arena;
    if (*reason == '\0') {
        return facts_require(&work->facts, "building the cmocka suite", error);
    }
    work->suite.files.items->content =
        bytes_of(arena_printf(arena, "int main(void) { %s }", refusal(arena, reason)));
    work->suite.source_count = 1;
    work->included = (Files){0};
    return run_round(work, image, error);
}

bool suite_link(const Toolchain *toolchain, const Program *program, Bytes suite, Files *objects,
                Bytes *image, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_STUDENT, error);
    if (dir == NULL) {
        return false;
    }
    Inclusion work = {dir, program, unpack(toolchain->arena, suite), .objects = objects};
    const File *compiled = files_find(&work.suite.files, OBJECT);
    if (compiled != NULL) {
        return link_suite(&work, compiled->content, image, error);
    }
    work.stubs = stubs_for(toolchain, program, &work.suite);
    find_included(&work);
    if (!build_dir_put(dir, &program->sources, error)) {
        return false;
    }
    for (int round = 1; run_round(&work, image, error); round++) {
        if (image->size > 0) {
            return true;
        }
        const char *reason = round < MAX_ROUNDS ? leave_out_errors(&work) : "too many errors";
        if (reason != NULL) {
            return give_up(&work, reason, image, error);
        }
    }
    return false;
}

const Function *suite_function_add(Assignment *assignment) {
    static const Type character = {TYPE_CHAR, "char", .size = 1};
    static const Type text = {TYPE_POINTER, "const char *", .size = sizeof(char *),
                              .element = &character, .is_string = true};
    static const Type integer = {TYPE_INT, "int", .size = sizeof(int), .is_signed = true};
    static const Type boolean = {TYPE_BOOL, "bool", .size = 1};
    static const Param params[] = {{"index", &integer, .mode = PARAM_IN},
                                   {"run", &boolean, .mode = PARAM_IN},
                                   {"after_earlier", &boolean, .mode = PARAM_IN}};
    Function *function = ARENA_NEW(assignment->arena, Function, 1);
    *function = (Function){SUITE_FUNCTION,     .index = assignment->function_count,
                           .role = ROLE_SUITE, .result = &text,
                           .params = params,   .param_count = 3};
    return *ARENA_PUSH(assignment->arena, assignment->functions, assignment->function_count) =
               function;
}
