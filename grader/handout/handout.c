/* Puts a handout together in memory, and writes it out only when it is complete. It is the
 * template, a spec with the visible cases, the same cases as a cmocka suite, and a Makefile. The
 * reference is never in it: a file of empty functions stands in, from which cgrade can read the
 * same types. */
#include "handout/handout.h"

#include "base/assets.h"
#include "base/error.h"
#include "handout/parts.h"
#include "salvage/names.h"
#include "source/functions.h"
#include "source/paths.h"
#include "yaml/setting.h"

typedef struct {
    Arena *arena;
    const Assignment *assignment;
    Examples examples;
    Handout handout;
} HandoutWriter;

static void add_support(HandoutWriter *writer, const char *folder, const char *name,
                        Bytes content) {
    files_add(writer->arena, &writer->handout.files,
              arena_printf(writer->arena, SUPPORT_FOLDER "/%s%s", folder, name), content);
}

static Bytes finish(Arena *arena, GString *text) {
    size_t size = text->len;
    return (Bytes){arena_own(arena, g_string_free(text, FALSE), g_free), size};
}

/* Of the headers beside the spec, only those that a public check needs. */
static void add_public_checks(HandoutWriter *writer) {
    const Files *checks = &writer->assignment->checks;
    Files public = {0};
    for (const char **name = writer->assignment->public_checks; *name != NULL; name++) {
        files_add(writer->arena, &public, *name, files_find(checks, *name)->content);
    }
    for (size_t i = 0; i < public.count; i++) {
        add_support(writer, "", public.items[i].name, public.items[i].content);
        includes_add(writer->arena, public.items[i].content, checks, &public);
    }
}

/* Stands in for a header that students are to write from nothing. */
static Bytes prototypes(const HandoutWriter *writer) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < writer->assignment->function_count; i++) {
        if (writer->assignment->functions[i]->role == ROLE_GRADED) {
            g_string_append_printf(text, "%s;\n", writer->assignment->functions[i]->declaration);
        }
    }
    return finish(writer->arena, text);
}

/* Copies the template's headers and provided sources into the support folder. The examples are
 * built with those copies, so a student who edits the originals does not change the examples. */
static Files add_fixed_sources(HandoutWriter *writer) {
    const Assignment *assignment = writer->assignment;
    Files fixed = {0};
    for (size_t i = 0; i < assignment->provided.count; i++) {
        *ARENA_PUSH(writer->arena, fixed.items, fixed.count) = assignment->provided.items[i];
    }
    for (const char **name = assignment->submit; *name != NULL; name++) {
        const File *file = paths_have_pattern(assignment->submit)
                               ? path_likeliest(&writer->handout.files, *name)
                               : files_find(&writer->handout.files, *name);
        if (file != NULL && is_header(*name)) {
            files_add(writer->arena, &fixed, *name, file->content);
        } else if (is_header(*name) && !is_pattern(*name)) {
            add_support(writer, "template/", *name, prototypes(writer));
        }
    }
    for (size_t i = 0; i < fixed.count; i++) {
        add_support(writer, "template/", fixed.items[i].name, fixed.items[i].content);
    }
    if (fixed.count == 0) {
        add_support(writer, "template/", ".keep", bytes_of(""));
    }
    for (size_t i = 0; i < assignment->reference.count; i++) {
        const char *name = assignment->reference.items[i].name;
        const File *file = files_find(&writer->handout.files, name);
        if (file != NULL && is_header(name) && assignment_submits(assignment, name) &&
            !g_strv_contains(assignment->submit, path_last(name))) {
            files_add(writer->arena, &fixed, name, file->content);
            add_support(writer, MATCHED_HEADERS "/", name, fixed.items[fixed.count - 1].content);
        }
    }
    return fixed;
}

/* Whether the provided code or a public check defines the variable, or may. */
static bool is_given(const HandoutWriter *writer, const char *name) {
    const Assignment *assignment = writer->assignment;
    Files code = files_joined(writer->arena, &assignment->provided, &assignment->checks);
    for (const File *file = code.items; file < code.items + code.count; file++) {
        bool is_public = files_find(&assignment->provided, file->name) != NULL ||
                         g_strv_contains(assignment->public_checks, file->name);
        Pieces pieces = is_public && !is_header(file->name)
                            ? pieces_read(writer->arena, file->content, NULL)
                            : (Pieces){0};
        for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
            if (!token_in(piece->first, "extern static") && names_declares(piece, name)) {
                return true;
            }
        }
    }
    return false;
}

/* The variables that cases set or look at need a definition too, for their types. */
static void append_globals(const HandoutWriter *writer, const Function *function,
                           GHashTable *written, GString *text) {
    for (; function != NULL; function = function->next_variant) {
        for (const Param *param = function->params;
             param < function->params + function->param_count; param++) {
            if (param->is_global && g_hash_table_add(written, (char *)param->name) &&
                !is_given(writer, param->name)) {
                g_string_append_printf(text, "\n__attribute__((weak)) __typeof__(%s) %s;\n",
                                       param->name, param->name);
            }
        }
    }
}

