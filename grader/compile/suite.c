/* Most suites only call the student's functions, and are compiled once for the assignment. A suite
 * that #includes a submitted file, to reach its static functions or its macros, is kept as source
 * instead. It is compiled for each submission, in a folder that holds nothing of the reference's
 * solution, and takes the place of the objects of the files that it includes.
 *
 * The student's files have built on their own by then. So an error means that the suite expects
 * something else of them. The function that holds it is replaced by one that fails its test and
 * says why, and the other tests stay. */
#include "compile/suite.h"

#include "base/assets.h"
#include "base/text.h"
#include "compile/compiler.h"
#include "compile/link.h"
#include "compile/symbols.h"
#include "source/functions.h"
#include "source/included.h"

enum { MAX_ROUNDS = 50 };

static const char SUITE_FUNCTION[] = "cgrade_suite_test", OBJECT[] = "cgrade-suite.o";
static const char *const LIBRARIES[] = {"cmocka", NULL};

typedef struct {
    /* The suite, the instructor's files that it includes, and an empty file for each submitted one
     * that it includes. Or just OBJECT. */
    Files files;
    bool is_sanitized;
} SuiteFiles;

static Bytes pack(Arena *arena, const SuiteFiles *suite) {
    GString *out = g_string_new(NULL);
    value_encode_head(out, VALUE_INT, suite->is_sanitized);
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
    while (value_decode(arena, &bytes, &name) && value_decode(arena, &bytes, &content)) {
        files_add(arena, &suite.files, arena_bytes(arena, value_bytes(&name)).data,
                  arena_bytes(arena, value_bytes(&content)));
    }
    g_assert(suite.files.items != NULL);
    return suite;
}

/* Compiles the suite that is in the folder and the shim, with `stubs` after it, into OBJECT. The
 * program's files that it includes get the flags that they were built with. */
static bool compile(BuildDir *dir, const SuiteFiles *suite, const Program *program,
                    const char *stubs, Facts *facts, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    static const char wrapper[] = "#define _cmocka_run_group_tests cgrade_suite_group\n"
                                  "#include \"%s\"\n";
    Arena *arena = toolchain->arena;
    File sources[] = {
        {"cgrade-suite.c", bytes_of(arena_printf(arena, wrapper, suite->files.items->name))},
        {"cgrade-shim.c",
         bytes_of(arena_printf(arena, "%s%s", asset("compile/assets/suite_shim.c").data, stubs))}};
    Argv *argv = compiler_argv(toolchain);
    if (suite->is_sanitized) {
        compiler_sanitize(argv, toolchain->compiler, false);
    }
    argv_add(argv, "-gdwarf-4", "-g1", program->standard_flag);
    for (size_t i = 0; i < program->sources.count; i++) {
        const char *name = program->sources.items[i].name;
        if (g_str_has_suffix(name, ".c") && files_find(&suite->files, name) != NULL) {
            compiler_suit_source(argv, toolchain, &program->sources, name);
        }
    }
    return compile_joined(dir, argv, &(Files){sources, 2}, OBJECT, facts, error);
}

/* Fetches the object, with no global name that the `others` have too. If they are NULL, with none
 * but the suite's function. */
static bool take_object(BuildDir *dir, const Files *others, File *object, GError **error) {
    g_autoptr(Argv) edit = argv_new("objcopy");
    argv_add(edit, others != NULL ? "-L" : "-G", others != NULL ? "main" : SUITE_FUNCTION);
    for (size_t i = 0; others != NULL && i < others->count; i++) {
        Symbols symbols = {0};
        symbols_add(dir->toolchain->arena, &symbols, others->items[i].content);
        g_autofree char **names = (char **)g_hash_table_get_keys_as_array(symbols.strong, NULL);
        for (char **name = names; *name != NULL; name++) {
            argv_add(edit, "-L", *name);
        }
    }
    argv_add(edit, OBJECT);
    object->name = OBJECT;
    return build_dir_require(dir, edit, error) &&
           build_dir_get(dir, OBJECT, &object->content, error);
}

/* Once for the assignment. */

