/* A group that is a cmocka suite. The suite was written for some tree of folders, in which the
 * student's files do not lie. So each of its #include lines is followed here, and then made to name
 * the place that the file has when it is compiled. */
#include "spec/files/suite.h"

#include "source/outline.h"
#include "source/paths.h"
#include "spec/files/tree.h"
#include "spec/loader.h"

enum { MAX_SUITE_FILES = 500 };

typedef struct {
    const char *path; /* from the spec */
    char *real;       /* the same for every path that leads to it */
    File file;
    bool is_source;
} SuiteFile;

typedef struct {
    Assignment *assignment;
    Arena *arena;
    const Node *node;
    Files known;        /* the reference's and the provided ones */
    GPtrArray *folders; /* from the spec; where else an #include may find a file */
    SuiteFile *files;
    size_t count;
    GError **error;
} SuiteReader;

static const char *beside(Arena *arena, const char *file, const char *path) {
    return arena_printf(arena, "%.*s%s", (int)(path_last(file) - file), file, path);
}

/* Gives the file's index, and reads it unless it is there. */
static bool take_file(SuiteReader *reader, const Node *where, const char *path, size_t *index) {
    const char *whole = spec_path(reader->assignment, path);
    SuiteFile taken = {path, arena_own(reader->arena, g_canonicalize_filename(whole, NULL), g_free),
                       .is_source = false};
    size_t namesakes = 0;
    for (*index = 0; *index < reader->count; ++*index) {
        if (strcmp(reader->files[*index].real, taken.real) == 0) {
            return true;
        }
        namesakes += strcmp(path_last(reader->files[*index].real), path_last(taken.real)) == 0;
    }
    if (reader->count == MAX_SUITE_FILES) {
        return node_fail(where, reader->error, "a suite may have %d files", MAX_SUITE_FILES);
    }
    if (!input_read(reader->assignment, where, whole, &taken.file, reader->error)) {
        return false;
    }
    if (namesakes > 0) {
        taken.file.name = arena_printf(reader->arena, "%zu-%s", namesakes + 1, taken.file.name);
    }
    *ARENA_PUSH(reader->arena, reader->files, reader->count) = taken;
    return true;
}

/* The path from the spec of the file that this #include would find by hand, or NULL. */
static const char *find_on_disk(const SuiteReader *reader, const char *from, const char *include) {
    const char *path = beside(reader->arena, from, include);
    for (guint i = 0; !g_file_test(spec_path(reader->assignment, path), G_FILE_TEST_IS_REGULAR);
         i++) {
        if (i == reader->folders->len || is_system_header(include)) {
            return NULL;
        }
        path = beside(reader->arena, reader->folders->pdata[i], include);
    }
    return path;
}

static bool is_copy(const SuiteReader *reader, const char *path, const File *known) {
    Bytes content;
    return file_read(reader->arena, spec_path(reader->assignment, path), known->content.size,
                     &content, NULL) &&
           bytes_equal(content, known->content);
}

/* Gives what the #include must name instead, or NULL. A submitted file is always the student's,
 * whatever lies where the suite looks for it, and cmocka is always the machine's. */
static bool follow(SuiteReader *reader, const char *from, const char *include, const char **to) {
    const Assignment *assignment = reader->assignment;
    *to = NULL;
    if (g_strv_contains(WORDS("cmocka.h", "cmockery.h"), path_last(include))) {
        *to = "cmocka.h";
        return true;
    }
    const File *known = strchr(include, '/') != NULL && is_system_header(include)
                            ? NULL
                            : path_likeliest(&reader->known, include);
    const char *path = find_on_disk(reader, from, include);
    if (known != NULL && (path == NULL || assignment_submits(assignment, known->name) ||
                          is_copy(reader, path, known))) {
        *to = arena_printf(reader->arena, "../%s", known->name);
    } else if (path != NULL) {
        size_t index = 0;
        if (!take_file(reader, reader->node, path, &index)) {
            return false;
        }
        reader->files[index].is_source = false;
        *to = reader->files[index].file.name;
    } else if (files_find(&assignment->checks, path_last(include)) != NULL &&
               !is_system_header(include)) {
        *to = path_last(include);
    }
    return true;
}