static Bytes signatures(const HandoutWriter *writer, const char *includes) {
    GString *text = g_string_new("/* Empty functions, from which cgrade reads names and types. */\n"
                                 "#pragma GCC diagnostic ignored \"-Wunused-parameter\"\n");
    g_string_append(text, includes);
    g_autoptr(GHashTable) written = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < writer->assignment->function_count; i++) {
        const Function *function = writer->assignment->functions[i];
        append_globals(writer, function, written, text);
        if (function->role == ROLE_GRADED || function->role == ROLE_PROGRAM) {
            /* Weak, because a provided source may define it. */
            g_string_append_printf(text, "\n__attribute__((weak)) %s {\n    __builtin_trap();\n}\n",
                                   function->declaration);
        }
    }
    return finish(writer->arena, text);
}

/* The symbols that a test or another program may take from a student's code, one a line. */
static Bytes shared_names(const HandoutWriter *writer, const Files *fixed) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < writer->assignment->function_count; i++) {
        if (writer->assignment->functions[i]->role == ROLE_GRADED) {
            g_string_append_printf(text, "%s\n", writer->assignment->functions[i]->name);
        }
    }
    const Assignment *assignment = writer->assignment;
    GHashTable *provided = functions_read(writer->arena, &assignment->provided)->by_name;
    for (const char **name = assignment->callbacks; name != NULL && *name != NULL; name++) {
        if (g_hash_table_contains(provided, *name)) {
            g_string_append_printf(text, "%s\n", *name);
        }
    }
    for (const File *file = fixed->items; file < fixed->items + fixed->count; file++) {
        Tokens tokens = g_str_has_suffix(file->name, ".h") ? tokenize(writer->arena, file->content)
                                                           : (Tokens){0};
        for (size_t i = 0; i < tokens.count; i++) {
            const char *word = arena_bytes(writer->arena, tokens.items[i].text).data;
            /* A header may name a parameter as the public checks name a callback. */
            bool is_public = assignment->callbacks != NULL &&
                             g_strv_contains(assignment->callbacks, word) &&
                             !g_hash_table_contains(provided, word);
            if (tokens.items[i].kind == TOKEN_WORD && strcmp(word, "main") != 0 && !is_public) {
                g_string_append_printf(text, "%s\n", word);
            }
        }
    }
    /* An empty list would keep every symbol. */
    g_string_append(text, "_\n");
    return finish(writer->arena, text);
}

static bool check_template(const HandoutWriter *writer, GError **error) {
    const Assignment *assignment = writer->assignment;
    for (const char *const *name = WORDS("Makefile", "makefile", "GNUmakefile", "spec.yaml");
         *name != NULL; name++) {
        if (files_find(&writer->handout.files, *name) != NULL) {
            return fail_usage(error,
                              "%s/%s: the handout has its own Makefile and spec.yaml, so rename "
                              "this. The Makefile includes any file named *.mk",
                              assignment->template_folder, *name);
        }
    }
    return true;
}

static bool check_places(const Assignment *assignment, const char *folder, GError **error) {
    if (assignment->reference_folder == NULL) {
        return fail_usage(error, "%s is already a handout's spec", assignment->path);
    }
    g_autofree char *template = g_canonicalize_filename(assignment->template_folder, NULL);
    g_autofree char *out = g_canonicalize_filename(folder, NULL);
    size_t length = strlen(template);
    return !g_str_has_prefix(out, template) || (out[length] != '\0' && out[length] != '/') ||
           fail_usage(error, "%s is in the template folder; write the handout elsewhere", folder);
}

bool handout_make(Arena *arena, const Prepared *prepared, Handout *handout, GError **error) {
    const Assignment *assignment = prepared->assignment;
    GHashTable *executables = arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                        (GDestroyNotify)g_hash_table_unref);
    HandoutWriter writer = {
        arena, assignment, examples_find(arena, prepared), {.executables = executables}};
    Bytes spec = {0};
    if (!template_read(arena, assignment, &writer.handout, error) ||
        !check_template(&writer, error) ||
        !examples_spec(arena, assignment, &writer.examples, &spec, error)) {
        return false;
    }
    Files fixed = add_fixed_sources(&writer);
    const char *includes = includes_write(arena, assignment, &fixed);
    add_public_checks(&writer);
    add_support(&writer, "", "signatures.c", signatures(&writer, includes));
    add_support(&writer, "", "names.txt", shared_names(&writer, &fixed));
    add_support(&writer, "tests/", "examples.c",
                examples_suite(arena, assignment, &writer.examples, includes));
    Files harness = assets_under(arena, "handout/assets/tests/");
    for (size_t i = 0; i < harness.count; i++) {
        add_support(&writer, "tests/", harness.items[i].name, harness.items[i].content);
    }
    files_add(arena, &writer.handout.files, "spec.yaml", spec);
    files_add(arena, &writer.handout.files, "Makefile",
              examples_makefile(arena, assignment, &writer.examples));
    *handout = writer.handout;
    return true;
}

bool handout_write(const Prepared *prepared, const char *folder, GError **error) {
    g_autoptr(Arena) arena = arena_new();
    Handout handout;
    return check_places(prepared->assignment, folder, error) &&
           handout_make(arena, prepared, &handout, error) &&
           handout_install(arena, &handout, folder, error);
}

Points handout_max_score(const Prepared *prepared) {
    g_autoptr(Arena) arena = arena_new();
    return examples_find(arena, prepared).points;
}