/* All files lie side by side here, so "../src/lab.c" becomes "lab.c", in a macro too. */
static Bytes without_folders(Arena *arena, const Files *known, Bytes source) {
    for (size_t i = 0; i < known->count; i++) {
        g_autofree char *name = g_regex_escape_string(known->items[i].name, -1);
        const char *pattern = "(?:(?<=[\"(])|(?<=<)(?=\\.))[\\w./ -]*/(?=%s[\")>])";
        g_autoptr(GRegex) regex =
            g_regex_new(arena_printf(arena, pattern, name), G_REGEX_RAW, 0, NULL);
        char *text =
            g_regex_replace_literal(regex, source.data, (gssize)source.size, 0, "", 0, NULL);
        source = text != NULL ? bytes_of(arena_own(arena, text, g_free)) : source;
    }
    return source;
}

/* Every file that the suite might include, itself first. The submitted ones are empty. */
static Files files_in_reach(const Toolchain *toolchain, const File *suite) {
    const Assignment *assignment = toolchain->assignment;
    const Files *sets[] = {&(Files){(File *)suite, 1}, &assignment->checks, &assignment->reference,
                           &assignment->provided};
    Files all = {0};
    for (size_t s = 0; s < G_N_ELEMENTS(sets); s++) {
        for (const File *file = sets[s]->items; file < sets[s]->items + sets[s]->count; file++) {
            bool is_submitted = g_strv_contains(assignment->submit, file->name);
            files_add(toolchain->arena, &all, file->name,
                      is_submitted ? bytes_of("") : file->content);
        }
    }
    for (size_t i = 0; i < 1 + assignment->checks.count; i++) {
        all.items[i].content = without_folders(toolchain->arena, &all, all.items[i].content);
    }
    return all;
}

/* The preprocessor lists the files that it opens, even if the empty ones make it fail. */
static bool find_files(BuildDir *dir, const File *suite, Files *found, GError **error) {
    Arena *arena = dir->toolchain->arena;
    Files all = files_in_reach(dir->toolchain, suite);
    g_autoptr(Argv) argv = compiler_argv(dir->toolchain);
    argv_add(argv, "-w", "-E", "-H", suite->name, "-o", "cgrade-suite.i");
    found->items = ARENA_NEW(arena, File, all.count);
    found->items[found->count++] = all.items[0];
    Facts facts;
    if (!build_dir_put(dir, &all, error) || !build_dir_run(dir, argv, &facts, error)) {
        return false;
    }
    for (const File *file = all.items; file < all.items + all.count; file++) {
        g_autofree char *name = g_regex_escape_string(file->name, -1);
        bool is_opened = g_regex_match_simple(arena_printf(arena, "(?m)^\\.+ (\\./)*%s$", name),
                                              facts.output.data, G_REGEX_RAW, 0);
        if (is_opened && files_find(found, file->name) == NULL) {
            found->items[found->count++] = *file;
        }
    }
    return true;
}

static bool compile_with_reference(BuildDir *dir, const SuiteFiles *suite, const Files *others,
                                   File *object, GError **error) {
    Facts facts;
    return compile(dir, suite, &(Program){0}, "", &facts, error) &&
           blame_instructor(dir->toolchain, &facts, suite->files.items->name, error) &&
           take_object(dir, others, object, error);
}

bool suite_build(const Toolchain *toolchain, const Support *support, const File *suite,
                 Bytes *sanitized, Bytes *plain, Bytes *image, GError **error) {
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
            includes |= g_strv_contains(assignment->submit, file->name);
        }
    }
    File objects[2] = {0};
    const Files *others = includes ? &(Files){&(File){"", support->provided}, 1} : NULL;
    if (!compile_with_reference(dir, &(SuiteFiles){files, false}, others, &objects[0], error) ||
        (!includes &&
         !compile_with_reference(dir, &(SuiteFiles){files, true}, NULL, &objects[1], error))) {
        return false;
    }
    *plain =
        pack(toolchain->arena, &(SuiteFiles){includes ? files : (Files){&objects[0], 1}, false});
    *sanitized =
        pack(toolchain->arena, &(SuiteFiles){includes ? files : (Files){&objects[1], 1}, true});
    return suite_image_build(toolchain, &rest, objects[0].content, image, error);
}

/* For each submission. */