/* In a macro that may be included, "../src/lab.c" becomes "lab.c". */
static Bytes without_folders(const SuiteReader *reader, const char *name, Bytes source) {
    if (strstr(source.data, arena_printf(reader->arena, "/%s", name)) == NULL) {
        return source;
    }
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    const char *pattern = "(?m)^([ \\t]*#[ \\t]*(?:define|include[ \\t]+\\w)(?:.|\\\\\\n)*?"
                          "(?:[\"(]|<(?=\\.)))[\\w./ -]*/(?=%s[\")>])";
    g_autoptr(GRegex) regex =
        g_regex_new(arena_printf(reader->arena, pattern, escaped), G_REGEX_RAW, 0, NULL);
    char *text = g_regex_replace(regex, source.data, (gssize)source.size, 0, "\\1", 0, NULL);
    return text != NULL ? bytes_of(arena_own(reader->arena, text, g_free)) : source;
}

static bool follow_all(SuiteReader *reader, size_t index) {
    Bytes content = reader->files[index].file.content;
    for (const char **include = paths_included(reader->arena, content); *include != NULL;
         include++) {
        const char *to = NULL;
        if (!follow(reader, reader->files[index].path, *include, &to)) {
            return false;
        }
        /* <string.h> is not the solution's "string.h". */
        if (to != NULL) {
            content =
                path_redirect(reader->arena, content, *include, is_system_header(*include), to);
        }
    }
    const Files *sets[] = {&reader->known, &reader->assignment->checks};
    for (size_t s = 0; s < G_N_ELEMENTS(sets); s++) {
        for (size_t i = 0; i < sets[s]->count; i++) {
            content = without_folders(reader, path_last(sets[s]->items[i].name), content);
        }
    }
    reader->files[index].file.content = content;
    return true;
}

/* The checks, and a macro in an #include, can reach the headers beside a suite too. */
static bool share_headers(const SuiteReader *reader, const Node *where, const char *source) {
    Assignment *assignment = reader->assignment;
    g_autofree char *folder = g_path_get_dirname(spec_path(assignment, source));
    g_autoptr(GPtrArray) names = folder_list(where, folder, is_header, reader->error);
    bool ok = names != NULL;
    for (guint i = 0; ok && i < names->len; i++) {
        const char *name = names->pdata[i];
        File file;
        if (files_find(&reader->known, name) == NULL && strcmp(name, "cmocka.h") != 0 &&
            files_find(&assignment->checks, name) == NULL &&
            (ok = input_read(assignment, where,
                             spec_path(assignment, beside(reader->arena, source, name)), &file,
                             reader->error))) {
            files_add(reader->arena, &assignment->checks, file.name, file.content);
        }
    }
    return ok;
}

/* A test may well be named like the file that it tests. */
static bool is_solution(const SuiteReader *reader, const char *path) {
    const Assignment *assignment = reader->assignment;
    const File *known = path_likeliest(&reader->known, path);
    g_autofree char *real = g_canonicalize_filename(spec_path(assignment, path), NULL);
    g_autofree char *starter = g_canonicalize_filename(
        arena_printf(reader->arena, "%s/%s", assignment->template_folder, path_last(path)), NULL);
    return known != NULL && (is_copy(reader, path, known) || strcmp(real, starter) == 0);
}

/* Of what a folder or a pattern holds, only the C files are compiled. */
static bool take_listed(SuiteReader *reader, const Node *item) {
    Files paths = {0};
    bool ok = tree_expand(reader->assignment, item, &paths, reader->error);
    for (const File *path = paths.items; ok && path < paths.items + paths.count; path++) {
        size_t index = 0;
        if (is_header(path->name)) {
            g_ptr_array_add(reader->folders, (char *)path->name);
        } else if (is_solution(reader, path->name)) {
            ok = path->name != item->text.data ||
                 node_fail(item, reader->error,
                           "%s has the same name as a source that is linked anyway; leave it out",
                           path->name);
        } else if (g_str_has_suffix(path->name, ".c") &&
                   (ok = take_file(reader, item, path->name, &index) &&
                         share_headers(reader, item, path->name))) {
            reader->files[index].is_source = true;
            g_ptr_array_add(reader->folders, (char *)path->name);
        }
    }
    return ok;
}

static void add_include_flags(const SuiteReader *reader) {
    for (const char **flag = reader->assignment->build.flags; *flag != NULL; flag++) {
        const char *folder = !g_str_has_prefix(*flag, "-I") ? NULL
                             : (*flag)[2] != '\0'           ? *flag + 2
                                                            : flag[1];
        if (folder != NULL && !g_path_is_absolute(folder)) {
            g_ptr_array_add(reader->folders, arena_printf(reader->arena, "%s/", folder));
        }
    }
    g_ptr_array_add(reader->folders, "");
}

