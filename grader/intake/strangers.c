#include "intake/strangers.h"

#include "base/assets.h"
#include "intake/name_match.h"
#include "source/functions.h"
#include "source/paths.h"

/* Whether `text` has half of the lines of `original` that say anything. */
static bool resembles(Bytes text, Bytes original) {
    enum { SHORTEST = 8 };
    g_auto(GStrv) lines = g_strsplit(original.data, "\n", -1);
    size_t count = 0;
    size_t shared = 0;
    for (char **line = lines; *line != NULL; line++) {
        if (strlen(g_strstrip(*line)) >= SHORTEST && strstr(*line, "#include") == NULL) {
            count++;
            shared += memmem(text.data, text.size, *line, strlen(*line)) != NULL;
        }
    }
    return 2 * shared >= count;
}

/* In another folder, a student may have a file of their own with the same name. */
const File *stranger_original(const Assignment *assignment, const File *file) {
    const Files *provided = &assignment->provided;
    const File *found = files_find(provided, file->name);
    for (size_t i = 0; found == NULL && i < provided->count; i++) {
        const File *other = &provided->items[i];
        if (name_match(path_last(file->name), path_last(other->name), &(uint64_t){0}) !=
                NAME_UNRELATED &&
            resembles(file->content, other->content)) {
            found = other;
        }
    }
    return found;
}

static bool has(const File *file, const char *pattern) {
    return g_regex_match_simple(pattern, file->content.data, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static bool is_of_handout(Arena *arena, const Assignment *assignment, const File *file) {
    const char *name = path_last(file->name);
    Files harness = assets_under(arena, "handout/assets/tests/");
    const File *given = files_find(&harness, name);
    if (g_strv_contains(assignment->public_checks, name)) {
        given = files_find(&assignment->checks, name);
    }
    return (given != NULL && resembles(file->content, given->content)) ||
           has(file, "^const HarnessTest harness_tests|^/\\* Empty functions, from which cgrade");
}

bool defines_graded(Arena *arena, const Assignment *assignment, const File *file) {
    GHashTable *defined = functions_read(arena, &(Files){(File *)file, 1})->by_name;
    bool defines = false;
    for (size_t i = 0; i < assignment->function_count; i++) {
        defines |= assignment->functions[i]->role == ROLE_GRADED &&
                   g_hash_table_contains(defined, assignment->functions[i]->name);
    }
    return defines;
}

/* A solution may have its tests under an #if, or use cmocka for its allocations. */
bool stranger_is_test(Arena *arena, const Assignment *assignment, const File *file) {
    if (is_of_handout(arena, assignment, file)) {
        return true;
    }
    const char *text = file->content.data;
    const char *mention = is_header(file->name) ? NULL : strstr(text, "cmocka");
    if (mention == NULL || g_strstr_len(text, mention - text, "#if") != NULL) {
        return false;
    }
    return has(file, "^[^/*\\n]*\\bcmocka_run_group_tests") ||
           (has(file, "^\\s*#\\s*include.*cmocka\\.h") &&
            has(file, "\\b(assert_\\w+|mock\\w*|check_expected\\w*) ?\\(|__wrap_") &&
            !defines_graded(arena, assignment, file));
}
