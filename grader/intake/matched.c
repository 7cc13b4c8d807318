#include "intake/matched.h"

#include "intake/entry.h"
#include "intake/given.h"
#include "intake/name_match.h"
#include "intake/saved.h"
#include "intake/strangers.h"
#include "source/paths.h"

#include <stdlib.h>

enum { MOST_SOURCES = 200, MOST_FILES = 1000, LONGEST_PATH = 240, MOST_NAMED = 8 };

typedef struct {
    SubmittedFile file;
    int rank; /* the lowest is trusted most */
} Pick;

typedef struct {
    Arena *arena;
    const Assignment *assignment;
    Submission *submission;
    Files changed; /* the sources that are not as they were given */
    Pick *picks;
    size_t count, source_count;
    Files tests, unused, excess; /* left out, by their origins */
    bool has_doubtful_test;
} Picker;

static void add_note(const Picker *picker, const char *text, bool needs_human) {
    *ARENA_PUSH(picker->arena, picker->submission->notes, picker->submission->note_count) =
        (Note){text, needs_human};
}

static void note_list(const Picker *picker, const char *words, const Files *files,
                      bool needs_human) {
    GString *text = g_string_new(words);
    for (size_t i = 0; i < MIN(files->count, MOST_NAMED + 1); i++) {
        g_string_append_printf(text, "%s %s", i > 0 ? "," : ":",
                               i < MOST_NAMED ? files->items[i].name : "and more");
    }
    Bytes whole = arena_take(picker->arena, g_string_append_c(text, '.'));
    if (files->count > 0) {
        add_note(picker, whole.data, needs_human);
    }
}

/* CMake leaves a program there, with which it tried the compiler. */
static bool is_generated(const char *path) {
    return strstr(path, "CMakeFiles/") != NULL;
}

/* The length of the folders that all the sources lie in. */
static size_t root_length(const Files *sources) {
    const char *first = NULL;
    size_t length = 0;
    for (const File *file = sources->items; file < sources->items + sources->count; file++) {
        if (first == NULL) {
            first = file->name;
            length = (size_t)(path_last(first) - first);
        }
        while (length > 0 &&
               (strncmp(file->name, first, length) != 0 || first[length - 1] != '/')) {
            length--;
        }
    }
    return length;
}

static const Pick *find_pick(const Picker *picker, const char *name) {
    for (size_t i = 0; i < picker->count; i++) {
        if (strcmp(picker->picks[i].file.name, name) == 0) {
            return &picker->picks[i];
        }
    }
    return NULL;
}

/* A path that no tool takes for an option or misreads in a message, and that none of ours has. No
 * folder is named like a source, so a file and a folder never meet. */
