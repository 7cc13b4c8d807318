/* Students misname files and hand in several copies, so each file that the assignment asks for is
 * chosen in stages. First comes the file whose name matches best (name_match.h). Failing that, a
 * lone C file under another name is taken. Last come the headers that the chosen files include.
 * Every guess adds a note, and a doubtful one asks for a human's look. docs/downloads.md lists
 * the outcomes. */
#include "intake/intake.h"

#include "base/error.h"
#include "base/text.h"
#include "intake/given.h"
#include "intake/matched.h"
#include "intake/name_match.h"
#include "intake/saved.h"
#include "source/paths.h"

#include <errno.h>
#include <stdlib.h>

enum { HEADER_LIMIT = 64, NAMED_LIMIT = 8 };

typedef struct {
    const File *file;
    NameMatch match;
    size_t depth;
    bool is_in_other_folder; /* not in the folder of the first file that was chosen */
    uint64_t number;         /* of a resubmission */
} Candidate;

typedef struct {
    Arena *arena;
    const Assignment *assignment;
    const Files *sources;
    Submission submission;
    bool *is_accounted_for; /* by source: it was chosen, or was a rival of one that was */
} Intake;

#define NOTE(intake, needs_human, ...)                                                             \
    (*ARENA_PUSH((intake)->arena, (intake)->submission.notes, (intake)->submission.note_count) =   \
         (Note){arena_printf((intake)->arena, __VA_ARGS__), needs_human})

static bool share_folder(const char *a, const char *b) {
    return bytes_equal((Bytes){a, (size_t)(path_name(a) - a)},
                       (Bytes){b, (size_t)(path_name(b) - b)});
}

/* Of two files that could be meant, the one with the lower distance is graded. */
static int name_distance(NameMatch match) {
    switch (match) {
    case NAME_EXACT:
        return 0;
    case NAME_OTHER_CASE:
        return 1;
    case NAME_RESUBMITTED:
        return 2;
    case NAME_OTHER_EXTENSION:
        return 3;
    case NAME_UNRELATED:
        break;
    }
    return 4;
}

static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left;
    const Candidate *b = right;
    if (a->match != b->match) {
        return name_distance(a->match) - name_distance(b->match);
    }
    if (a->is_in_other_folder != b->is_in_other_folder) {
        return a->is_in_other_folder ? 1 : -1;
    }
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    if (a->number != b->number) {
        return a->number > b->number ? -1 : 1;
    }
    return name_compare(a->file->name, b->file->name);
}

/* Whether the assignment has a file of this name. Such a file is never taken for a misnamed one. */
static bool is_assignment_file(const Assignment *assignment, const char *name) {
    return g_strv_contains(assignment->submit, name) ||
           files_find(&assignment->provided, name) != NULL ||
           files_find(&assignment->reference, name) != NULL ||
           files_find(&assignment->checks, name) != NULL;
}

/* The sources that could be the wanted file, best first. */
static GArray *find_candidates(const Intake *intake, const char *wanted) {
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    const Submission *chosen = &intake->submission;
    for (size_t i = 0; i < intake->sources->count; i++) {
        const File *file = &intake->sources->items[i];
        Candidate candidate = {.file = file, .depth = path_depth(file->name)};
        candidate.match = name_match(path_name(file->name), wanted, &candidate.number);
        candidate.is_in_other_folder =
            chosen->file_count > 0 && !share_folder(file->name, chosen->files[0].origin);
        if (candidate.match == NAME_EXACT ||
            (candidate.match != NAME_UNRELATED &&
             !is_assignment_file(intake->assignment, path_name(file->name)))) {
            g_array_append_val(candidates, candidate);
        }
    }
    g_array_sort(candidates, compare_candidates);
    return candidates;
}

static void choose(Intake *intake, const char *name, const File *file) {
    Note note;
    Bytes content = saved_as_text(intake->arena, file, &note);
    if (note.text != NULL) {
        NOTE(intake, note.needs_human, "%s", note.text);
    }
    intake->is_accounted_for[file - intake->sources->items] = true;
    *ARENA_PUSH(intake->arena, intake->submission.files, intake->submission.file_count) =
        (SubmittedFile){name, file->name, content};
}

static void append_name(GString *list, const char *name, size_t count) {
    if (count <= NAMED_LIMIT) {
        g_string_append_printf(list, "%s%s", count > 0 ? ", " : "",
                               count < NAMED_LIMIT ? name : "and more");
    }
}

static void note_other_candidates(Intake *intake, const char *wanted, const GArray *candidates) {
    const File *best = g_array_index(candidates, Candidate, 0).file;
    g_autoptr(GString) others = g_string_new("");
    size_t count = 0;
    for (guint i = 1; i < candidates->len; i++) {
        const File *other = g_array_index(candidates, Candidate, i).file;
        intake->is_accounted_for[other - intake->sources->items] = true;
        if (!bytes_equal(other->content, best->content)) {
            append_name(others, other->name, count++);
        }
    }
    if (count > 0) {
        NOTE(intake, true, "More than one file could be %s: %s was graded, and not %s.", wanted,
             best->name, others->str);
    }
}