typedef struct {
    BuildDir *dir;
    const Program *program;
    SuiteFiles suite; /* with the student's text in the files that it includes */
    Files *objects;   /* the program's others, and then the suite's */
    const char *stubs;
    Facts facts;
} Inclusion;

/* A helper that the suite calls and the student lacks is reported like any missing function. */
static const char *stubs_for(const Toolchain *toolchain, const Program *program,
                             const SuiteFiles *suite) {
    Arena *arena = toolchain->arena;
    GHashTable *mentioned = included_words(arena, &suite->files);
    const Functions *own = functions_read(arena, &program->sources);
    const Functions *model = functions_read(arena, &toolchain->assignment->reference);
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(model->by_name, NULL);
    GString *out = g_string_new("void __cgrade_missing(const char *);\n");
    for (char **name = names; *name != NULL; name++) {
        if (g_hash_table_contains(mentioned, *name) && strcmp(*name, "main") != 0 &&
            !g_hash_table_contains(own->by_name, *name)) {
            g_string_append_printf(out,
                                   "__attribute__((weak)) void lack_%s(void) __asm__(\"%s\");\n"
                                   "void lack_%s(void) { __cgrade_missing(\"%s\"); }\n",
                                   *name, *name, *name, *name);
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

/* The program has an object for each C file, in order, and then the support code's. */
static void take_in_sources(Inclusion *work) {
    const Toolchain *toolchain = work->dir->toolchain;
    const Program *program = work->program;
    const File *object = program->objects.items;
    for (const File *source = program->sources.items;
         source < program->sources.items + program->sources.count; source++) {
        File *place = (File *)files_find(&work->suite.files, source->name);
        bool is_c = g_str_has_suffix(source->name, ".c");
        if (place != NULL && g_strv_contains(toolchain->assignment->submit, source->name)) {
            place->content = is_c ? fenced(toolchain, program, source) : source->content;
        } else if (is_c) {
            files_add(toolchain->arena, work->objects, object->name, object->content);
        }
        object += is_c ? 1 : 0;
    }
    for (; object < program->objects.items + program->objects.count; object++) {
        files_add(toolchain->arena, work->objects, object->name, object->content);
    }
    files_add(toolchain->arena, work->objects, OBJECT, bytes_of(""));
}

static bool run_round(Inclusion *work, Bytes *image, GError **error) {
    Files others = {work->objects->items, work->objects->count - 1};
    *image = bytes_of("");
    return build_dir_put(work->dir, &work->suite.files, error) &&
           compile(work->dir, &work->suite, work->program, work->stubs, &work->facts, error) &&
           (!facts_succeeded(&work->facts) ||
            (take_object(work->dir, &others, &others.items[others.count], error) &&
             link_image(work->dir, work->objects, LIBRARIES, image, &work->facts, error)));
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

    *work->objects = (Files){0};
    for (const File *own = work->program->objects.items;
         own < work->program->objects.items + work->program->objects.count; own++) {
        files_add(arena, work->objects, own->name, own->content);
    }
    files_add(arena, work->objects, OBJECT, bytes_of(""));
    return run_round(work, image, error);
}

bool suite_link(const Toolchain *toolchain, const Program *program, Bytes suite, Files *objects,
                Bytes *image, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_STUDENT, error);
    if (dir == NULL) {
        return false;
    }
    Inclusion work = {dir, program, unpack(toolchain->arena, suite), objects, .stubs = NULL};
    *objects = (Files){0};
    const File *compiled = files_find(&work.suite.files, OBJECT);
    if (compiled != NULL) {
        take_in_sources(&work);
        objects->items[objects->count - 1] = *compiled;
        return link_image(dir, objects, LIBRARIES, image, &work.facts, error);
    }
    work.stubs = stubs_for(toolchain, program, &work.suite);
    take_in_sources(&work);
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
    static const Param params[] = {{"index", &integer, PARAM_IN}, {"run", &boolean, PARAM_IN}};
    Function *function = ARENA_NEW(assignment->arena, Function, 1);
    *function = (Function){SUITE_FUNCTION,     .index = assignment->function_count,
                           .role = ROLE_SUITE, .result = &text,
                           .params = params,   .param_count = 2};
    return *ARENA_PUSH(assignment->arena, assignment->functions, assignment->function_count) =
               function;
}