static bool defines_main(Arena *arena, const SuiteFile *file) {
    Outline outline = outline_read(arena, file->file.content);
    bool defines = false;
    for (size_t i = 0; i < outline.count; i++) {
        defines |= strcmp(outline.items[i].name, "main") == 0;
    }
    return defines;
}

/* A macro may hide `main`. Then the first source stands for its file. */
static const SuiteFile *find_main(const SuiteReader *reader) {
    const SuiteFile *first = NULL;
    const SuiteFile *found = NULL;
    for (const SuiteFile *file = reader->files; file < reader->files + reader->count; file++) {
        bool has_main = file->is_source && defines_main(reader->arena, file);
        if (has_main && found != NULL) {
            node_fail(reader->node, reader->error,
                      "%s and %s each have a main, so they are two suites; give each a group",
                      found->path, file->path);
            return NULL;
        }
        first = first == NULL && file->is_source ? file : first;
        found = has_main ? file : found;
    }
    if (first == NULL) {
        node_fail(reader->node, reader->error, "expected a .c file, or several");
    }
    return found != NULL ? found : first;
}

static void gather_parts(const SuiteReader *reader, const SuiteFile *main, SuiteParts *suite) {
    GString *content = g_string_new(NULL);
    for (int rank = 0; rank < 3; rank++) {
        for (const SuiteFile *own = reader->files; own < reader->files + reader->count; own++) {
            if (rank == (own == main ? 0 : own->is_source ? 1 : 2)) {
                files_add(reader->arena, &suite->files,
                          arena_printf(reader->arena, SUITE_FOLDER "%s", own->file.name),
                          own->file.content);
                suite->source_count += own->is_source ? 1 : 0;
                g_string_append_printf(content, "%s%s", rank > 0 ? "\n" : "",
                                       own->file.content.data);
            }
        }
    }
    suite->name = main->file.name;
    suite->content = arena_take(reader->arena, content);
}

/* Any other flag could make the suite disagree with the code that it is linked to. */
static bool read_flags(Arena *arena, const Node *node, SuiteParts *suite, GError **error) {
    bool ok = node_arguments(arena, node, &suite->flags, error);
    for (size_t i = 0; ok && suite->flags[i] != NULL; i++) {
        ok = g_regex_match_simple("^-[DU][A-Za-z_]", suite->flags[i], G_REGEX_RAW, 0) ||
             node_fail(node_item(node, i), error,
                       "a suite's flags are -DNAME and -UNAME; put %s under 'build'",
                       suite->flags[i]);
    }
    return ok;
}

bool suite_files_read(Assignment *assignment, const Node *group, GError **error) {
    Arena *arena = assignment->arena;
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    const Node *node = setting(group, "cmocka");
    const Node *map = node->kind == NODE_MAP ? node : NULL;
    SuiteParts *suite = ARENA_PUSH(arena, assignment->suites, assignment->suite_count);
    suite->group = group;
    if (!setting_keys(map, WORDS("sources", "only", "except", "flags"), WORDS("sources"), error) ||
        !setting_names(arena, map, "only", &suite->only, error) ||
        !setting_names(arena, map, "except", &suite->except, error) ||
        !read_flags(arena, setting(map, "flags"), suite, error)) {
        return false;
    }
    SuiteReader reader = {assignment,
                          arena,
                          map != NULL ? setting(map, "sources") : node,
                          files_joined(arena, &assignment->reference, &assignment->provided),
                          folders,
                          .error = error};
    bool ok = true;
    for (size_t i = 0; ok && i < node_item_count(reader.node); i++) {
        ok = take_listed(&reader, node_item(reader.node, i));
    }
    add_include_flags(&reader);
    for (size_t i = 0; ok && i < reader.count; i++) {
        ok = follow_all(&reader, i);
    }
    const SuiteFile *main = ok ? find_main(&reader) : NULL;
    if (main == NULL) {
        return false;
    }
    gather_parts(&reader, main, suite);
    return suite_data_read(assignment, main->path, suite, error);
}

bool suite_read(const Loader *loader, Group *group, Case *only) {
    const SuiteParts *suite = loader->assignment->suites;
    while (suite->group != group->node) {
        suite++;
    }
    group->kind = GROUP_CMOCKA;
    group->suite = *suite;
    only->node = group->node;
    return setting_text(group->node, "title", &only->title, loader->error) &&
           setting_text(group->node, "hint", &only->hint, loader->error);
}