static const char *safe_name(const Picker *picker, const char *path) {
    g_autoptr(GRegex) unsafe =
        g_regex_new("[\\x00-\\x1f\\x7f:\"\\\\]|(?<![^/])[-@ ]|(?<=^cgrade)-|\\.(?=[ch]/)",
                    G_REGEX_RAW, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    const char *name = arena_own(
        picker->arena, g_regex_replace_literal(unsafe, valid, -1, 0, "_", 0, NULL), g_free);
    while (find_pick(picker, name) != NULL) {
        name = arena_printf(picker->arena, "%.*s_%s", (int)(path_last(name) - name), name,
                            path_last(name));
    }
    return name;
}

static int rank_of(const Picker *picker, const File *file, const char *origin) {
    static const char SPARE[] =
        "(^|[/_ .(-])(tests?|old|bak|backup|copy|orig|original|te?mp|scratch|"
        "debug|demo|examples?)[/_ .)\\d-]";
    if (files_find(&picker->changed, origin) == NULL) {
        return 4;
    }
    if (files_find(&picker->assignment->reference, file->name) == NULL &&
        g_regex_match_simple(SPARE, file->name, G_REGEX_RAW | G_REGEX_CASELESS, 0)) {
        return 3;
    }
    return path_likeliest(&picker->assignment->reference, file->name) != NULL ||
                   strcmp(path_last(file->name), "main.c") == 0
               ? 1
               : 2;
}

static void add_pick(Picker *picker, const char *name, const char *origin, Bytes content,
                     int rank) {
    *ARENA_PUSH(picker->arena, picker->picks, picker->count) =
        (Pick){{name, origin, content}, rank};
}

/* The copy is never compiled. It is chosen so that the result can say if it was edited. */
static void pick_copy(Picker *picker, const File *file, const char *origin, const File *original) {
    if (find_pick(picker, original->name) == NULL) {
        add_pick(picker, original->name, origin, file->content, 5);
    }
    if (is_header(original->name) && strcmp(file->name, original->name) != 0 &&
        strcmp(path_last(file->name), path_last(original->name)) == 0) {
        add_pick(picker, file->name, origin,
                 path_forward(picker->arena, file->name, original->name), 5);
    }
}

static void pick(Picker *picker, const File *source, size_t root, const SubmittedFile *named) {
    Arena *arena = picker->arena;
    const char *path = source->name + root;
    if (named != NULL) {
        path = arena_printf(arena, "%.*s%s", (int)(path_last(path) - path), path, named->name);
    }
    Note note = {0};
    File file = {safe_name(picker, path),
                 named != NULL ? named->content : saved_as_text(arena, source, &note)};
    bool is_c = g_str_has_suffix(path, ".c");
    const File *original = named == NULL ? stranger_original(picker->assignment, &file) : NULL;
    if (picker->count >= MOST_FILES || (is_c && picker->source_count >= MOST_SOURCES) ||
        strlen(file.name) > LONGEST_PATH) {
        files_add(arena, &picker->excess, source->name, source->content);
    } else if (original != NULL) {
        pick_copy(picker, &file, source->name, original);
    } else if (named == NULL && stranger_is_test(arena, picker->assignment, &file)) {
        files_add(arena, &picker->tests, source->name, source->content);
        picker->has_doubtful_test |= strstr(file.content.data, "cmocka") != NULL &&
                                     defines_graded(arena, picker->assignment, &file);
    } else if (named == NULL && !is_header(path) &&
               !(is_c && path_matches(picker->assignment->submit, source->name))) {
        if (files_find(&picker->changed, source->name) != NULL) {
            files_add(arena, &picker->unused, source->name, source->content);
        }
    } else {
        add_pick(picker, file.name, source->name, file.content,
                 !is_c           ? 5
                 : named != NULL ? 0
                                 : rank_of(picker, &file, source->name));
        picker->source_count += is_c ? 1 : 0;
        if (note.text != NULL) {
            add_note(picker, note.text, note.needs_human);
        }
    }
}

/* A platform turns util.h into util-1.h when it is handed in again, and on Windows Util.h will do.
 */
static void restore_name(Picker *picker, const char *wanted) {
    Pick *best = NULL;
    uint64_t latest = 0;
    for (Pick *each = picker->picks; each < picker->picks + picker->count; each++) {
        uint64_t number = 0;
        NameMatch match = name_match(path_last(each->file.name), wanted, &number);
        if (match == NAME_EXACT) {
            return;
        }
        if ((match == NAME_RESUBMITTED || match == NAME_OTHER_CASE) && number >= latest &&
            each->rank != 0) {
            best = each;
            latest = number;
        }
    }
    if (best != NULL && path_likeliest(&picker->assignment->provided, wanted) == NULL) {
        const char *name = best->file.name;
        best->file.name =
            arena_printf(picker->arena, "%.*s%s", (int)(path_last(name) - name), name, wanted);
        add_note(picker,
                 arena_printf(picker->arena, "%s was graded as %s.", best->file.origin, wanted),
                 false);
    }
}

static void restore_included(Picker *picker, Bytes source) {
    const char **paths = paths_included(picker->arena, source);
    for (size_t i = 0; paths[i] != NULL && i < MOST_SOURCES; i++) {
        if (strstr(source.data, arena_printf(picker->arena, "\"%s\"", paths[i])) != NULL) {
            restore_name(picker, path_last(paths[i]));
        }
    }
}

static int by_trust(const void *left, const void *right) {
    const Pick *a = left;
    const Pick *b = right;
    int deeper = (int)path_depth(a->file.name) - (int)path_depth(b->file.name);
    return a->rank != b->rank ? a->rank - b->rank
           : deeper != 0      ? deeper
                              : name_compare(a->file.name, b->file.name);
}

static void pick_all(Picker *picker, const Files *sources) {
    const Submission *named = picker->submission;
    size_t root = root_length(sources);
    for (const File *source = sources->items; source < sources->items + sources->count; source++) {
        const SubmittedFile *chosen = NULL;
        for (size_t i = 0; i < named->file_count; i++) {
            chosen = named->files[i].origin == source->name ? &named->files[i] : chosen;
        }
        if (!is_generated(source->name)) {
            pick(picker, source, root, chosen);
        }
    }
    for (size_t i = 0; i < picker->count; i++) {
        restore_included(picker, picker->picks[i].file.content);
    }
    for (size_t i = 0; i < picker->assignment->suite_count; i++) {
        restore_included(picker, picker->assignment->suites[i].content);
    }
}

void matched_choose(Arena *arena, const Assignment *assignment, const Files *sources,
                    Submission *submission) {
    Picker picker = {arena, assignment, submission, given_leave_out(arena, assignment, sources),
                     .picks = NULL};
    pick_all(&picker, sources);
    submission->files = NULL;
    submission->file_count = 0;
    if (picker.source_count > 0) {
        qsort(picker.picks, picker.count, sizeof(Pick), by_trust);
    }
    for (size_t i = 0; picker.source_count > 0 && i < picker.count; i++) {
        *ARENA_PUSH(arena, submission->files, submission->file_count) = picker.picks[i].file;
    }
    note_list(&picker, "Left out, as tests", &picker.tests, picker.has_doubtful_test);
    note_list(&picker, "Handed in, but not what the assignment asks for", &picker.unused, true);
    note_list(&picker,
              "Left out, past the limit of 200 C files, 1,000 files in all or 240 bytes in a path",
              &picker.excess, true);
}