static bool choose_by_name(Intake *intake, const char *wanted) {
    g_autoptr(GArray) candidates = find_candidates(intake, wanted);
    if (candidates->len == 0) {
        return false;
    }
    const Candidate *best = &g_array_index(candidates, Candidate, 0);
    if (best->match != NAME_EXACT) {
        NOTE(intake, best->match != NAME_RESUBMITTED, "%s was graded as %s.", best->file->name,
             wanted);
    }
    /* Under a pattern the others are compiled too. */
    if (path_likeliest(&intake->assignment->provided, wanted) == NULL &&
        !paths_have_pattern(intake->assignment->submit)) {
        note_other_candidates(intake, wanted, candidates);
    }
    choose(intake, wanted, best->file);
    return true;
}

static bool is_chosen(const Intake *intake, const char *name, const char *origin) {
    for (size_t i = 0; i < intake->submission.file_count; i++) {
        const SubmittedFile *file = &intake->submission.files[i];
        if (strcmp(file->name, name) == 0 || file->origin == origin) {
            return true;
        }
    }
    return false;
}

static bool looks_like_header(const char *path) {
    return g_regex_match_simple("\\.h(\\.txt)?$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Finds the only unchosen C file among the least deeply nested sources, or the last of its
 * versions, or returns NULL. If the
 * assignment asks for several C files, its name must also be close to the wanted one, since it
 * could be a test program that clashes with the others. */
static const File *find_misnamed(const Intake *intake, const char *wanted) {
    size_t wanted_count = 0;
    for (const char **name = intake->assignment->submit; *name != NULL; name++) {
        wanted_count += looks_like_header(*name) ? 0 : 1;
    }
    size_t outermost = SIZE_MAX;
    for (size_t i = 0; i < intake->sources->count; i++) {
        outermost = MIN(outermost, path_depth(intake->sources->items[i].name));
    }
    const File *found = NULL;
    for (size_t i = 0; i < intake->sources->count; i++) {
        const File *file = &intake->sources->items[i];
        const char *name = path_name(file->name);
        if (path_depth(file->name) > outermost || is_assignment_file(intake->assignment, name) ||
            looks_like_header(name) || is_chosen(intake, "", file->name) ||
            (wanted_count > 1 && text_nearest(name, (const char *[]){wanted, NULL}) == NULL)) {
            continue;
        }
        if (found == NULL || name_is_version(found->name, file->name)) {
            found = found == NULL || name_compare(file->name, found->name) < 0 ? file : found;
        } else if (!bytes_equal(found->content, file->content)) {
            return NULL;
        }
    }
    return found;
}

static bool choose_misnamed(Intake *intake, const char *wanted) {
    const File *file = looks_like_header(wanted) ? NULL : find_misnamed(intake, wanted);
    if (file != NULL) {
        NOTE(intake, true, "There is no %s, so %s was graded in its place.", wanted, file->name);
        choose(intake, wanted, file);
    }
    return file != NULL;
}

static void note_absence(Intake *intake, const char *wanted, const Gathered *gathered) {
    g_autoptr(GString) list = g_string_new("");
    size_t count = 0;
    for (size_t i = 0; i < gathered->sources.count; i++) {
        const char *name = gathered->sources.items[i].name;
        if (!is_chosen(intake, "", name)) {
            append_name(list, name, count++);
        }
    }
    for (size_t i = 0; i < gathered->other_count; i++) {
        append_name(list, gathered->others[i], count++);
    }
    if (intake->submission.file_count > 0) {
        NOTE(intake, true, "%s was not handed in.", wanted);
    }
    if (count > 0) {
        NOTE(intake, true, "None of these could be taken for %s: %s.", wanted, list->str);
    }
}

/* Chooses the headers that the chosen files include, and those that these include in turn. */
static void choose_included(Intake *intake) {
    g_autoptr(GRegex) include = g_regex_new("\"([^\"/\\n]+\\.h)\"", G_REGEX_RAW, 0, NULL);
    for (size_t i = 0; i < intake->submission.file_count; i++) {
        Bytes text = intake->submission.files[i].content;
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match_full(include, text.data, (gssize)text.size, 0, 0, &match, NULL);
        for (size_t seen = 0; g_match_info_matches(match) && seen < HEADER_LIMIT; seen++) {
            char *name = arena_own(intake->arena, g_match_info_fetch(match, 1), g_free);
            const File *provided = path_likeliest(&intake->assignment->provided, name);
            if (!is_chosen(intake, name, NULL) && intake->submission.file_count < HEADER_LIMIT &&
                (provided == NULL || strcmp(provided->name, name) == 0)) {
                choose_by_name(intake, name);
            }
            g_match_info_next(match, NULL);
        }
    }
}

/* The student's copies of the provided headers are never compiled. They are chosen only so that the
 * result can say if one was edited. */
static void choose_provided_headers(Intake *intake) {
    const Files *provided = &intake->assignment->provided;
    for (size_t i = 0; i < provided->count; i++) {
        const char *name = provided->items[i].name;
        if (looks_like_header(name) && !is_chosen(intake, name, NULL)) {
            choose_by_name(intake, name);
        }
    }
}

/* A helper in a file that the assignment does not ask for is missing from the build, which a person
 * may want to forgive. */
static void note_unused(Intake *intake) {
    Files unused = {0};
    for (size_t i = 0; i < intake->sources->count; i++) {
        const File *file = &intake->sources->items[i];
        bool is_spare = intake->is_accounted_for[i] || file->content.size == 0;
        for (size_t j = 0; j < intake->sources->count && !is_spare; j++) {
            is_spare = intake->is_accounted_for[j] &&
                       bytes_equal(file->content, intake->sources->items[j].content);
        }
        if (!is_spare) {
            files_add(intake->arena, &unused, file->name, file->content);
        }
    }
    unused = given_leave_out(intake->arena, intake->assignment, &unused);
    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < unused.count; i++) {
        append_name(list, unused.items[i].name, i);
    }
    if (unused.count > 0) {
        g_autofree char *wanted = g_strjoinv(", ", (char **)intake->assignment->submit);
        NOTE(intake, true, "Handed in, but not used: %s. The assignment asks only for %s.",
             list->str, wanted);
    }
}

/* These two return whether all that is asked for is there. */
static bool choose_named(Intake *intake, const Gathered *gathered) {
    const Assignment *assignment = intake->assignment;
    for (const char **name = assignment->submit; *name != NULL; name++) {
        choose_by_name(intake, *name);
    }
    bool is_complete = true;
    for (const char **name = assignment->submit; *name != NULL; name++) {
        if (!is_chosen(intake, *name, NULL) && !choose_misnamed(intake, *name)) {
            note_absence(intake, *name, gathered);
            is_complete = false;
        }
    }
    if (intake->submission.file_count > 0) {
        choose_included(intake);
        choose_provided_headers(intake);
    }
    if (is_complete) {
        note_unused(intake);
    }
    return is_complete;
}

static bool choose_matched(Intake *intake, const Gathered *gathered) {
    bool is_complete = true;
    const char *pattern = NULL;
    for (const char **name = intake->assignment->submit; *name != NULL; name++) {
        if (is_pattern(*name)) {
            pattern = pattern != NULL ? pattern : *name;
        } else if (!choose_by_name(intake, *name)) {
            note_absence(intake, *name, gathered);
            is_complete = false;
        }
    }
    matched_choose(intake->arena, intake->assignment, intake->sources, &intake->submission);
    if (is_complete && intake->submission.file_count == 0) {
        note_absence(intake, pattern, gathered);
    }
    return is_complete && intake->submission.file_count > 0;
}

Submission intake_choose(const Assignment *assignment, const Gathered *gathered) {
    Intake intake = {gathered->arena,
                     assignment,
                     &gathered->sources,
                     {0},
                     ARENA_NEW(gathered->arena, bool, gathered->sources.count)};
    bool is_complete =
        (paths_have_pattern(assignment->submit) ? choose_matched : choose_named)(&intake, gathered);
    for (size_t i = 0; i < gathered->refusal_count; i++) {
        if (gathered->refusals[i].needs_human || !is_complete) {
            NOTE(&intake, true, "%s", gathered->refusals[i].text);
        }
    }
    return intake.submission;
}

bool intake_submission(Arena *arena, const Assignment *assignment, const char *path,
                       Submission *submission, GError **error) {
    /* The user named this path, so it may be a link, unlike anything inside it. */
    g_autofree char *real = realpath(path, NULL);
    if (real == NULL) {
        return fail_usage(error, "%s: %s", path, g_strerror(errno));
    }
    Gathered gathered = {.arena = arena, .submit = assignment->submit};
    gather_path(&gathered, real, g_file_test(real, G_FILE_TEST_IS_DIR) ? "" : path_name(path));
    *submission = intake_choose(assignment, &gathered);
    return true;
}

Files intake_template(Arena *arena, const Assignment *assignment) {
    Gathered gathered = {arena, assignment->submit, .sources = given_sources(arena, assignment)};
    Submission submission = intake_choose(assignment, &gathered);
    Files files = {0};
    for (size_t i = 0; i < submission.file_count; i++) {
        files_add(arena, &files, submission.files[i].name, submission.files[i].content);
    }
    return files;
}
